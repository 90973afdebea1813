"""Ranges of pages, and of other whole numbers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pagesight.tagging.reading import Column, Hints, Reading, clearest, column_of
from pagesight.tagging.span import Span
from pagesight.tagging.text import LETTER, on_plain_text

_LABEL = r"(?i:(?:pp?|pgs?|págs?|pag|ss?|str|стр|сс?)\. ?|(?:pp|pages?|seiten?|páginas?|pagine):? )"
_DASH = r" ?(?:-{1,3}|[–—―~]) ?"
_ROMAN = "[ivxlc]{1,8}|[IVXLC]{1,8}"
_RANGE = re.compile(
    rf"(?<![{LETTER}0-9])(?<![0-9][-–.,:/])(?<![{LETTER}]-)(?P<label>{_LABEL})?(?:"
    # Some journals number each article apart: 12:1-12:16, e101-e109, S3-S9.
    rf"(?P<first>(?P<series>[0-9]{{1,3}}:|[eSA-E])?[0-9]{{1,6}})"
    rf"(?:(?:{_DASH}|(?(label) to |(?!)))(?P<last>(?(series)(?P=series))[0-9]{{1,6}}))?"
    rf"|(?P<roman_first>{_ROMAN})(?:{_DASH}(?P<roman_last>{_ROMAN}))?"
    rf")(?![{LETTER}0-9]|[-–.,:/][0-9]| ?%)"
)
_WORTH_A_LOOK = re.compile(r"[0-9]|[ivxlcIVXLC] ?[-–—―~]|[pPS]\. ?[ivxlc]|^[ivx]+$")
_WELL_FORMED_ROMAN = re.compile("c{0,3}(?:xc|xl|l?x{0,3})(?:ix|iv|v?i{0,3})")
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_YEARS = range(1900, 2100)


class _Range(NamedTuple):
    start: int
    end: int
    support: float
    reading: Reading


_UNTIL = re.compile(r"\s?(?:[-–—~〜～]|to|till|until|bis|tot|au|à|al?|до)\s?")


def _number(page: str) -> int | None:
    if digits := re.search("[0-9]+$", page):
        return int(digits[0])
    if not _WELL_FORMED_ROMAN.fullmatch(page.lower()):
        return None
    values = [_ROMAN_DIGITS[digit] for digit in page.lower()]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))


def _support(match: re.Match[str], first: int, last: int | None) -> float:
    if match["label"]:
        return 0.95 if last is None or first <= last else 0.7  # pp. 123-9
    if last is None:
        if match["roman_first"]:
            return 0.2 if match[0] == match.string and match[0].islower() else 0
        return 0 if match["series"] else 0.1 if first in _YEARS else 0.3
    if first > last or (first in _YEARS and last in _YEARS):
        return 0.15
    if match["series"] and len(match["first"].partition(":")[2]) == 2:
        return 0.3  # 9:00-9:30
    return 0.85 if match["roman_first"] else 0.9


def _scan(text: str) -> Iterator[_Range]:
    for match in _RANGE.finditer(text):
        printed = [page for page in match.group("first", "last", "roman_first", "roman_last") if page]
        numbers = [number for page in printed if (number := _number(page)) is not None]
        if len(numbers) < len(printed):
            continue
        if support := _support(match, numbers[0], numbers[1] if len(numbers) > 1 else None):
            first, last = numbers[0], numbers[-1]
            if len(str(last)) < len(str(first)):  # 123-9 ends at 129
                last = max(last, int(str(first)[: -len(str(last))] + str(last)))
            yield _Range(*match.span(), support, Reading("-".join(printed), {"first": first, "last": last}))


@on_plain_text
def tag_ranges(text: str) -> list[Span]:
    return [Span(*found[:3]) for found in _scan(text)] if _WORTH_A_LOOK.search(text) else []


def joins_range(text: str, end: int, start: int) -> bool:
    """Whether only a dash, or a word for one, stands between two values."""
    return end <= start and bool(_UNTIL.fullmatch(text, end, start))


def closes_range(text: str, start: int) -> bool:
    """Whether the value at `start` follows another and a dash."""
    return start > 1 and text[start - 1] in "-–" and text[start - 2].isdigit()


def read_ranges(texts: Sequence[str], _: Hints) -> Column:
    ranges, ties = clearest(texts, _scan, "ambiguous-number")
    return column_of(texts, [found.reading if found else None for found in ranges], "a range", ties)
