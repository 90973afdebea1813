"""Anchors → extents: the text that may belong to each record.

The border between two records lies at the firmest barrier between their anchors. Where several are equally firm, the
text between them is open to both, and the side on which a field stands in all the other records decides.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, groupby, pairwise, takewhile
from statistics import median_low
from typing import NamedTuple

from pagesight.extraction.candidates.seeker import Candidate
from pagesight.layout import Block, Layout
from pagesight.layout.layout import COLUMN_JUMP, MARKER, NESTING_STEP, NEXT_LINE
from pagesight.layout.rows import level, stacked

# How firmly a record holds a block.
INSIDE, OPEN, REMOTE, BEYOND = 1.0, 0.9, 0.7, 0.4
_TOLERANCE = 0.3
_MISLEADING_GAP = 1.6  # a page may set a record's own lines this much further apart than its records
_WINDOW = 60
_SHORTEST_REMOTE_RUN = 4
_BETWEEN_COLUMNS = 8.0
_UNKNOWN = float("inf")


class Reach(NamedTuple):
    block: Block
    low: int
    high: int
    hold: float


@dataclass(slots=True, eq=False)
class Extent:
    """Both lists lead away from the anchor."""

    anchor: Candidate
    before: list[Reach] = field(default_factory=list)
    after: list[Reach] = field(default_factory=list)
    section: int = 0  # records with nothing foreign between them share one

    def held(self) -> list[Reach]:
        return [reach for reach in (*reversed(self.before), *self.after) if reach.hold >= OPEN]


def find_extents(layout: Layout, anchors: Sequence[Candidate], border: float | None) -> tuple[list[Extent], float]:
    """The extents, and the usual border between them, which a lone record takes from elsewhere."""
    gaps = [_barriers(layout, first.block, second.block) for first, second in pairwise(anchors)]
    depths = [NESTING_STEP * layout.nesting.depth_of(anchor.block.unit) for anchor in anchors]
    borders = [max(gap) + depth for gap, depth in zip(gaps, depths, strict=False) if gap]
    if border is None or len(borders) > 1:
        border = median_low(borders) if borders else NEXT_LINE + 1 + NESTING_STEP
    extents = [Extent(anchor) for anchor in anchors]
    blocks = layout.blocks
    for position, extent in enumerate(extents):
        anchor, limit = extent.anchor, border - depths[position]
        index = anchor.block.index
        previous = anchors[position - 1] if position else None
        following = anchors[position + 1] if position + 1 < len(anchors) else None
        _own_block(extent, previous, following)
        back = gaps[position - 1][::-1] if previous else layout.barriers[max(index - _WINDOW, 0) : index + 1][::-1]
        ahead = gaps[position] if following else [*_following(layout, anchor.block, index + _WINDOW), _UNKNOWN]
        extent.before += _reaches(blocks, index, -1, back, limit, previous)
        extent.after += _reaches(blocks, index, 1, ahead, limit, following)
        if previous:
            apart = (
                previous.block.sheet != anchor.block.sheet
                or max(back, default=-_UNKNOWN) > min(limit, border - depths[position - 1]) + 1
            )
            extent.section = extents[position - 1].section + apart
    _add_row_mates(layout, extents)
    return extents, border


def _barriers(layout: Layout, first: Block, second: Block) -> list[float]:
    low, high = first.index + 1, second.index + 1
    barriers = _following(layout, first, high)
    if second.top < first.bottom and len(barriers) > 1 and not stacked(first, second):
        # Records that stand side by side end where the eye jumps up to the next column.
        jumps = (_BETWEEN_COLUMNS * (gap == COLUMN_JUMP) for gap in layout.gaps[low:high])
        barriers = [barrier + jump for barrier, jump in zip(barriers, jumps, strict=True)]
    return barriers


def _following(layout: Layout, block: Block, end: int) -> list[float]:
    """The barriers after an anchor. The first bullet under a larger line opens its own list, not another record."""
    barriers = layout.barriers[block.index + 1 : end]
    if barriers and not block.marked:
        below = layout.blocks[block.index + 1]
        barriers[0] -= MARKER * (below.marked and below.look.prominence < block.look.prominence)
    return barriers


def _own_block(extent: Extent, previous: Candidate | None, following: Candidate | None) -> None:
    anchor = extent.anchor
    block = anchor.block
    if previous and previous.block is block:
        extent.before.append(Reach(block, previous.end, anchor.start, OPEN))
    elif anchor.start:
        extent.before.append(Reach(block, 0, anchor.start, INSIDE))
    if following and following.block is block:
        extent.after.append(Reach(block, anchor.end, following.start, OPEN))
    else:
        extent.after.append(Reach(block, anchor.end, len(block.text), INSIDE))


def _reaches(
    blocks: list[Block], index: int, step: int, barriers: list[float], limit: float, neighbour: Candidate | None
) -> list[Reach]:
    """The blocks on one side of an anchor. `barriers` lead from it to the neighbouring anchor, or just away."""
    reaches: list[Reach] = []
    if len(barriers) < 2:
        return reaches
    near = neighbour is not None and len(barriers) <= _WINDOW
    remaining = list(accumulate(reversed(barriers), max))[::-1] if near else None
    crossed = -_UNKNOWN
    for distance, barrier in enumerate(barriers[: min(len(barriers) - 1, _WINDOW)], 1):
        block = blocks[index + step * distance]
        crossed = max(crossed, barrier)
        # The gap across a page break cannot be measured.
        comparable = remaining and neighbour and neighbour.block.sheet == block.sheet
        lead = crossed - (min(remaining[distance], limit) if remaining and comparable else limit)
        if lead > _MISLEADING_GAP:
            break
        hold = INSIDE if lead < -_TOLERANCE else OPEN if lead <= _TOLERANCE else BEYOND
        reaches.append(Reach(block, 0, len(block.text), hold))
    return reaches


def _add_row_mates(layout: Layout, extents: list[Extent]) -> None:
    """A row may have been written far from its anchor: as a floated box, or in a table written column by column."""
    anchored = {extent.anchor.block for extent in extents}
    owners: dict[Block, Extent] = {}
    for extent in extents:
        block = extent.anchor.block
        mates = layout.rows.beside(block)
        if mates:
            known = {reach.block for reach in (*extent.before, *extent.after) if reach.hold >= OPEN}
            owners.update({mate: extent for mate in _nearest(block, mates, anchored) if mate not in known})
    # Such cells were written one after the other. A side bar's lines are level with an anchor only now and then.
    ordered = sorted(owners, key=lambda mate: mate.index)
    runs = [[mate for _, mate in run] for _, run in groupby(enumerate(ordered), lambda item: item[1].index - item[0])]
    shortest = min(_SHORTEST_REMOTE_RUN, 0.6 * len(extents))
    for mate in (mate for run in runs if len(run) >= shortest for mate in run):
        extent = owners[mate]
        block = extent.anchor.block
        side = extent.after if mate.left > block.left else extent.before
        side[:] = [reach for reach in side if reach.block is not mate]
        distance = abs(mate.left - block.left)
        place = sum(level(reach.block, block) and abs(reach.block.left - block.left) < distance for reach in side)
        side.insert(place, Reach(mate, 0, len(mate.text), REMOTE))


def _nearest(block: Block, mates: list[Block], anchored: set[Block]) -> list[Block]:
    """The blocks on an anchor's lines, up to the next anchor on its right. Those on its left are its own only if no
    other anchor stands there."""
    baselines = (block.lines[0].bottom, block.lines[-1].bottom)
    left = [mate for mate in mates if mate.left < block.left]
    right = takewhile(lambda mate: mate not in anchored, mates[len(left) :])
    return [
        mate
        for mate in (*(left if anchored.isdisjoint(left) else ()), *right)
        if any(abs(mate.lines[0].bottom - baseline) < 0.45 * block.look.size for baseline in baselines)
    ]
