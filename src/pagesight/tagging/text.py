"""Evening out what differs between texts without changing their meaning."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import wraps

from pagesight.tagging.span import Span, Tagger

# Letters of scripts that put spaces around numbers. A digit that touches one of them is part of a word.
LETTER = "A-Za-zÀ-ÖØ-öø-ɏͰ-ϿЀ-ԯḀ-ỿ"

# The zero of each script that prints digits of its own.
_ZEROS = "٠۰߀०০੦૦୦௦౦೦൦๐໐༠၀០᠐᱐０"
_PLAIN = str.maketrans(
    {chr(ord(zero) + digit): str(digit) for zero in _ZEROS for digit in range(10)}
    | dict.fromkeys("\t\n\r\xa0\u2002\u2003\u2007\u2008\u2009\u200a\u202f\u3000", " ")
    | dict.fromkeys("−‐‑‒－", "-")
    | dict.fromkeys("’ʼ´", "'")
    | dict(zip("٫٬،٪，．：∶／％＋（）＄￥￡￦～", ".,,%,.::/%+()$¥£₩~", strict=True))
)
# Soft hyphens, zero-width characters and direction marks.
_INVISIBLE = re.compile("[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_DIGIT = re.compile(r"[\d¼-¾⅐-⅞]")


def plain(text: str) -> str:
    """`text` with ASCII digits and punctuation, one kind of space, and no invisible marks."""
    if text.isascii() and text.isprintable():
        return text
    return _INVISIBLE.sub("", text.translate(_PLAIN))


def collapse(text: str) -> str:
    return " ".join(text.split())


def unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def on_plain_text(tagger: Tagger) -> Tagger:
    """Let `tagger` see plain text, and place its spans in the text as it was printed."""

    @wraps(tagger)
    def tag(text: str) -> Sequence[Span]:
        seen = plain(text)
        spans = tagger(seen)
        if not spans or len(seen) == len(text):
            return spans
        kept = [index for index, character in enumerate(text) if not _INVISIBLE.match(character)]
        return [Span(kept[start], kept[end - 1] + 1, support) for start, end, support in spans]

    return tag


def on_digits(tagger: Callable[[str], Sequence[Span]]) -> Tagger:
    """As `on_plain_text`, for a tagger that finds nothing without a digit. Most texts have none."""
    on_plain, has_digit = on_plain_text(tagger), _DIGIT.search

    @wraps(tagger)
    def tag(text: str) -> Sequence[Span]:
        return on_plain(text) if has_digit(text) else ()

    return tag
