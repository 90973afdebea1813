"""Times whose hour and minutes are printed apart: side by side, or on a board with each hour's minutes after it."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Candidate, Completed
from pagesight.extraction.matching.crosstab.cells import Cell, Table, neighbours
from pagesight.layout import Block

_FIGURE = re.compile(r"(?<![\w.,:/-])\d{1,2}(?=(?:[^\W\d_]{1,2}|[時时시.:]|)(?![\w.,:/%-]))")
_ODDLY_PARTED = re.compile(r"(?<![\w.,:/-])([01]?\d|2[0-4])[-,·'’]([0-5]\d)(?![\d.,:/%-]| ?[$£¥₠-₿])")
_WORD = re.compile(r"[^\W\d_]{3}")
_LAST_HOUR = 29
_FEWEST_HOURS = 4
_COUNTING = 0.6  # of the steps from one hour to the next
_WELL_FORMED = 0.9  # of the figures beside the hours
_WIDEST_PAIR = 2.5  # em between an hour and its minutes
_LAST_LINES = 1.5  # em under the last hour
_SUPPORT = 0.4


def find_figures(document: Document) -> Table:
    """All numbers of one or two digits that stand in no phrase."""
    return Table(
        Cell.of(Candidate(block, *figure.span(), _SUPPORT, block.run_at(figure.start()).look))
        for block in _wordless(document)
        for figure in _FIGURE.finditer(block.text)
    )


def paired_times(figures: Table) -> Iterator[Cell]:
    for row in figures.rows:
        used = None
        for hour, minute in pairwise(row):
            is_pair = _number(hour) <= _LAST_HOUR and _is_minute(minute)
            if hour is not used and is_pair and minute.left - hour.right < _WIDEST_PAIR * hour.em:
                used = minute
                yield Cell(_time(hour, minute, placed_by=hour), hour.left, hour.top, minute.right, hour.bottom)


def oddly_parted_times(document: Document) -> Iterator[Cell]:
    """As in "5-12" and "5,12", which only a whole grid of them shows to be times."""
    for block in _wordless(document):
        for found in _ODDLY_PARTED.finditer(block.text):
            printed = Candidate(block, *found.span(), _SUPPORT, block.run_at(found.start()).look)
            yield Cell.of(Completed.of(printed, f"{found[1]}.{found[2]}"))


def _wordless(document: Document) -> Iterator[Block]:
    return (block for block in document.blocks if block not in document.skipped and not _WORD.search(block.text))


def board_times(figures: Table) -> list[Cell]:
    """The hours run down the board, or across it."""
    down = [column for column in figures.columns if _counts_hours(column)]
    if times := _read_boards(figures, down):
        return times
    turned = Table(Cell(cell.value, cell.top, cell.left, cell.bottom, cell.right) for cell in figures.cells)
    across = [column for column in turned.columns if _counts_hours(column)]
    return [Cell.of(cell.value) for cell in _read_boards(turned, across)]


def _read_boards(figures: Table, scales: list[list[Cell]]) -> list[Cell]:
    """Each figure goes to the nearest scale of hours before it."""
    if not scales:
        return []
    hours = {hour for scale in scales for hour in scale}
    middles = [row[0].middle for row in figures.rows]
    owners: dict[Cell, Cell] = {}
    for scale in sorted(scales, key=lambda scale: scale[0].left):
        borders = _borders(scale, middles)
        for hour, (top, bottom) in zip(scale, pairwise(borders), strict=True):
            rows = figures.rows[bisect_left(middles, top) : bisect_left(middles, bottom)]
            owners.update({cell: hour for row in rows for cell in row if cell.left > hour.left and cell not in hours})
    minutes = [cell for cell in owners if _is_minute(cell)]
    in_one_hour = (pair for pair in neighbours(figures.rows) if pair[0] in owners and pair[1] in owners)
    rises = [_number(earlier) < _number(later) for earlier, later in in_one_hour]
    # Hourly trips count the hours too, but each hour of theirs has one minute.
    is_board = len(minutes) >= _WELL_FORMED * len(owners) and (len(scales) == 1 or len(minutes) > len(hours))
    if not is_board or len(minutes) < _FEWEST_HOURS or 2 * sum(rises) < len(rises):
        return []
    return [Cell(_time(owners[c], c, placed_by=c), c.left, c.top, c.right, c.bottom) for c in minutes]


def _borders(scale: list[Cell], middles: list[float]) -> list[float]:
    """An hour with several lines of minutes stands amid them, or else beside the first of them."""
    amid = [scale[0].top - scale[0].em]
    for hour in scale:
        if amid[-1] > hour.middle:
            break
        first = middles[bisect_left(middles, amid[-1])]
        last = middles[bisect_left(middles, 2 * hour.middle - first + hour.em / 2) - 1]
        if abs(first + last - 2 * hour.middle) > hour.em / 2:
            break
        amid.append(last + hour.em / 4)
    else:
        return amid
    return [*(hour.top for hour in scale), scale[-1].bottom + _LAST_LINES * scale[-1].em]


def _counts_hours(column: list[Cell]) -> bool:
    hours = [_number(cell) for cell in column]
    steps = [(later - earlier) % 12 for earlier, later in pairwise(hours)]
    return len(hours) >= _FEWEST_HOURS and max(hours) <= _LAST_HOUR and steps.count(1) >= _COUNTING * len(steps)


def _number(figure: Cell) -> int:
    return int(figure.value.text)


def _is_minute(figure: Cell) -> bool:
    return len(figure.value.text) == 2 and _number(figure) < 60


def _time(hour: Cell, minute: Cell, placed_by: Cell) -> Candidate:
    time = Completed.of(placed_by.value, f"{_number(hour)}.{minute.value.text}")
    time.below = ((minute if placed_by is hour else hour).value,)
    return time
