"""Email addresses and telephone numbers."""

import re
from collections.abc import Sequence

from pagesight.tagging.dates import full_date_extents
from pagesight.tagging.reading import Column, Hints, Reading, column_of
from pagesight.tagging.span import Span, Tagger
from pagesight.tagging.text import LETTER, collapse, on_digits

_EMAIL = re.compile(
    r"(?<![\w.%+-])\w[\w.%+'-]{0,63}(?:@| ?[\[({](?i:at)[\])}] ?)"
    r"(?:[\w-]{1,63}(?:\.| ?[\[({](?i:dot)[\])}] ?)){1,8}[^\W\d_]{2,24}(?![\w@])"
)
_PHONE = re.compile(
    rf"(?<![{LETTER}0-9_+])"
    r"(?<![0-9][.,:/-])(?:\+ ?|\(\+?(?=[0-9]{1,5}\)))?[0-9]{1,15}"
    r"(?:(?:\)[ -]?| ?\((?=[0-9]{1,5}\))| ?[/–-] ?(?=[0-9]{2})|[ .])[0-9]{1,10}){0,7}"
    r"(?:(?<=[0-9]{3})-0)?"  # a switchboard
    r"(?P<extension>,? ?(?:ext\.?|x) ?[0-9]{1,5})?"
    rf"(?![{LETTER}0-9_%]|[.,:][0-9]| ?[$£€])"
)
_NORTH_AMERICAN = re.compile(r"(?:1[-. ])?[0-9]{3}[-.][0-9]{3}[-.][0-9]{4}")
_OTHER_FIGURES = re.compile(
    r"[0-9]+\.[0-9]+|[0-9]{1,4} ?[-–/] ?[0-9]{1,4}|[0-9]{1,3}(?:\.[0-9]{1,3}){3}|97[89][0-9-]{10,}"
)
_DIGITS_IN_A_NUMBER = range(7, 16)  # E.164 allows fifteen


def tag_emails(text: str) -> list[Span]:
    if "@" not in text and not re.search(r"(?i)at[\])}]", text):
        return []
    return [Span(*match.span(), 0.95 if "@" in match[0] else 0.8) for match in _EMAIL.finditer(text)]


def _phone_support(number: str) -> float:
    if sum(map(str.isdigit, number)) not in _DIGITS_IN_A_NUMBER:
        return 0
    if number.lstrip("(").startswith("+"):
        return 0.95
    if "(" in number or _NORTH_AMERICAN.fullmatch(number):
        return 0.85
    if _OTHER_FIGURES.fullmatch(number):
        return 0.4 if re.fullmatch("[0-9]{3}-[0-9]{4}", number) else 0
    if number.startswith("0"):
        return 0.5 if number.isdigit() else 0.8
    return 0.25 if number.isdigit() else 0.5


@on_digits
def tag_phones(text: str) -> list[Span]:
    spans = []
    for match in _PHONE.finditer(text) if len(text) >= _DIGITS_IN_A_NUMBER.start else ():
        number = match[0].removesuffix(match["extension"] or "")
        support = _phone_support(number)
        if support and (support > 0.8 or not full_date_extents(number)):
            spans.append(Span(*match.span(), support))
    return spans


def _read(texts: Sequence[str], tagger: Tagger, expected: str) -> Column:
    best = [max(tagger(text), key=lambda span: span.support, default=None) for text in texts]
    readings = [
        Reading(collapse(text[span.start : span.end])) if span else None for text, span in zip(texts, best, strict=True)
    ]
    return column_of(texts, readings, expected)


def read_emails(texts: Sequence[str], _: Hints) -> Column:
    return _read(texts, tag_emails, "an email address")


def read_phones(texts: Sequence[str], _: Hints) -> Column:
    return _read(texts, tag_phones, "a telephone number")
