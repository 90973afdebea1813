"""What tells a grid of times from what is only spelled like one: trips' numbers, codes, distances, fares, remarks."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from statistics import fmean, median

from pagesight.extraction.matching.crosstab.cells import Cell, Table, neighbours
from pagesight.layout import Layout
from pagesight.layout.rows import stacked
from pagesight.tagging.times import Clock, scan_times

HALF_DAY = 720  # minutes
NEXT_STOP, _CONNECTION = 30, 300  # minutes
_LONG_LEG = 6  # times the usual step down a column
_CLEAR, _POINTED = 0.8, 0.5  # the support of a spelling that only a time has, and of one that few numbers have
_RARE = 0.25  # of a page's times
_HEAD_REACH = 6  # em
_SHORT_ROW = 4  # times
_LONGEST_HEAD = 30  # characters
_SENTENCE = 3  # plain words
_STEADY = 0.6  # of a row's steps
# The weight of a step as evidence of a timetable: one that is plain to see, one that may be chance, and one backwards.
_ONWARD, _VAGUE, _BACKWARD = 1.0, 0.25, -2.0
_DOUBTFUL = -0.2  # the weight of a time that is spelled as any number may be
_PLAIN_WORD = re.compile(r"\b[a-zà-ž]{2,}\b")
_WORD = re.compile(r"[^\W\d_]{3}")
_DIGITS = re.compile(r"\d+(\D?)")
_RANGE = re.compile(r"\d\s?(?:[ap]\.?m\.?|h|Uhr)?\s?(?:[-–—~〜]|to|bis|à)\s?\d", re.IGNORECASE)
_CURRENCY = re.compile(r"[$£¥₠-₿]|\b(?:EUR|CHF|Kč|kr|zł)\b")
_DISTANCE = re.compile(r"\W*(?:km|miles?|mi|км)\W*", re.IGNORECASE)
_NO_TIME = re.compile(r"\d+[.,][6-9]\d")
_YEAR = re.compile(r"(?:19|20)\d\d")


def clock_of(cell: Cell) -> Clock:
    return _clock(cell.value.text)


def is_time(text: str) -> bool:
    return bool(_clock(text).support)


@lru_cache(maxsize=8192)
def _clock(text: str) -> Clock:
    return next(scan_times(" ".join(text.split())), Clock(0, 0, 0, 0))


def step(earlier: Cell, later: Cell) -> int:
    """The minutes from one time to another, the short way round a clock of 12 hours, or of 24 if they show it."""
    first, second = clock_of(earlier), clock_of(later)
    minutes = 60 * (second.hour - first.hour) + second.minute - first.minute
    dial = 2 * HALF_DAY if max(first.hour, second.hour) > 12 else HALF_DAY
    return (minutes + dial // 2) % dial - dial // 2


def usual_step(lines: Iterable[list[Cell]]) -> float | None:
    sizes = [abs(minutes) for pair in neighbours(lines) if (minutes := step(*pair))]
    return median(sizes) if sizes else None


def evidence_of_trips(table: Table) -> float:
    """Times go on in one direction along a row or a column, as prices and the lengths of songs do not."""
    if all(_YEAR.fullmatch(cell.value.text) for cell in table.cells):
        return 0
    progress = sum(max(sum(map(_progress, lines)), 0) for lines in (table.rows, table.columns))
    return max(progress + _DOUBTFUL * sum(cell.value.support < _POINTED for cell in table.cells), 0)


def _progress(line: list[Cell]) -> float:
    steps = [(minutes, later) for earlier, later in pairwise(line) if (minutes := step(earlier, later))]
    is_forward = 2 * sum(minutes > 0 for minutes, _ in steps) >= len(steps)
    total = 0.0
    for minutes, cell in steps:
        is_clear = clock_of(cell).support >= _CLEAR
        if (minutes > 0) != is_forward:
            total += _BACKWARD
        elif is_clear:
            total += _ONWARD
        else:
            total += _ONWARD / 2 if abs(minutes) <= NEXT_STOP else _VAGUE
    return total


def false_times(layout: Layout, page: Table) -> Iterator[Cell]:
    """The cells that are in no trip. `page` holds all of the page's times."""
    steps = _steps_in_columns(page)
    near = max(NEXT_STOP, _LONG_LEG * median([abs(minutes) for minutes in steps.values()] or [0]))
    linked = {
        cell
        for upper, lower in neighbours(page.columns)
        if _spelling(upper) == _spelling(lower) and abs(step(upper, lower)) <= near
        for cell in (upper, lower)
    }
    moving = {cell for cell in linked if steps[cell]}
    spellings = Counter(map(_spelling, moving or page.cells))
    for row in page.rows:
        if fmean(cell in linked for cell in row) <= 1 / 2:
            yield from _trip_numbers(row, steps)
            yield from (cell for cell in row if cell not in linked and _is_in_name(cell))
        yield from (cell for cell in row if _is_remark(cell, len(row), is_linked=cell in linked))
        rare = [cell for cell in row if spellings[_spelling(cell)] < _RARE * spellings.total()]
        if len(moving.intersection(rare)) < _SHORT_ROW:
            yield from (cell for cell in rare if _is_stray(cell, steps))
    for column in page.columns:
        if _is_measure(layout, column, linked) or _is_from_nought(layout, column, linked) or _are_codes(column, near):
            yield from column


