"""The columns that a series of records stands in, and the heads over them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.extents import BEYOND, Extent
from pagesight.layout import Block
from pagesight.layout.lanes import find_gutters, lane_of
from pagesight.layout.layout import COLUMN_JUMP
from pagesight.layout.rows import level

Interval = tuple[float, float]
_HEAD_REACH = 9  # em above the first record
_SAMPLE = 300


class Columns:
    def __init__(self, document: Document, extents: Sequence[Extent]) -> None:
        self._document, self.extents = document, extents
        self._named: dict[Seeker, list[tuple[Block, int, float]]] = {}
        self._origins = _origins(extents)
        cells: dict[int, list[Interval]] = defaultdict(list)
        for extent, origin in zip(extents, self._origins, strict=True):
            if len(cells[extent.section]) < 10 * _SAMPLE:
                cells[extent.section] += [(b.left - origin, b.right - origin) for b in self._cells(extent)]
        main = max(cells.values(), key=len)
        moved = {section: own for section, own in cells.items() if own is not main and _has_moved(own, main)}
        self._gutters = find_gutters(cell for section, own in cells.items() if section not in moved for cell in own)
        lanes = [lane_of(self._gutters, (left + right) / 2) for left, right in _lanes(main)]
        self._moved = {section: (find_gutters(own), lanes) for section, own in moved.items()}

    def lane(self, record: int, block: Block) -> int:
        x = block.left + min(4.0, (block.right - block.left) / 2) - self._origins[record]
        moved = self._moved.get(self.extents[record].section)
        return moved[1][lane_of(moved[0], x)] if moved else lane_of(self._gutters, x)

    def _cells(self, extent: Extent) -> list[Block]:
        gaps = self._document.layout.gaps
        blocks = dict.fromkeys(reach.block for reach in (*extent.before, *extent.after) if reach.hold > BEYOND)
        own = extent.anchor.block
        return [
            block
            for block in blocks
            if min(gaps[block.index : block.index + 2]) <= COLUMN_JUMP or (len(blocks) > 1 and level(block, own))
        ]

    @cached_property
    def heads(self) -> list[tuple[Block, int]]:
        """The short blocks over the first record of the largest sections, each with that record's number."""
        heads = []
        rows, sheet_top = self._document.layout.rows, self._document.layout.page.sheet_at
        sections = [list(group) for _, group in groupby(range(len(self.extents)), lambda r: self.extents[r].section)]
        for section in sorted(sections, key=len, reverse=True)[:3]:
            usual = self.extents[section[len(section) // 2]].anchor.block
            record = next(r for r in section if _in_one_column(self.extents[r].anchor.block, usual))
            anchor = self.extents[record].anchor.block
            ceiling = max(anchor.top - _HEAD_REACH * anchor.look.size, sheet_top(anchor.top).top)
            if record:
                ceiling = max(ceiling, self.extents[record - 1].anchor.block.bottom)
            over = [block for block in rows.between(ceiling, anchor.top) if block.bottom <= anchor.top + 2]
            heads += [(block, record) for block in over if len(block.text) < 60 and rows.beside(block)]
        return heads

    def head_strength(self, seeker: Seeker, members: dict[int, Candidate]) -> float:
        """How clearly a head over these candidates names the field."""
        named = self.named_heads(seeker)
        return max((strength for head, record, strength in named if self._is_over(head, record, members)), default=0.0)

    def named_heads(self, seeker: Seeker) -> list[tuple[Block, int, float]]:
        if seeker not in self._named:
            self._named[seeker] = [
                (head, record, s) for head, record in self.heads if (s := seeker.labels.name(head.text))
            ]
        return self._named[seeker]

    def _is_over(self, head: Block, first: int, members: dict[int, Candidate]) -> bool:
        section = self.extents[first].section
        records = range(first, min(first + _SAMPLE, len(self.extents)))
        below = [members[r].block for r in records if r in members and self.extents[r].section == section]
        if not below:
            return False
        left, right = self._span(head)
        overlapping = sum(low < right and left < high for low, high in map(self._span, below))
        if overlapping:
            return overlapping >= 0.2 * len(below) and not self._has_nearer_head(head, below[0])
        # A centred head may miss its column's short values, but a full row of heads can be counted off.
        row, heads = self._document.layout.rows.beside(below[0]), self._document.layout.rows.beside(head)
        same_place = sum(other.left < head.left for other in heads) == sum(other.left < below[0].left for other in row)
        is_full = len(row) == len(heads) and not any(other.left < right and left < other.right for other in row)
        return is_full and same_place

    def _has_nearer_head(self, head: Block, cell: Block) -> bool:
        def overlap(block: Block) -> float:
            (left, right), (low, high) = self._span(block), self._span(cell)
            return min(right, high) - max(left, low)

        return any(overlap(other) > max(overlap(head), 0) + 2 for other in self._document.layout.rows.beside(head))

    def _span(self, block: Block) -> Interval:
        layout = self._document.layout
        cell = layout.nesting.cell(block.unit)
        if cell is not None and layout.page.boxes[cell].rect.height < 6 * (block.bottom - block.top):
            rect = layout.page.boxes[cell].rect
            return rect.x + 1, rect.right - 1
        return block.left, block.right


def _in_one_column(first: Block, second: Block) -> bool:
    return min(abs(first.left - second.left), abs(first.right - second.right)) < 3 * first.look.size or (
        abs(first.left + first.right - second.left - second.right) < 4
    )


def _origins(extents: Sequence[Extent]) -> list[float]:
    """Where each record's column of the page starts, so that cards side by side have the same lanes."""
    blocks = [extent.anchor.block for extent in extents]
    gutters = find_gutters((block.left, min(block.right, block.left + 12 * block.look.size)) for block in blocks)
    lanes = [lane_of(gutters, block.left + 1) for block in blocks]
    starts: dict[int, float] = {}
    for lane, block in zip(lanes, blocks, strict=True):
        starts[lane] = min(starts.get(lane, block.left), block.left)
    side_by_side = any(
        lanes[index] != lanes[index + 1] and blocks[index + 1].top < blocks[index].bottom
        for index in range(len(blocks) - 1)
    )
    return [starts[lane] if side_by_side else 0.0 for lane in lanes]


def _lanes(cells: list[Interval]) -> list[Interval]:
    gutters = find_gutters(cells)
    lanes = [(float("inf"), float("-inf"))] * (len(gutters) + 1)
    for left, right in cells:
        lane = lane_of(gutters, (left + right) / 2)
        lanes[lane] = (min(lanes[lane][0], left), max(lanes[lane][1], right))
    return lanes


def _has_moved(cells: list[Interval], main: list[Interval]) -> bool:
    """Whether a table has the main one's columns at other widths. One odd column is another column, not a move."""
    own, usual = _lanes(cells), _lanes(main)
    if len(own) != len(usual) or len(own) < 2:
        return False
    apart = [a[1] < b[0] or b[1] < a[0] for a, b in zip(own, usual, strict=True)]
    shifted = sum(abs(a[0] - b[0]) > 2 and abs(a[1] - b[1]) > 2 for a, b in zip(own, usual, strict=True))
    return sum(apart) != 1 or shifted > 1
