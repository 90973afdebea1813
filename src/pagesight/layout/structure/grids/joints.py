"""What lies between one tier and the next: white space, a rule, or a cell that goes on."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

from pagesight.layout.nesting import NO_FLOW
from pagesight.layout.structure.grids.phrases import Phrase, Tier, gap_between
from pagesight.layout.structure.grids.rulings import Rule, between

LEADING = 0.45  # em; the most white space between the lines of one cell
_FEWEST_ROWS = 3
_TALLEST_ROWS = 12  # tiers to a row, on average


@dataclass(slots=True)
class Joint:
    gap: float  # em
    is_drawn: bool  # a rule, or a change of background
    is_bonded: bool  # a cell goes on across it, as the markup or the order of writing shows

    @property
    def overlaps(self) -> bool:
        """As the lines of cells do that are centred in their row."""
        return self.gap < -LEADING


def find_joints(tiers: list[Tier], across: list[Rule]) -> tuple[list[Joint], dict[Phrase, Phrase]]:
    """The joint over each tier, and for each phrase that is known to go on with a cell, the line before it."""
    numbers = {phrase: number for number, tier in enumerate(tiers) for phrase in tier.phrases}
    wraps = _wraps(tiers, numbers)
    bonded = {number for line, above in wraps.items() for number in range(numbers[above], numbers[line])}
    joints = [
        Joint(gap_between(above, tier), is_drawn(above, tier, across), number in bonded)
        for number, (above, tier) in enumerate(pairwise(tiers))
    ]
    return [Joint(0.0, False, False), *joints], wraps


def is_drawn(above: Tier, tier: Tier, across: list[Rule]) -> bool:
    """Whether a rule or a change of background parts two tiers. A rule no longer than a phrase underlines it."""
    if {p.first.background for p in above.phrases}.isdisjoint(p.first.background for p in tier.phrases):
        return True
    return any(
        any(start < phrase.centre < end for phrase in (*above.phrases, *tier.phrases))
        and not any(abs(start - p.left) + abs(end - p.right) < tier.size for p in above.phrases)
        for _, start, end in between(across, above.middle, tier.middle)
    )


def _wraps(tiers: list[Tier], numbers: dict[Phrase, int]) -> dict[Phrase, Phrase]:
    """A table is mostly written cell by cell, so a cell's second line comes before the next cell's first."""
    written = accumulate((max(phrase.order for phrase in tier.phrases) for tier in tiers), max)
    to_write = list(accumulate((min(phrase.order for phrase in tier.phrases) for tier in reversed(tiers)), min))
    is_clean = [done <= coming for done, coming in zip(written, to_write[-2::-1], strict=False)]
    ordered = sorted(numbers, key=lambda phrase: phrase.order)
    returns = sum(after.lane < before.lane for before, after in pairwise(ordered))
    is_in_rows = _TALLEST_ROWS * sum(is_clean) >= len(is_clean) or 4 * returns >= len(tiers) > 2
    for start, stop in pairwise([0, *(number + 1 for number, clean in enumerate(is_clean) if clean), len(tiers)]):
        if _are_rows(tiers[start:stop]):
            is_clean[start : stop - 1] = [True] * (stop - 1 - start)
    wraps = {}
    for above, line in pairwise(ordered):
        is_next = numbers[line] > numbers[above] and line.top - above.bottom < 2 * LEADING * above.look.size
        if above.lane == line.lane and is_next:
            is_one_block = above.first.unit != NO_FLOW and above.stretch.block is line.stretch.block
            if is_one_block or (is_in_rows and not is_clean[numbers[above]]):
                wraps[line] = above
    return wraps


def _are_rows(tiers: list[Tier]) -> bool:
    """Whether tiers that were written lane by lane are too alike to be the lines of one row."""
    if len(tiers) < _FEWEST_ROWS:
        return False
    if sum(sum(phrase.is_figure for phrase in tier.phrases) > 1 for tier in tiers) >= _FEWEST_ROWS:
        return True
    widest = max(len(tier.phrases) for tier in tiers)
    full = [tier for tier in tiers if len(tier.phrases) == widest]
    return widest > 1 and sum(not any(p.text[0].islower() for p in tier.phrases) for tier in full) > _FEWEST_ROWS
