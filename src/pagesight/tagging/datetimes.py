"""A date together with a time of day."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta, timezone
from typing import NamedTuple

from pagesight.tagging.date_columns import settle_dates, value_of
from pagesight.tagging.dates import Day, PrintedDate, scan_dates
from pagesight.tagging.reading import Column, Hints, Reading, clearest, column_of
from pagesight.tagging.span import Span
from pagesight.tagging.text import on_digits
from pagesight.tagging.times import Clock, parts_of, scan_times

# Punctuation and a short word or two, such as ", at " or " a las ".
_JOINT = re.compile(r"[ .,|·•@/–—-]{0,4}(?:[^\W\d]{1,6}[.:]? ){0,2}")
_ZONE = re.compile(
    r"(?:Z\b| ?\(?(?:UTC|GMT)(?![-+])\)?"
    r"|(?P<name> ?(?:UTC|GMT)| (?=[-+][0-9]{4}\b)|)"
    r"(?P<sign>[-+])(?P<hours>[01]?[0-9])(?::?(?P<minutes>[0-5][0-9]))?(?![0-9:]))"
)
_REACH = 48
_DATE_ALONE = 0.3
_LEAST_LIMIT = 0.2  # the support of a date at which the search for the time of the one before ends


class _Moment(NamedTuple):
    start: int
    end: int
    support: float
    date: PrintedDate
    clock: Clock | None = None
    zone: timezone | None = None


def _scan(text: str) -> Iterator[_Moment]:
    dates = [found for found in scan_dates(text) if next(iter(found.options.values())).day]
    free = 0
    # Digits such as 22.05 are a time if a date comes before them.
    limits = [*(found.start for found in dates if found.support >= _LEAST_LIMIT), len(text)]
    for found in dates:
        if found.start < free:
            continue
        limit = limits[bisect_right(limits, found.start)]
        moment = _with_time_after(text, found, limit) or _with_time_before(text, found, free)
        moment = moment or _Moment(found.start, found.end, min(found.support, _DATE_ALONE), found)
        free = moment.end
        yield moment


def _with_time_after(text: str, found: PrintedDate, limit: int) -> _Moment | None:
    iso = text[found.end : found.end + 1] == "T"
    offset = found.end + iso
    rest = text[offset : min(offset + _REACH, limit)]
    clock = next(scan_times(rest.replace("Z", " ")), None)
    if not clock or clock.support < 0.5 or not _JOINT.fullmatch(rest, 0, clock.start):
        return None
    zone, end = _zone_at(rest, clock, iso=iso)
    return _Moment(found.start, offset + end, max(found.support, clock.support), found, clock, zone)


def _with_time_before(text: str, found: PrintedDate, free: int) -> _Moment | None:
    offset = max(free, found.start - _REACH)
    lead = text[offset : found.start]
    clocks = list(scan_times(lead))
    if not clocks or clocks[-1].support < 0.5:
        return None
    clock = clocks[-1]
    zone, end = _zone_at(lead, clock, iso=False)
    if not _JOINT.fullmatch(lead, end):
        return None
    return _Moment(offset + clock.start, found.end, max(found.support, clock.support), found, clock, zone)


def _zone_at(text: str, clock: Clock, *, iso: bool) -> tuple[timezone | None, int]:
    match = _ZONE.match(text, clock.end)
    has_seconds = text.count(":", clock.start, clock.end) == 2
    if not match or (match["sign"] == "-" and not (iso or has_seconds or match["name"])):  # 10:00-12:00 is a period
        return None, clock.end
    shift = timedelta(hours=int(match["hours"] or 0), minutes=int(match["minutes"] or 0))
    return timezone(-shift if match["sign"] == "-" else shift), match.end()


@on_digits
def tag_datetimes(text: str) -> list[Span]:
    return [Span(*moment[:3]) for moment in _scan(text)]


def _reading(moment: _Moment, day: Day) -> Reading:
    """What was not printed is left out, and never filled in."""
    value = value_of(day)
    if not moment.clock:
        return Reading(value, day._asdict() | dict.fromkeys(("hour", "minute", "second")))
    time = moment.clock.time().replace(tzinfo=moment.zone)
    if not isinstance(value, date):
        return Reading(f"{value}T{time.isoformat()}", day._asdict() | parts_of(time))
    whole = datetime.combine(value, time) + timedelta(days=moment.clock.hour // 24)
    return Reading(whole, Day(whole.year, whole.month, whole.day)._asdict() | parts_of(time))


def read_datetimes(texts: Sequence[str], hints: Hints) -> Column:
    moments, ties = clearest(texts, _scan, "ambiguous-date")
    days, doubts = settle_dates(texts, [moment.date if moment else None for moment in moments], hints)
    readings = [_reading(moment, day) if moment and day else None for moment, day in zip(moments, days, strict=True)]
    return column_of(texts, readings, "a date and time", ties + doubts)
