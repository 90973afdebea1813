"""The day of each transaction: printed once for several, and without the year that the statement's period has."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import Reading
from pagesight.extraction.candidates.seeker import Candidate, Completed, Seeker
from pagesight.extraction.outcome import Match
from pagesight.layout import Block
from pagesight.layout.layout import read_blocks
from pagesight.layout.nesting import NO_FLOW
from pagesight.layout.rows import level
from pagesight.model import Notice
from pagesight.schema import read_column

_UNTIL = re.compile(
    r"(?i)[\s,.]*(?:[-–—~～]|to|through|thru|until|bis(?: zum)?|au|al?|até|t/m|tot|till?|do|по|至|から)\s*"
)
_LATE, _NEAR = timedelta(10), timedelta(45)  # a transaction before its period; a date that speaks for a year
_BACK = timedelta(240)
_MONTH = re.compile(r"\d{4}-\d\d")
_CREDIBLE, _MOST_VOTERS = 0.25, 50


class _Mention(NamedTuple):
    text: str
    ends_period: bool  # which the one before it starts


def once_a_day(document: Document, rows: Sequence[Match], seeker: Seeker, amount: str) -> None:
    """A row with no date on its lines has the last one over it, never the nearest."""
    name = seeker.name
    dated = [row for row in rows if name in row.values]
    lines = {row: [value.block for other, own in row.values.items() if other != name for value in own] for row in dated}
    level_rows = {row for row in dated if any(level(row.values[name][0].block, block) for block in lines[row])}
    strays = [row for row in dated if row not in level_rows]
    own = [row.values[name][0] for row in dated if row in level_rows]
    if not strays or not own:
        return
    left, right = own[0].extent()
    found = {each.block: each for each in own}
    for block in (other for row in strays for other in document.layout.rows.beside(row.values[amount][0].block)):
        for each in document.candidates(seeker, block, Reading.BLOCK)[:1]:
            if each.start == 0 and each.extent()[0] < right and left < each.extent()[1]:
                found.setdefault(block, each)
    column = sorted(found.values(), key=lambda each: each.block.top)
    for row in strays:
        figure, given = row.values[amount][0].block, row.values[name][0].block
        at = bisect_left(column, (figure.top + figure.bottom) / 2, key=lambda each: each.block.top)
        if (
            at
            and not _spans(document, given, figure)
            and (given.top > figure.top or column[at - 1].block.top > given.top)
        ):
            row.values[name] = [column[at - 1]]


def _spans(document: Document, day: Block, figure: Block) -> bool:
    """Whether the date is in a merged cell that reaches over the figure's row."""
    cell = document.layout.page.boxes[day.unit].rect if day.unit != NO_FLOW else None
    return cell is not None and cell.right <= figure.left and cell.y <= figure.top < cell.bottom


def with_years(document: Document, rows: Sequence[Match], seeker: Seeker) -> Iterator[Notice]:
    dated = [row for row in rows if seeker.name in row.values]
    printed: list[Candidate] = [row.values[seeker.name][0] for row in dated]
    texts = [each.text for each in printed]
    own, is_clear = _read(document, seeker, texts)
    if is_clear and all(isinstance(each, date) for each in own):
        return
    mentions = list(_mentions(document, seeker, {each.block for each in printed}))
    texts += [each.text for each in mentions]
    values, is_clear = _read(document, seeker, texts)
    # Where the figures allow both orders, the right one puts the rows within the period.
    orders = [values] if is_clear else [_read(document, seeker, texts, each)[0] for each in ("en-US", "en-GB")]
    readings = sorted(
        (_completed(each[: len(dated)], each[len(dated) :], mentions) for each in orders), key=lambda each: -each[1]
    )
    days, fit = readings[0]
    if len(readings) > 1 and readings[1][1] == fit and readings[1][0] != days:
        days, _ = _completed(values[: len(dated)], values[len(dated) :], mentions)
        message = f"{seeker.name}: day and month may stand in either order; set `locale` in the schema to settle it"
        yield Notice("ambiguous-date", message, field=seeker.name)
    for row, value, day in zip(dated, printed, days, strict=True):
        if day:
            row.values[seeker.name] = [Completed.of(value, day.isoformat())]
    if None in days:
        message = f"{seeker.name}: nothing on the page settles the year, so dates are written without one"
        yield Notice("ambiguous-date", message, field=seeker.name)


def _read(document: Document, seeker: Seeker, texts: Sequence[str], locale: str = "") -> tuple[list[object], bool]:
    schema = replace(document.schema, locale=locale) if locale else document.schema
    column = read_column(seeker.field, schema, texts, document.layout.language)
    is_clear = all(problem.code != "ambiguous-date" for problem in column.problems)
    return [reading.value if reading else None for reading in column.readings], is_clear


def _mentions(document: Document, seeker: Seeker, taken: set[Block]) -> Iterator[_Mention]:
    """The page's other dates. The period may stand in the running header."""
    layout = document.layout
    places = {(block.left, block.top) for block in taken}
    blocks = read_blocks(layout.page, layout.nesting) if len(layout.page.sheets) > 1 else layout.blocks
    for text in (block.text for block in blocks if (block.left, block.top) not in places):
        end = None
        for span in (span for span in seeker.tag(text) if span.support >= _CREDIBLE):
            joins = end is not None and bool(_UNTIL.fullmatch(text, end, span.start))
            yield _Mention(text[span.start : span.end], joins)
            end = span.end


def _completed(
    own: Sequence[object], others: Sequence[object], mentions: Sequence[_Mention]
) -> tuple[list[date | None], int]:
    """The dates, and how many of them lie within the period."""
    periods = [
        (start, end)
        for (first, end), mention in zip(pairwise(others), mentions[1:], strict=True)
        if mention.ends_period and isinstance(end, date)
        if (start := _nearest(first, end - timedelta(183), end - timedelta(182))) and start <= end
    ]
    best: tuple[list[date | None], int] = ([each if isinstance(each, date) else None for each in own], 0)
    for start, end in periods:
        days = [_nearest(each, start, end) for each in own]
        fit = sum(bool(day and start - _LATE <= day <= end + _LATE) for day in days)
        if fit > best[1] and (end - start).days <= 366:
            best = days, fit
    return best if 2 * best[1] > len(own) else (_by_votes(own, others), best[1])


def _by_votes(own: Sequence[object], others: Sequence[object]) -> list[date | None]:
    """With no period, each full date that is near the transactions speaks for a year."""
    votes: Counter[tuple[date | None, ...]] = Counter()
    for value, count in Counter((*own, *others)).most_common(_MOST_VOTERS):
        each = date.fromisoformat(f"{value}-15") if _MONTH.fullmatch(str(value)) else value
        if isinstance(each, date):
            # A statement is dated after its transactions.
            days = tuple(_nearest(day, each - _BACK, each) for day in own)
            votes[days] += count * any(day and abs(day - each) <= _NEAR for day in days)
    (days, most), (_, second) = [*votes.most_common(2), ((), 0), ((), 0)][:2]
    return list(days) if most > second else [each if isinstance(each, date) else None for each in own]


@lru_cache(maxsize=4096)
def _nearest(value: object, start: date, end: date) -> date | None:
    """A day and month in the year that puts them nearest to a period."""
    if not isinstance(value, str) or not value.startswith("--"):
        return value if isinstance(value, date) else None
    days = []
    for year in range(start.year - 1, end.year + 2):
        with suppress(ValueError):
            days.append(date.fromisoformat(f"{year:04}{value[1:]}"))
    return min(days, key=lambda day: max(start - day, day - end, timedelta(0)), default=None)
