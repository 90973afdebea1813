"""A page → its tables of values, each with the probability that it is one."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import Reading, cut
from pagesight.extraction.matching.crosstab.cells import Cell, Table, neighbours
from pagesight.extraction.matching.crosstab.names import name_in
from pagesight.extraction.matching.crosstab.split_times import (
    board_times,
    find_figures,
    oddly_parted_times,
    paired_times,
)
from pagesight.extraction.matching.crosstab.time_grid import (
    evidence_of_trips,
    false_times,
    is_among_words,
    is_time,
    step,
)
from pagesight.layout import Block

_LEAST_SUPPORT = 0.15
_EVEN_ODDS = 1.5  # the evidence at which a table is as likely as not
_SURE_TIME = 0.6
_LEAST_ODD_GRID = 12  # times in a spelling that is none by itself
_NEXT_TRIP = 120  # minutes
_WORD = re.compile(r"[^\W\d_]{2}|\d")


@dataclass(slots=True)
class Tables:
    likelihoods: dict[Table, float]
    is_board: bool = False  # its rows and columns are hours and minutes, which have no other heads


def find_tables(document: Document) -> Tables:
    if document.anchor.field.type == "time":
        cells = [cell for block in document.blocks for cell in _values(document, block)]
        return _timetables(document, [cell for cell in cells if is_time(cell.value.text)])
    page = Table(cell for block in document.blocks for cell in _bare_values(document, block))
    tables = [table.without(_scale(document, table)) for table in page.parts()]
    return Tables({table: _likelihood(len(neighbours([*table.rows, *table.columns]))) for table in tables})


def _likelihood(evidence: float) -> float:
    return evidence**2 / (evidence**2 + _EVEN_ODDS**2)


def _timetables(document: Document, cells: list[Cell]) -> Tables:
    figures = find_figures(document)
    if len(board := board_times(figures)) > sum(cell.value.support >= _SURE_TIME for cell in cells):
        return Tables({Table(board): _likelihood(len(board) / 2)}, is_board=True)
    others = (list(times) for times in (paired_times(figures), oddly_parted_times(document)))
    readings = [cells, *(times for times in others if len(times) >= _LEAST_ODD_GRID)]
    fullest = max(readings, key=len)
    page = Table(fullest)
    page = page.without(false_times(document.layout, page))
    return Tables({table: _likelihood(evidence_of_trips(table)) for table in _joined(page)})


def _joined(page: Table) -> Iterator[Table]:
    """The parts of the page's times, with those together whose columns go on across the gap."""
    pairs = neighbours(page.columns)
    going_on = {lower for upper, lower in pairs if abs(step(upper, lower)) <= _NEXT_TRIP and not is_among_words(lower)}
    cells: list[Cell] = []
    for part in page.parts():
        first = part.rows[0]
        if cells and 2 * len(going_on.intersection(first)) <= len(first):
            yield Table(cells)
            cells = []
        cells += part.cells
    if cells:
        yield Table(cells)


def _values(document: Document, block: Block) -> list[Cell]:
    found = () if block.fragments[0].rotation else document.candidates(document.anchor, block, Reading.BLOCK)
    return [Cell.of(value) for value in found if not value.look.struck]


def _bare_values(document: Document, block: Block) -> list[Cell]:
    """In "Revenue for 2024" and in "Q1", the number is part of a phrase."""
    cells = [cell for cell in _values(document, block) if cell.value.support >= _LEAST_SUPPORT]
    rest = cut(block.text, (block.runs[0].start, len(block.text)), [(c.value.start, c.value.end) for c in cells])
    is_glued = any(cell.value.start and block.text[cell.value.start - 1].isalpha() for cell in cells)
    return [] if is_glued or any(_WORD.search(block.text, *piece) for piece in rest) else cells


def _scale(document: Document, table: Table) -> list[Cell]:
    """The first row or column, if it counts as years or hours do and can be a shared field."""
    edges = [table.rows[0], min(table.columns, key=lambda column: (column[0].left, -len(column)))]
    scales = [edge for edge in edges if len(edge) < len(table.cells) and _is_shared(document, edge)]
    best = max(scales, key=_equal_steps, default=[])
    return best if best and 2 * _equal_steps(best) >= len(best) else []


def _is_shared(document: Document, edge: list[Cell]) -> bool:
    return any(all(name_in(document, seeker, cell.value.block) for cell in edge) for seeker in document.shared)


def _equal_steps(edge: list[Cell]) -> float:
    """A step of one is the usual, and any other must recur."""
    if not all(cell.value.text.isdecimal() for cell in edge):
        return 0
    steps = Counter(int(later.value.text) - int(earlier.value.text) for earlier, later in pairwise(edge))
    return max((count - (abs(size) > 1) for size, count in steps.items() if size), default=0)
