"""Tables that markup declares, by tag, CSS display or ARIA role.

Cells take their places as in https://html.spec.whatwg.org/multipage/tables.html#forming-a-table.
"""

from collections import defaultdict
from collections.abc import Iterator

from pagesight.layout.blocks import Block
from pagesight.layout.layout import Layout
from pagesight.layout.structure.grids.tables import Extent, Row, Slot, Table
from pagesight.layout.structure.groups import Stretch
from pagesight.model import Box

_NONE = -1
_CELL_ROLES = frozenset(("role", role) for role in ("cell", "gridcell", "columnheader", "rowheader"))
_TABLE_ROLES = frozenset({"table", "grid", "treegrid"})
_LABELS = ("data-label", "data-title", "data-th")  # that responsive tables print before each cell
_WIDEST_SPAN = 100
_FRAME_SHARE = 0.6  # of a table's text; a cell that holds more is a part of the page, and no value
_LONGEST_VALUE = 20  # blocks


class Markup:
    """The tables of a page, and the blocks that lie in none or only in one that lays the page out."""

    def __init__(self, layout: Layout) -> None:
        self._boxes = boxes = layout.page.boxes
        self._sheet = layout.page.sheets[0].number
        self._cell_of, self._table_of, self._row_of = [_NONE] * len(boxes), [_NONE] * len(boxes), [_NONE] * len(boxes)
        self._cells: dict[int, dict[int, list[int]]] = defaultdict(dict)  # by table and row
        self._text: dict[int, list[Stretch]] = defaultdict(list)  # by cell
        if any(map(_is_cell, boxes)):
            self._read_tree()
        if self._cells:
            self._ends = _subtree_ends(boxes)
            for block in layout.blocks:
                self._place(block)
        self.tables = [table for rows in self._cells.values() if (table := self._table(rows))]
        taken = {s.block for table in self.tables for row in table.rows for slot in row.slots for s in slot.stretches}
        self.other_blocks = [block for block in layout.blocks if block not in taken]

    def _read_tree(self) -> None:
        cell_of, table_of, row_of = self._cell_of, self._table_of, self._row_of
        for index, box in enumerate(self._boxes):
            parent = box.parent
            if parent < 0:
                continue
            cell_of[index], table_of[index], row_of[index] = cell_of[parent], table_of[parent], row_of[parent]
            if box.kind != "element":
                continue
            role = _attribute(box, "role")
            if box.tag == "table" or box.display in ("table", "inline-table") or role in _TABLE_ROLES:
                table_of[index], row_of[index] = index, _NONE
            elif box.tag == "tr" or box.display == "table-row" or role == "row":
                row_of[index] = index
                self._cells[self._owner(index)].setdefault(index, [])  # even an empty row counts in a rowspan
            elif _is_cell(box):
                row = row_of[index] if row_of[index] > cell_of[parent] else parent
                cell_of[index] = index
                self._cells[self._owner(row)].setdefault(row, []).append(index)

    def _owner(self, row: int) -> int:
        """The table of a row. A row that is in none, or is one itself, goes with its siblings."""
        table = self._table_of[row]
        return table if self._cell_of[row] < table < row else self._boxes[row].parent

    def _place(self, block: Block) -> None:
        if self._cell_of[block.fragments[0].box] == self._cell_of[block.fragments[-1].box]:
            parts = [(block.fragments[0], Stretch.of(block))]
        else:
            pieces = zip(block.fragments, block.starts, strict=True)
            parts = [(fragment, Stretch(block, start, start + len(fragment.text))) for fragment, start in pieces]
        for fragment, stretch in parts:
            cell = self._cell_of[fragment.box]
            while cell != _NONE:
                self._text[cell].append(stretch)
                cell = self._cell_of[self._boxes[cell].parent]

    def _table(self, cells: dict[int, list[int]]) -> Table | None:
        sizes = [len(self._text.get(cell, ())) for row in cells.values() for cell in row]
        if not any(sizes) or max(sizes) > max(_LONGEST_VALUE, _FRAME_SHARE * sum(sizes)):
            return None
        extents: dict[int, Extent] = {}
        labels: dict[int, str] = {}
        rows = [row for row in self._rows(cells, extents, labels) if row.slots]
        width = max((slot.first + 1 for row in rows for slot in row.slots), default=0)
        if width < 2:
            return None
        heads: list[tuple[str, ...]] = [(labels[lane],) if labels.get(lane) else () for lane in range(width)]
        lanes = [extents.get(lane, (0.0, 0.0)) for lane in range(width)]
        return Table(rows, lanes, heads, (self._sheet, self._sheet), {"markup": 1.0})

    def _rows(self, cells: dict[int, list[int]], extents: dict[int, Extent], labels: dict[int, str]) -> Iterator[Row]:
        hanging: dict[int, tuple[int, int, Slot | None]] = {}  # by lane: the last row, the last lane and the text
        section = _NONE
        for number, (row, own) in enumerate(cells.items()):
            parent = self._boxes[row].parent
            hanging = {lane: span for lane, span in hanging.items() if span[0] >= number and parent == section}
            section, lane = parent, 0
            slots = [slot for _, _, slot in hanging.values() if slot]
            is_head = self._boxes[parent].tag == "thead" or self._are_heads(own)
            for cell in own:
                while lane in hanging:
                    lane = hanging[lane][1] + 1
                box = self._boxes[cell]
                last, depth = lane + min(_span(box, "colspan"), _WIDEST_SPAN) - 1, _span(box, "rowspan")
                slot = self._slot(cell, lane, last, is_head)
                if slot:
                    slot.spans_rows = depth > 1
                    slots.append(slot)
                if depth > 1:
                    hanging[lane] = (number + depth - 1, last, slot)
                if last == lane and not labels.get(lane):
                    extents[lane] = (box.rect.x, box.rect.right)
                    labels[lane] = next((value.strip() for name, value in box.attributes if name in _LABELS), "")
                lane = last + 1
            slots.sort(key=lambda slot: slot.first)
            yield Row(slots, range(row, self._ends[row]), is_head, self._boxes[parent].tag == "tfoot")

    def _are_heads(self, cells: list[int]) -> bool:
        boxes = [self._boxes[cell] for cell in cells if cell in self._text]
        return len(boxes) > 1 and all(box.tag == "th" or _attribute(box, "role") == "columnheader" for box in boxes)

    def _slot(self, cell: int, first: int, last: int, is_head: bool) -> Slot | None:
        if cell in self._text:
            return Slot.of(self._text[cell], first, last)
        # A head may be a picture, or be there for screen readers alone.
        unseen = " ".join(box.text for box in self._boxes[cell : self._ends[cell]]).strip() if is_head else ""
        return Slot((), unseen, first, last) if unseen else None


def _is_cell(box: Box) -> bool:
    return box.tag in ("td", "th") or box.display == "table-cell" or not _CELL_ROLES.isdisjoint(box.attributes)


def _attribute(box: Box, name: str) -> str:
    for key, value in box.attributes:
        if key == name:
            return value
    return ""


def _span(box: Box, name: str) -> int:
    value = (_attribute(box, name) or _attribute(box, f"aria-{name}")).strip()[:4] if box.attributes else ""
    return max(int(value), 1) if value.isdecimal() else 1


def _subtree_ends(boxes: tuple[Box, ...]) -> list[int]:
    ends = list(range(1, len(boxes) + 1))
    for index in range(len(boxes) - 1, 0, -1):
        parent = boxes[index].parent
        if parent >= 0 and ends[index] > ends[parent]:
            ends[parent] = ends[index]
    return ends
