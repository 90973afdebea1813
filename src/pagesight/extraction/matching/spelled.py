"""Dates, times and phone numbers that no field asks for. They end a text, and their digits are seldom a value."""

import re
from functools import lru_cache

from pagesight.layout.structure.passages import Passage
from pagesight.tagging.dates import tag_dates
from pagesight.tagging.span import Span
from pagesight.tagging.times import tag_times

_PHONE = re.compile(r"\+?\(?\d{2,4}\)?[ ./-]\d{2,4}[ ./-]\d{2,4}(?:[ .-]\d{2,4})*")
_DIGIT = re.compile(r"\d")
_LONGEST = 240  # characters of a part that are searched
_SURE = 0.7


def spelled_in(passage: Passage) -> list[Span]:
    return [
        Span(part.low + start, part.low + end, support)
        for part in passage.parts
        for start, end, support in spelled_values(passage.text[part.low : min(part.high, part.low + _LONGEST)])
    ]


@lru_cache(maxsize=20_000)
def spelled_values(text: str) -> tuple[Span, ...]:
    if text.isdigit() or not _DIGIT.search(text):
        return ()
    phones = (Span(*match.span()) for match in _PHONE.finditer(text))
    return tuple(span for span in (*tag_dates(text), *tag_times(text), *phones) if span.support >= _SURE)
