"""Blocks → ties: what shows that two blocks belong to one record, though no gap or rule does.

A card repeats its title in its picture's caption, or links to one address several times. A right cut severs few ties.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate

from pagesight.layout.blocks import Block

_WORD = re.compile(r"\w{3,}")
_READ = 120  # characters of a block
_REACH = 12  # blocks, within which all mentions of a word lie if it is one record's own
_SURE = 2  # shared words that make a whole tie


def mentions(block: Block) -> set[str]:
    """Its words and the addresses that it links to."""
    return {*_WORD.findall(block.text[:_READ].lower()), *(run.link for run in block.runs if run.link)}


def find_ties(mentioned: Iterable[set[str]]) -> list[float]:
    """For each block, how many ties a cut before it would sever."""
    first: dict[str, int] = {}
    last: dict[str, int] = {}
    steps: dict[int, float] = defaultdict(float)
    count = 0
    for count, words in enumerate(mentioned, 1):
        for word in words:
            first.setdefault(word, count)
            last[word] = count
    shared = Counter((start, last[word]) for word, start in first.items() if 0 < last[word] - start <= _REACH)
    for (start, end), number in shared.items():
        steps[start] += min(number / _SURE, 1)
        steps[end] -= min(number / _SURE, 1)
    return list(accumulate(steps[position] for position in range(count)))