def _spelling(cell: Cell) -> str:
    """What parts the hour from the minutes."""
    found = _DIGITS.search(cell.value.text)
    return "" if not found or len(found[0]) - len(found[1]) > 2 else found[1].strip() or " "


def _steps_in_columns(page: Table) -> dict[Cell, int]:
    """For each time, the step to the nearer of those over and under it."""
    pairs = sorted(neighbours(page.columns), key=lambda pair: pair[0].middle - pair[1].middle)
    return {cell: step(*pair) for pair in pairs for cell in pair}


def _trip_numbers(row: list[Cell], steps: dict[Cell, int]) -> list[Cell]:
    """Bare digits far from the times next to them. A connection is far too, but by a steady span."""
    bare = [cell for cell in row if not _spelling(cell)]
    spans = [steps[cell] for cell in bare if cell in steps]
    if len(spans) < 3:
        return []
    usual = median(spans)
    is_steady = abs(usual) <= _CONNECTION and fmean(abs(span - usual) <= NEXT_STOP for span in spans) >= _STEADY
    return [] if is_steady else bare


def _is_stray(cell: Cell, steps: dict[Cell, int]) -> bool:
    """Of the times in a rare spelling, only those count that are beyond doubt or stand in a trip of the others."""
    spelling = _spelling(cell)
    if clock_of(cell).support >= _CLEAR:
        return False
    return spelling in ("", " ") or cell not in steps or abs(steps[cell]) > NEXT_STOP


def _is_in_name(cell: Cell) -> bool:
    """As in "Highway 101"."""
    return not _spelling(cell) and is_among_words(cell) and len(_DIGITS.findall(_line(cell))) < _SHORT_ROW


def is_among_words(cell: Cell) -> bool:
    return bool(_WORD.search(_line(cell)))


def _line(cell: Cell) -> str:
    return cell.value.block.fragment_at(cell.value.start).text


def _is_remark(cell: Cell, row_length: int, *, is_linked: bool) -> bool:
    """A time in a sentence, or opening hours."""
    line = _line(cell)
    if row_length <= _SHORT_ROW and _RANGE.search(line):
        return True
    words = [word for word in _PLAIN_WORD.findall(line) if word not in ("am", "pm")]
    return len(words) >= _SENTENCE and (not is_linked or row_length <= _SHORT_ROW)


def _are_codes(column: list[Cell], near: float) -> bool:
    """Bare digits that leap back and forth."""
    steps = [step(*pair) for pair in pairwise(column)]
    is_bare = len(column) > _SHORT_ROW and not any(map(_spelling, column))
    return is_bare and _progress(column) < 0 and fmean(abs(minutes) > near for minutes in steps) > 1 / 2


def _is_from_nought(layout: Layout, column: list[Cell], linked: set[Cell]) -> bool:
    """Distances or running times: they leap, or stand before the names of the stops."""
    first = column[0]
    if first.value.text not in ("0.00", "0:00") or len(column) < 3:
        return False
    after = next((block for block in layout.rows.beside(first) if block.left > first.right), None)
    is_before_name = after is not None and bool(_WORD.search(after.text))
    return is_before_name or fmean(cell in linked for cell in column) < 1 / 2


def _is_measure(layout: Layout, column: list[Cell], linked: set[Cell]) -> bool:
    """Distances and fares have a unit over them, or more than 59 after the point."""
    first = column[0]
    if _spelling(first) not in (".", "") or (_spelling(first) == "" and len(column) < 3):
        return False
    for block in layout.rows.between(first.top - _HEAD_REACH * first.em, column[-1].bottom):
        if stacked(block, first) and (_DISTANCE.fullmatch(block.text) or _NO_TIME.fullmatch(block.text)):
            return True
        is_unit = block.top < first.bottom and len(block.text) < _LONGEST_HEAD and _CURRENCY.search(block.text)
        if is_unit and fmean(cell in linked for cell in column) < 1 / 2:
            return True
    return False
