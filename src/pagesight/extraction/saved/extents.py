"""Anchors → extents: the text in which each record's other values are sought.

Two records part at the firmest barrier between their anchors. Where several are equally firm, the text between those is
open to both, and a field's description decides.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from math import inf
from statistics import median_low

from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.saved.format import SavedPattern
from pagesight.layout import Block, Layout
from pagesight.layout.layout import COLUMN_JUMP, MARKER, NESTING_STEP, NEXT_LINE
from pagesight.layout.rows import stacked
from pagesight.layout.structure.groups import Stretch

FEW = 3  # fewer records do not show where one ends, nor vouch for each other
_EQUALLY_FIRM = 0.3
_MISLEADING_GAP = 1.6  # a page may set a record's own lines this much further apart than its records
_BETWEEN_COLUMNS = 8.0
_BLANK_LINE = NEXT_LINE + 1 + NESTING_STEP  # between two boxes in one box
_FARTHEST = 60  # blocks from an anchor


@dataclass(slots=True, eq=False)
class Extent:
    """Each list leads away from the anchor."""

    anchor: Candidate
    before: list[Stretch] = field(default_factory=list)
    after: list[Stretch] = field(default_factory=list)
    fringe: list[Stretch] = field(default_factory=list)  # just beyond its likeliest borders

    def held(self) -> list[Stretch]:
        return [*self.after, *self.before]

    def row(self, layout: Layout, anchored: set[Block]) -> list[Stretch]:
        """What stands beside the anchor, up to the next one. A table may be written column by column."""
        block = self.anchor.block
        mates = layout.rows.beside(block)
        left = [mate for mate in mates if mate.left < block.left]
        right = mates[len(left) :]
        right = right[: next((number for number, mate in enumerate(right) if mate in anchored), None)]
        return [Stretch.of(mate) for mate in (*right, *(reversed(left) if anchored.isdisjoint(left) else ()))]

    def stretches(self) -> tuple[Stretch, ...]:
        """All of its text, in reading order."""
        (block, low, _), (_, _, high) = self.before[0], self.after[0]
        return (*self.before[:0:-1], Stretch(block, low, high), *self.after[1:])


def find_extents(
    layout: Layout, anchors: Sequence[Candidate], saved: SavedPattern, *, few: bool = False
) -> list[Extent]:
    """Where `few` of the anchors are records, each also spans as many blocks as when the pattern was saved."""
    gaps = [_barriers(layout, first.block, second.block) for first, second in pairwise(anchors)]
    # A barrier is the lower the more boxes lie around it, so borders are compared as seen from their anchors.
    depths = [NESTING_STEP * layout.nesting.depth_of(anchor.block.unit) for anchor in anchors]
    border = median_low([max(gap) + depth for gap, depth in zip(gaps, depths, strict=False) if gap] or [_BLANK_LINE])
    spread = (saved.blocks_before, saved.blocks_after) if few or len(anchors) < FEW else (0, 0)
    extents = []
    for number, (previous, anchor, following) in enumerate(
        zip([None, *anchors], anchors, [*anchors[1:], None], strict=False)
    ):
        block, limit = anchor.block, border - depths[number]
        low = previous.end if previous and previous.block is block else 0
        high = following.start if following and following.block is block else len(block.text)
        extent = Extent(anchor, [Stretch(block, low, anchor.start)], [Stretch(block, anchor.end, high)])
        back = gaps[number - 1] if previous else layout.barriers[max(block.index - _FARTHEST, 0) : block.index + 1]
        ahead = gaps[number] if following else [*_barriers_after(layout, block, block.index + _FARTHEST), inf]
        for side, sure, walk in (
            (extent.before, spread[0], _walk(layout, block, -1, back[::-1], limit, previous)),
            (extent.after, spread[1], _walk(layout, block, 1, ahead, limit, following)),
        ):
            for other, excess in walk:
                is_held = excess <= _EQUALLY_FIRM or abs(other.index - block.index) <= sure
                if not is_held and excess > _MISLEADING_GAP:
                    break
                (side if is_held else extent.fringe).append(Stretch.of(other))
        extents.append(extent)
    return extents


def _barriers(layout: Layout, first: Block, second: Block) -> list[float]:
    low, high = first.index + 1, second.index + 1
    barriers = _barriers_after(layout, first, high)
    if second.top < first.bottom and not stacked(first, second):
        # Records that stand side by side end where the eye jumps up to the next column.
        jumps = (_BETWEEN_COLUMNS * (gap == COLUMN_JUMP) for gap in layout.gaps[low:high])
        return [barrier + jump for barrier, jump in zip(barriers, jumps, strict=True)]
    return barriers


def _barriers_after(layout: Layout, block: Block, end: int) -> list[float]:
    """The first bullet under a larger line opens its own list, not another record."""
    barriers = layout.barriers[block.index + 1 : end]
    if barriers and not block.marked:
        below = layout.blocks[block.index + 1]
        barriers[0] -= MARKER * (below.marked and below.look.prominence < block.look.prominence)
    return barriers


def _walk(
    layout: Layout, start: Block, step: int, barriers: list[float], limit: float, neighbour: Candidate | None
) -> Iterator[tuple[Block, float]]:
    """The blocks on the way to a neighbour, each with how much firmer than a border the barriers before it are."""
    still_to_come = list(accumulate(reversed(barriers), max))[::-1]
    for distance, crossed in enumerate(accumulate(barriers[:-1][:_FARTHEST], max), 1):
        block = layout.blocks[start.index + step * distance]
        # The gap across a page break cannot be measured.
        is_comparable = neighbour is not None and neighbour.block.sheet == block.sheet and len(barriers) <= _FARTHEST
        yield block, crossed - (min(still_to_come[distance], limit) if is_comparable else limit)
