"""What a text is like, wherever it stands."""

import re
from functools import lru_cache
from math import log1p
from typing import NamedTuple

from pagesight.extraction.matching.meaning import concepts_in, shapes_of
from pagesight.tagging.numerals import NUMERAL, numeral_of
from pagesight.tagging.text import plain

_SEPARATOR = re.compile(r"\s[|·•/–—-]\s|[|·•\t]")
_SENTENCES = re.compile(r"[^\W\d_A-Z]{3}[.!?]\s+[^\W\d_a-z]|。.")
_CURRENCY = re.compile(r"[$£¥₠-₿]|\b(?:EUR|USD|GBP|CHF|Kč|kr|zł|руб|грн)")
_NUMBERED = re.compile(r"\d{1,2}[.)]?\s")
_LABEL = re.compile(r"[^\W\d]+(?: [^\W\d]+)?\s?[:：]")
_NUMERAL = re.compile(NUMERAL)
_STOCK_PHRASE, _SHAPED = 4, 120  # words; characters


class Wording(NamedTuple):
    length: float
    words: float
    is_one_word: float
    is_long: float
    digits: float
    has_letters: float
    starts_upper: float
    starts_lower: float
    starts_with_digit: float
    ends_with_digit: float
    capitals: float
    capitalised_words: float
    ends_a_sentence: float
    has_sentences: float
    is_cut_short: float
    has_separator: float
    has_colon: float
    commas: float
    has_brackets: float
    is_unbalanced: float
    has_currency: float
    is_action: float
    is_badge: float
    is_missing: float
    has_shape: float
    is_code: float
    is_numbered: float
    opens_with_label: float
    ends_in_brackets: float
    opens_with_bracket: float


@lru_cache(maxsize=20_000)
def wording_of(text: str) -> Wording:
    words, length = text.split(), len(text)
    opening = text[:_SHAPED]
    letters = sum(map(str.isalpha, opening))
    concepts = concepts_in(text) if len(words) <= _STOCK_PHRASE and length < _SHAPED else frozenset()
    return Wording(
        length=log1p(length) / 4,
        words=log1p(len(words)) / 3,
        is_one_word=len(words) == 1,
        is_long=length > _SHAPED,
        digits=sum(map(str.isdigit, opening)) / len(opening),
        has_letters=letters > 0,
        starts_upper=text[0].isupper(),
        starts_lower=text[0].islower(),
        starts_with_digit=text[0].isdigit(),
        ends_with_digit=text[-1].isdigit(),
        capitals=sum(map(str.isupper, opening)) / max(letters, 1),
        capitalised_words=sum(word[0].isupper() for word in words) / len(words),
        ends_a_sentence=text[-1] in ".!?。",
        has_sentences=bool(_SENTENCES.search(text)),
        is_cut_short=text.endswith(("...", "…")),
        has_separator=bool(_SEPARATOR.search(text)),
        has_colon=": " in text or "：" in text,
        commas=min(text.count(", "), 3) / 3,
        has_brackets="(" in text or "[" in text,
        is_unbalanced=sum(map(text.count, "([（【")) != sum(map(text.count, ")]）】"))
        or sum(map(text.count, '"“”„«»')) % 2,
        has_currency=bool(_CURRENCY.search(text)),
        is_action="action" in concepts,
        is_badge="badge" in concepts,
        is_missing="missing" in concepts,
        has_shape=length < _SHAPED and bool(shapes_of(text)),
        is_code=len(words) == 1 and any(map(str.isdigit, opening)),
        is_numbered=bool(_NUMBERED.match(text)),
        opens_with_label=bool(_LABEL.match(text)),
        ends_in_brackets=text[-1] in ")]）】",
        opens_with_bracket=text[0] in "([（【",
    )


@lru_cache(maxsize=20_000)
def number_in(text: str) -> float | None:
    """Roughly, as a column's convention is not yet known: three digits after a mark are thousands."""
    match = _NUMERAL.search(plain(text))
    numeral = numeral_of(match[0]) if match else None
    return float(max(numeral.values)) if numeral and numeral.values else None
