"""Values → cells → rows and columns → tables. Nothing here knows what the values mean."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from pagesight.extraction.candidates.seeker import Candidate

_SAME_ROW = 0.4  # of a line's height, between the middles of two cells
_REACH = 12  # em between two cells of one column
_STRIP = 4  # pixels of the page's width that are tracked as one
_BREAK = 1.9  # times the usual distance between rows
_LEAST_BREAK = 2.2  # em


@dataclass(slots=True, eq=False)
class Cell:
    value: Candidate
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, value: Candidate) -> Cell:
        line = value.block.fragment_at(value.start)
        left, right = value.extent()
        return cls(value, left, line.top, right, line.bottom)

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def em(self) -> float:
        return self.value.look.size


class Table:
    """Cells in rows and columns. One table may hold several that stand side by side."""

    def __init__(self, cells: Iterable[Cell]) -> None:
        self.rows = _rows(cells)
        self.cells = [cell for row in self.rows for cell in row]
        self.columns = _columns(self.rows)

    def without(self, cells: Iterable[Cell]) -> Table:
        unwanted = set(cells)
        return Table(cell for cell in self.cells if cell not in unwanted) if unwanted else self

    def parts(self) -> Iterator[Table]:
        """The runs of rows that neither a wide gap nor the end of a sheet parts."""
        if not self.rows:
            return
        pitch = median([lower[0].middle - upper[0].middle for upper, lower in pairwise(self.rows)] or [0])
        cells = list(self.rows[0])
        for upper, lower in pairwise(self.rows):
            gap, em = lower[0].middle - upper[0].middle, lower[0].em
            is_wide = gap > min(max(_BREAK * pitch, _LEAST_BREAK * em), _REACH * em)
            if is_wide or upper[0].value.block.sheet != lower[0].value.block.sheet:
                yield Table(cells)
                cells = []
            cells += lower
        yield Table(cells)


def neighbours(lines: Iterable[list[Cell]]) -> list[tuple[Cell, Cell]]:
    """Each two cells that follow each other in some rows or columns."""
    return [pair for line in lines for pair in pairwise(line)]


def _rows(cells: Iterable[Cell]) -> list[list[Cell]]:
    rows: list[list[Cell]] = []
    for cell in sorted(cells, key=lambda cell: cell.middle):
        if not rows or cell.middle - rows[-1][0].middle > _SAME_ROW * (cell.bottom - cell.top):
            rows.append([])
        rows[-1].append(cell)
    return [sorted(row, key=lambda cell: cell.left) for row in rows]


def _columns(rows: list[list[Cell]]) -> list[list[Cell]]:
    """Sweeps down the page, keeping the column that was last seen at each x."""
    columns: list[list[Cell]] = []
    latest: dict[int, list[Cell]] = {}
    for row in rows:
        for cell in row:
            strips = range(int(cell.left // _STRIP), int(cell.right // _STRIP) + 1)
            centre = int(cell.centre // _STRIP)
            above = (latest.get(strip) for strip in (centre, strips[0], strips[-1]))
            column = next((each for each in above if each and _is_over(each[-1], cell)), [])
            if not column:
                columns.append(column)
            column.append(cell)
            latest.update(dict.fromkeys(strips, column))
    return columns


def _is_over(upper: Cell, cell: Cell) -> bool:
    shared = min(upper.right, cell.right) - max(upper.left, cell.left)
    narrower = min(upper.right - upper.left, cell.right - cell.left)
    return shared > narrower / 2 and _SAME_ROW * cell.em < cell.middle - upper.middle < _REACH * cell.em
