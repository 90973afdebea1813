"""A site's pages read together: what never changes is template, and what one page shows clearly holds for all."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from math import exp

from pagesight.extraction.single.option import Option
from pagesight.layout import Block

_POOLING = 3.0  # what a slot gains if it wins on every other page
_CHANGING = 1.0  # what it gains if its text differs on all
_UNCHANGING = 2.0  # what it loses if its text is the same on all


class Template:
    def __init__(self, pages: Iterable[Sequence[Block]]) -> None:
        # A page that was given twice must not make its own text a template.
        distinct = {frozenset(block.text for block in blocks) for blocks in pages if blocks}
        self._others = len(distinct) - 1
        self.is_known = self._others > 1
        self._counts = Counter(text for texts in distinct for text in texts)

    def share(self, block: Block) -> float:
        """The share of the other pages that have the same text."""
        return (self._counts[block.text] - 1) / self._others if self._others > 0 else 0.0


def pool(pages: Sequence[Sequence[Option]]) -> None:
    """Raise each option by how well its slots do on the other pages, against their rivals and against no value."""
    if len(pages) < 2:
        return
    _discount_unchanging(pages)
    _favour_changing(pages)
    votes = [_votes(options) for options in pages]
    totals: dict[Hashable, float] = defaultdict(float)
    for page in votes:
        for slot, vote in page.items():
            totals[slot] += vote
    for options, own in zip(pages, votes, strict=True):
        for option in options:
            shares = [(totals[slot] - own[slot]) / (len(pages) - 1) for slot in option.slots]
            option.merit += _POOLING * sum(shares) / len(shares)


def _discount_unchanging(pages: Sequence[Sequence[Option]]) -> None:
    """A label or metadata overrules this, as on a blog with one author."""
    counts = Counter(key for options in pages for key in {(o.slots[0], o.value) for o in options})
    for options in pages:
        for option in options:
            share = (counts[option.slots[0], option.value] - 1) / (len(pages) - 1)
            vouched = max(0.7 * option.label, option.confirmed)
            option.merit -= _UNCHANGING * min(share, option.template) ** 2 * (1 - vouched)


def _favour_changing(pages: Sequence[Sequence[Option]]) -> None:
    """A slot that most pages fill just once, each with a text of its own, is probably a field."""
    texts: dict[Hashable, set[Hashable]] = defaultdict(set)
    for options in pages:
        blocks: dict[Hashable, set[Block]] = defaultdict(set)
        for option in options:
            for slot in option.slots:
                blocks[slot].add(option.candidate.block)
        firsts = {slot: option.value for option in reversed(options) for slot in option.slots}
        for slot, value in firsts.items():
            if len(blocks[slot]) == 1:
                texts[slot].add(value)
    for options in pages:
        for option in options:
            changes = max(len(texts[slot]) - 1 for slot in option.slots)
            option.merit += _CHANGING * max(changes, 0) / (len(pages) - 1)


def _votes(options: Sequence[Option]) -> dict[Hashable, float]:
    """Each slot's chance of holding the field on one page."""
    top = max([0, *(option.merit for option in options)])
    values: dict[Hashable, float] = defaultdict(float)
    for option in options:
        values[option.value] = max(values[option.value], exp(option.merit - top))
    total = sum(values.values()) + exp(-top)
    votes: dict[Hashable, float] = defaultdict(float)
    for option in options:
        for slot in option.slots:
            votes[slot] = max(votes[slot], exp(option.merit - top) / total)
    return votes
