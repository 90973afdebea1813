"""What one word says about whether it is part of a person's name."""

import re
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from pagesight.tagging.names import cues
from pagesight.tagging.names.lexicon import fold, lexicon

_IDEOGRAPHS = re.compile(r"[\u3005\u3041-\u30ff\u3400-\u9fff\uac00-\ud7a3\U00020000-\U0002ffff·]+")
_LETTERS = re.compile(
    r"(?:[^\W\d_]|[\u0300-\u036f\u0591-\u0dff\u0e00-\u0eff\u200c\u200d\u00ad'’‘`´¨ʻ\x80-\x9f\ufffd.\-‐‑])+"
)
_INITIALS = re.compile(r"[^\W\d_](?:(?:\.-?|-)[^\W\d_])*\.?")
_PARTS = re.compile(r"[-‐‑.]|^(?:[odl]|al|el)'")
_INNER_CAPITAL = re.compile(r"(?:Ma?c|D[aeiu]|L[aeo]|Van|Fitz|Al|El|Abd[eu]l)[A-Z][a-z]+")


class Kind(IntEnum):
    INITIAL = auto()
    PARTICLE = auto()
    NAME = auto()  # listed as a name and as nothing else
    EITHER = auto()  # a name and a word: "Mark", "Brown"
    UNKNOWN = auto()
    PLAIN = auto()  # a word in its base form, as surnames often are
    DERIVED = auto()  # a word that hardly is a name: "Taming", "Divergences"
    FUNCTION = auto()
    ACRONYM = auto()  # up to three capitals: initials, a code or an organisation
    ORGANIZATION = auto()
    IDEOGRAPHS = auto()
    CODE = auto()  # with digits or symbols


class Word(NamedTuple):
    text: str
    key: str  # folded, without a final dot
    kind: Kind
    lower: bool
    given: bool  # listed as a given name
    listed: bool  # as a name of either kind


@lru_cache(maxsize=1 << 15)
def read_word(text: str) -> Word:
    key = fold(text).strip('."“”()')
    given = key.partition("-")[0] in lexicon().given_names
    return Word(text, key, _kind(text.strip('"“”()'), key), text.islower(), given, given or is_listed_name(key))


def is_place(key: str) -> bool:
    return key in lexicon().localities or is_country(key)


def is_country(key: str) -> bool:
    return key in lexicon().countries or key in cues.COUNTRY_ALIASES


def is_listed_name(key: str) -> bool:
    return key in lexicon().given_names or key in lexicon().surnames


def _kind(text: str, key: str) -> Kind:
    if key in cues.ORGANIZATION_WORDS or cues.ORGANIZATION_SHAPE.search(key):
        return Kind.ACRONYM if len(key) == 2 and text.isupper() else Kind.ORGANIZATION
    if _IDEOGRAPHS.fullmatch(text):
        return Kind.IDEOGRAPHS
    if not _LETTERS.fullmatch(text):
        return Kind.CODE
    if not text.islower() and (_INITIALS.fullmatch(text) or (text.endswith(".") and key in cues.ABBREVIATED_NAMES)):
        return Kind.INITIAL
    if key in cues.PARTICLES or key in cues.GENERATIONS:
        return Kind.PARTICLE
    if key in cues.FUNCTION_WORDS:
        if text.islower() or key == "the" or not is_listed_name(key):
            return Kind.FUNCTION
        return Kind.EITHER if len(key) == 2 else Kind.PLAIN
    kind = _compound_kind(key)
    if kind is not Kind.NAME and len(key) <= 3 and text.isupper():
        return Kind.EITHER if kind is Kind.EITHER else Kind.ACRONYM
    if kind is Kind.UNKNOWN and re.search(r"[a-z][A-Z]|[A-Z]{2}[a-z]", text) and not _INNER_CAPITAL.search(text):
        return Kind.PLAIN  # a brand, more often than not
    return kind


def _compound_kind(key: str) -> Kind:
    kinds = {_simple_kind(part) for part in _PARTS.split(key) if len(part) > 1}
    if Kind.NAME in kinds and Kind.DERIVED not in kinds:
        return Kind.NAME
    return next((kind for kind in (Kind.DERIVED, Kind.PLAIN, Kind.EITHER, Kind.NAME) if kind in kinds), Kind.UNKNOWN)


def _simple_kind(key: str) -> Kind:
    words = lexicon()
    derived = key in words.derived_words
    if is_listed_name(key):
        if not derived and key not in words.plain_words:
            return Kind.NAME
        return Kind.EITHER if key in words.widespread_names or len(key) <= 3 else Kind.PLAIN
    if derived or cues.DERIVED_SHAPE.search(key):
        return Kind.DERIVED
    return Kind.PLAIN if key in words.plain_words else Kind.UNKNOWN
