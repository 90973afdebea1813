"""Metadata as one more tagger. It never gives a value of its own: it vouches for text that the page shows."""

import re
from collections.abc import Hashable, Iterator
from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple

from pagesight.extraction.candidates.seeker import Candidate, Completed, Seeker
from pagesight.extraction.single.option import Option
from pagesight.extraction.single.subject import Subject
from pagesight.layout import Block
from pagesight.schema import read_column
from pagesight.tagging.dates import Day, scan_dates
from pagesight.tagging.metadata import Statement, Wording, folded
from pagesight.tagging.text import plain

_NUMERIC_TYPES = ("money", "number", "integer")
_DATE_TYPES = ("date", "datetime")
_PLAIN_NUMBER = re.compile(r"\d{1,15}(?:\.\d{1,2}0*)?")
_LIST_SEPARATOR = re.compile(r"\s*[,;|/&]\s*|\s+(?:and|und|et)\s+")
_LONGEST_LINE = 250  # characters; a name in a longer block is mentioned, not credited
_OTHER_ZONE = 0.8  # a moment is stated in UTC and printed in local time
_UNPRINTED = 0.5  # the support of "yesterday", or of a time of day, as a date


def value_of(subject: Subject, seeker: Seeker, text: str) -> Hashable:
    if seeker.field.type not in (*_NUMERIC_TYPES, *_DATE_TYPES):
        return folded(text)
    document = subject.document
    reading = read_column(seeker.field, document.schema, [text], document.layout.language).readings[0]
    return reading.value if reading else None


def confirm(subject: Subject, seeker: Seeker, options: list[Option]) -> list[Option]:
    """The options with what metadata says of them, and further ones that the field's own tagger missed."""
    statements = subject.stated(seeker)
    if seeker.field.type in _DATE_TYPES:
        return _confirm_dates(subject, seeker, options, statements)
    if seeker.field.type in _NUMERIC_TYPES:
        _confirm_numbers(subject, seeker, options, statements)
        return options
    is_title = seeker.field.type in ("title", "heading", "paragraph") or subject.is_headline(seeker)
    wordings = [(Wording(text), trust) for text, trust in (statements if is_title else _names(seeker, statements))]
    if not is_title and not seeker.constrained and not seeker.is_token:
        known = {(o.candidate.block, o.candidate.start, o.candidate.end) for o in options}
        found = {(c.block, c.start, c.end): c for wording, _ in wordings for c in _printed(subject, wording)}
        options = options + [Option(c, folded(c.text)) for place, c in found.items() if place not in known]
    for option in options if wordings else ():
        candidate = option.candidate
        texts = [candidate.block.text[start:end] for start, end, _ in candidate.items] or [candidate.text]
        likeness = max(trust * wording.likeness(text) for wording, trust in wordings for text in texts)
        option.confirmed = likeness**2
    return options


def _names(seeker: Seeker, statements: list[Statement]) -> Iterator[Statement]:
    """A stated name may come with a label, a job title or further names."""
    for text, trust in statements:
        if seeker.field.type != "person":
            yield Statement(text, trust)
        elif "://" not in text:
            names = [text[span.start : span.end] for span in seeker.tag(text) if span.support >= 0.5]
            yield from (Statement(name, trust) for name in names or _LIST_SEPARATOR.split(text))


def _printed(subject: Subject, wording: Wording) -> Iterator[Candidate]:
    for block in subject.blocks:
        for start, end, _ in wording.find(block.text) if len(block.text) <= _LONGEST_LINE else ():
            yield Candidate(block, start, end, 0.2, block.run_at(start).look)


def _confirm_numbers(subject: Subject, seeker: Seeker, options: list[Option], statements: list[Statement]) -> None:
    stated: dict[Decimal, float] = {}
    for text, trust in statements:
        value = text if _PLAIN_NUMBER.fullmatch(text) else value_of(subject, seeker, text)
        if value is not None:
            stated[Decimal(str(value))] = max(trust, stated.get(Decimal(str(value)), 0))
    for option in options:
        option.confirmed = stated.get(Decimal(str(option.value)), 0.0)


def _confirm_dates(
    subject: Subject, seeker: Seeker, options: list[Option], statements: list[Statement]
) -> list[Option]:
    if subject.statements is None:
        return options
    stated = [(day, trust) for text, trust in statements if (day := _day(text))]
    moments = dict(_time_elements(subject))
    options = options + list(_unprinted_dates(moments, options, statements, subject))
    for option in options:
        printed = _readings(option.candidate.text)
        own = moments.get(option.candidate.block)
        for day, trust in [*stated, *([(own.day, 0.0)] if own else [])]:
            if any(_agrees(reading, day) for reading in printed):
                option.confirmed = max(option.confirmed, trust)
                if option.value != day and not isinstance(option.value, datetime):
                    option.candidate, option.value = Completed.of(option.candidate, day.isoformat()), day
            elif isinstance(option.value, date) and abs(option.value.toordinal() - day.toordinal()) == 1:
                option.confirmed = max(option.confirmed, _OTHER_ZONE * trust)
    return options


class _Moment(NamedTuple):
    day: date
    start: int
    end: int


def _time_elements(subject: Subject) -> Iterator[tuple[Block, _Moment]]:
    """Text that its own element spells out for machines, as `<time datetime>` does."""
    boxes = subject.document.layout.page.boxes
    for block in subject.blocks:
        found = []
        for start, fragment in zip(block.starts, block.fragments, strict=True):
            parent = boxes[boxes[fragment.box].parent]
            attributes = dict((*boxes[parent.parent].attributes, *parent.attributes))
            if day := _day(attributes.get("datetime") or attributes.get("content", "")):
                found.append(_Moment(day, start, start + len(fragment.text)))
        if found:
            yield block, found[0]._replace(end=max(each.end for each in found if each.day == found[0].day))


def _unprinted_dates(
    moments: dict[Block, _Moment], options: list[Option], statements: list[Statement], subject: Subject
) -> Iterator[Option]:
    """Such as "2 hours ago" in a `<time>`, or "today, 14:30" where a stated moment has that time of day."""
    dated = {option.candidate.block for option in options if option.candidate.support >= _UNPRINTED}
    moments = dict(moments)
    for text, _ in statements:
        if (clock := re.search(r"[T ]0?(\d\d?):(\d\d)", text)) and (day := _day(text)):
            pattern = re.compile(rf"(?<![\d:.])0?{clock[1]}[:.h]{clock[2]}(?!\d)")
            for block in subject.blocks:
                if len(block.text) <= _LONGEST_LINE and (match := pattern.search(block.text)):
                    moments.setdefault(block, _Moment(day, *match.span()))
    for block, (day, start, end) in moments.items():
        if block not in dated:
            yield Option(Completed(block, start, end, _UNPRINTED, block.run_at(start).look, stated=str(day)), day)


def _readings(text: str) -> list[Day]:
    return [day for found in scan_dates(plain(text)) for day in found.options.values()]


def _day(text: str) -> date | None:
    """The date in a stated text, if it is whole and can be read in only one way."""
    days = {day for day in _readings(text[:60]) if day.complete}
    if len(days) != 1:
        return None
    year, month, day = days.pop()
    return date(year or 1, month or 1, day or 1)


def _agrees(printed: Day, day: date) -> bool:
    return (printed.month, printed.day) == (day.month, day.day) and printed.year in (None, day.year)
