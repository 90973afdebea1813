"""Stacks: the lines of one head. They are joined first, so that no line is taken for a head over several lanes."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise

from pagesight.layout.structure.grids.phrases import Phrase
from pagesight.layout.structure.grids.rulings import Rule, between

# In em.
_LINE_GAP, _FLUSH = 0.4, 0.3
_WIDER = 0.12  # than the leading, for a gap to part two cells


@dataclass(slots=True, eq=False)
class Stack:
    lines: list[Phrase]  # from the top
    outline: Phrase  # around them all
    is_apart: bool  # it is known to be no line of what stands under it


def find_stacks(phrases: list[Phrase], across: list[Rule]) -> list[Stack]:
    """`phrases` are in tiers, from the top."""
    pairs = {upper: lower for upper in phrases if (lower := _line_under(upper, phrases, across))}
    apart = _apart(pairs, phrases)
    pairs = {upper: lower for upper, lower in pairs.items() if upper not in apart}
    for upper in _over_series(pairs, phrases):
        del pairs[upper]
    stacks = []
    for first in (phrase for phrase in phrases if phrase not in pairs.values()):
        lines = [first]
        while lines[-1] in pairs:
            lines.append(pairs[lines[-1]])
        left, right = min(line.left for line in lines), max(line.right for line in lines)
        text = " ".join(line.text for line in lines)
        outline = replace(first, text=text, left=left, right=right, bottom=lines[-1].bottom)
        stacks.append(Stack(lines, outline, lines[-1] in apart))
    return stacks


def is_ruled_between(upper: Phrase, lower: Phrase, across: list[Rule]) -> bool:
    rules = (
        []
        if upper.look.underline
        else between(across, upper.bottom - upper.look.size / 2, lower.top + lower.look.size / 2)
    )
    return any(start < upper.centre < end for _, start, end in rules)


def _line_under(upper: Phrase, phrases: list[Phrase], across: list[Rule]) -> Phrase | None:
    under = [phrase for phrase in phrases if _stands_on(upper, phrase)]
    if len(under) != 1 or sum(_stands_on(phrase, under[0]) for phrase in phrases) > 1:
        return None
    lower = under[0]
    offsets = (upper.left - lower.left, upper.right - lower.right, upper.centre - lower.centre)
    is_flush = min(map(abs, offsets)) < _FLUSH * upper.look.size
    return lower if is_flush and not is_ruled_between(upper, lower, across) else None


def _stands_on(upper: Phrase, lower: Phrase) -> bool:
    return (
        lower.top > upper.middle
        and _gap(upper, lower) < _LINE_GAP
        and upper.left < lower.right
        and lower.left < upper.right
    )


def _gap(upper: Phrase, lower: Phrase) -> float:
    return (lower.top - upper.bottom) / upper.look.size


def _apart(pairs: dict[Phrase, Phrase], phrases: list[Phrase]) -> set[Phrase]:
    """Those that stand farther from the next line than others do, or were not written with it as others were."""
    leading = min((_gap(*pair) for pair in pairs.items() if pair[0].look == pair[1].look), default=_LINE_GAP)
    following = dict(pairwise(sorted(phrases, key=lambda phrase: phrase.order)))
    is_by_cell = any(
        following.get(upper) is lower
        and any(p.order > lower.order and p.top < upper.middle and p.left > upper.right for p in phrases)
        for upper, lower in pairs.items()
    )
    return {
        upper
        for upper, lower in pairs.items()
        if not _goes_on(lower)
        and (_gap(upper, lower) > max(leading, 0) + _WIDER or (is_by_cell and following.get(upper) is not lower))
    }


def _over_series(pairs: dict[Phrase, Phrase], phrases: list[Phrase]) -> list[Phrase]:
    """Where a head comes again under other words or none, these words may head its neighbours too."""
    uppers = {lower: upper.text for upper, lower in pairs.items()}
    rests: dict[Phrase, str] = {}
    over: dict[str, set[str | None]] = defaultdict(set)
    for phrase in reversed(phrases):
        rests[phrase] = f"{phrase.text} {rests[pairs[phrase]]}" if phrase in pairs else phrase.text
        over[rests[phrase]].add(uppers.get(phrase))
    return [upper for upper, lower in pairs.items() if len(over[rests[lower]]) > 1 and not _goes_on(lower)]


def _goes_on(line: Phrase) -> bool:
    return line.text[0].islower()
