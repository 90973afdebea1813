"""Dates that an entry prints only in part, or in pieces."""

import re
from collections.abc import Iterator
from datetime import date

from pagesight.extraction.candidates.seeker import Seeker
from pagesight.layout.structure.passages import Passage
from pagesight.tagging.dates import Day, PrintedDate, common_languages, scan_dates
from pagesight.tagging.ranges import joins_range
from pagesight.tagging.text import plain

SHORT_PIECE, _MOST_PIECES = 14, 5  # characters; parts
_DAY = re.compile(r"(?<![\w:.,/-])(?:0?[1-9]|[12]\d|3[01])(?:\.|st|nd|rd|th)?(?![\w:.,/-])")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_RANGE_REACH = 40  # characters


def dates_in_pieces(seeker: Seeker, passage: Passage) -> Iterator[tuple[int, int, float, str, str]]:
    """A calendar's leaf, whose marks stand in boxes of their own, and a day under the heading of its month."""
    text, parts = passage.text, passage.parts[: passage.own_parts]

    def read(low: int, high: int, stated: str, way: str) -> Iterator[tuple[int, int, float, str, str]]:
        for span in seeker.tag(stated)[:1]:
            if span.start == 0 and span.end >= len(stated) - 1:
                yield low, high, span.support, stated, way

    for at, first in enumerate(parts):
        for last in parts[at + 1 : at + _MOST_PIECES] if text[first.low].isdigit() and not first.cell.lane else ():
            if max(first.high - first.low, last.high - last.low) > 4:
                break
            yield from read(first.low, last.high, text[first.low : last.high].replace(" ", ""), "closed up")
    for heading in passage.parts[passage.own_parts :]:
        month = text[heading.low : heading.high]
        if len(month) < 2 * SHORT_PIECE and not _DAY.search(_YEAR.sub("", month)) and not month.isdigit():
            for part in (part for part in parts[:_MOST_PIECES] if part.high - part.low <= SHORT_PIECE):
                for day in _DAY.finditer(text, part.low, part.high):
                    yield from read(*day.span(), f"{day[0]} {month}", "under its month")


def with_year(passage: Passage, low: int, high: int) -> str:
    """A day and month in full, where the end of their range or the heading of their month has the year."""
    days = {day for day in _days(passage.text[low:high]) if day.day and day.month and not day.year and day.exists}
    whole = {each for day in days for each in _by_range(passage.text, high, day)} or {
        day._replace(year=month.year)
        for part in (passage.parts[passage.own_parts :] if days else ())
        for month in _days(part.stretch.text[:_RANGE_REACH])
        for day in days
        if month.year and month.month == day.month and not month.day
    }
    year, month, day = whole.pop() if len(whole) == 1 else Day(None, None, None)
    return date(year, month, day).isoformat() if year and month and day and Day(year, month, day).exists else ""


def _days(text: str) -> set[Day]:
    return {day for found in scan_dates(plain(text)) for day in _usual(found)}


def _usual(found: PrintedDate) -> set[Day]:
    """In a few languages, "Mar" is not March."""
    common = {day for language, day in found.options.items() if language in common_languages()}
    return common or set(found.options.values())


def _by_range(text: str, high: int, first: Day) -> Iterator[Day]:
    """Only where the months are named, as figures may stand in either order."""
    for found in scan_dates(plain(text[high : high + _RANGE_REACH]))[:1]:
        if found.named and joins_range(text, high, high + found.start):
            for last in (day for day in _usual(found) if day.complete):
                yield first._replace(year=(last.year or 0) - (last[1:] < first[1:]))
