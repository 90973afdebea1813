"""What is spelled like a time but is none of a grid of times: a trip's number, a distance, a fare, a remark."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from statistics import median
from weakref import WeakKeyDictionary

from pagesight.extraction.averages import mean
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import Reading
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.layout.lanes import cluster
from pagesight.tagging.times import scan_times

_HALF_DAY = 720  # minutes, as a clock may have twelve hours
_NEXT_STOP, _CONNECTION = 30, 300  # minutes
_IN_TRIP = 0.7  # the support of a time in a trip, however it is spelled
_LEAST_GRID = 12  # times
_REACH = 12  # em between two times of one trip
_STEP = 4  # pixels of the page's width that are tracked as one
_PLAIN_WORD = re.compile(r"\b[a-zà-ž]{2,}\b")
_BARE = re.compile(r"\d{3,4}[A-Za-z]{0,2}")
_RANGE = re.compile(r"\d ?[-–] ?\d")
_CURRENCY = re.compile(r"[$£¥₠-₿]|\b(?:EUR|CHF|Kč|kr|zł)\b")
_FALSE_TIMES: WeakKeyDictionary[Document, set[tuple[int, int]]] = WeakKeyDictionary()


@dataclass(slots=True, eq=False)
class _Time:
    candidate: Candidate
    minutes: int
    top: float
    column: int
    step: int | None = None  # minutes from the nearest time over or under it
    distance: float = float("inf")
    is_linked: bool = False  # a time over or under it is about as close as the next stop


def false_times(document: Document) -> set[tuple[int, int]]:
    """The places of what reads as a time but is no part of the grid of times, and so has no head."""
    if document.own or document.anchor.field.type != "time":
        return set()
    if document not in _FALSE_TIMES:
        _FALSE_TIMES[document] = {time.candidate.place for time in _outside_grid(document)}
    return _FALSE_TIMES[document]


def _outside_grid(document: Document) -> Iterator[_Time]:
    rows = _rows_of_times(document)
    times = [time for row in rows for time in row]
    pairs = list(_stacked(rows))
    if len(pairs) < _LEAST_GRID:
        return
    steps = [(lower.minutes - upper.minutes + _HALF_DAY // 2) % _HALF_DAY - _HALF_DAY // 2 for upper, lower in pairs]
    near = max(_NEXT_STOP, 6 * median(map(abs, steps)))
    for (upper, lower), step in zip(pairs, steps, strict=True):
        for time in (upper, lower):
            time.is_linked |= abs(step) <= near
            if lower.top - upper.top < time.distance:
                time.step, time.distance = step, lower.top - upper.top
    if median(map(len, rows)) > 2 and mean(0 < abs(step) <= 2 * _NEXT_STOP for step in steps) > 0.6:
        _vouch_for([time for time in times if time.step is not None])
    mostly_bare = mean(bool(_BARE.fullmatch(time.candidate.text)) for time in times) > 0.3
    for row in rows:
        if mean(time.is_linked for time in row) <= 0.5:
            yield from _trip_numbers(row, mostly_bare=mostly_bare)
            yield from (time for time in row if _is_remark(document, time.candidate, len(row)))
    yield from _distances(times)


def _vouch_for(times: list[_Time]) -> None:
    """By itself "5 12" or "512" is hardly a time, but it is in a grid whose columns go on by minutes."""
    if mean(time.candidate.support for time in times) < 0.9 * _IN_TRIP:
        for time in times:
            time.candidate.support = max(time.candidate.support, _IN_TRIP)


@lru_cache(maxsize=4096)
def _minutes(text: str) -> int | None:
    return next((60 * clock.hour + clock.minute for clock in scan_times(" ".join(text.split()))), None)


def _rows_of_times(document: Document) -> list[list[_Time]]:
    found = [c for block in document.blocks for c in document.candidates(document.anchor, block, Reading.BLOCK)]
    tops = [candidate.block.fragment_at(candidate.start).top for candidate in found]
    numbers = cluster(tops, 2)
    rows: dict[int, list[_Time]] = defaultdict(list)
    for column, (candidate, top) in enumerate(zip(found, tops, strict=True)):
        if (minutes := _minutes(candidate.text)) is not None:
            rows[numbers[top]].append(_Time(candidate, minutes, top, column))
    return [rows[number] for number in sorted(rows)]


def _stacked(rows: list[list[_Time]]) -> Iterator[tuple[_Time, _Time]]:
    """Each time with the one over it, whose column it joins."""
    over: dict[int, _Time] = {}
    for row in rows:
        for time in row:
            left, right = time.candidate.extent()
            upper = over.get(int((left + right) / 2 // _STEP))
            if upper and 2 < time.top - upper.top < _REACH * time.candidate.look.size:
                time.column = upper.column
                yield upper, time
            over.update(dict.fromkeys(range(int(left // _STEP), int(right // _STEP) + 1), time))


def _trip_numbers(row: list[_Time], *, mostly_bare: bool) -> list[_Time]:
    """Bare digits far from the times next to them. A connection is far too, but by a steady span."""
    bare = [time for time in row if _BARE.fullmatch(time.candidate.text)]
    steps = [time.step for time in bare if time.step is not None]
    if not steps or (mostly_bare and len(steps) < 3):
        return []
    usual = median(steps)
    is_steady = abs(usual) <= _CONNECTION and mean(abs(step - usual) <= _NEXT_STOP for step in steps) >= 0.6
    return [] if mostly_bare and is_steady else bare


def _is_remark(document: Document, candidate: Candidate, row_length: int) -> bool:
    """A time in a sentence, opening hours, or a fare under a currency."""
    block = candidate.block
    line = block.fragment_at(candidate.start).text
    if len(_PLAIN_WORD.findall(line)) > 2 or (row_length <= 4 and _RANGE.search(line)):
        return True
    over = document.layout.rows.between(block.top - 0.5 * _REACH * block.look.size, block.bottom)
    return "." in candidate.text and any(len(other.text) < 30 and _CURRENCY.search(other.text) for other in over)


def _distances(times: list[_Time]) -> Iterator[_Time]:
    """A column that has a 0.00, and goes on in leaps."""
    starts = {time.column for time in times if time.candidate.text == "0.00"}
    for number in starts:
        column = [time for time in times if time.column == number]
        if len(column) > 2 and mean(time.is_linked for time in column) < 0.5:
            yield from column
