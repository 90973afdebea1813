"""What values look like: patterns, the glossary's lists of values, and plausible magnitudes."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from pagesight.extraction.matching.meaning.glossary import Thing, broader, glossary
from pagesight.extraction.matching.meaning.patterns import DISTINCTIVE, LOOSE
from pagesight.extraction.matching.meaning.wording import MAX_CHARACTERS, concepts_in, phrases_in
from pagesight.extraction.matching.meaning.words import MIN_ABBREVIATION, words_of

PLAUSIBLE = 0.7
PARTIAL = 0.5
MAX_VALUE_WORDS = 12
MAX_UNIT_LETTERS = 16

_ONE_NUMBER = re.compile(r"([^\d]*?)([-−]?\d+(?:[ ,.'\u00a0\u202f]\d{2,3}(?=[ ,.']?\d{3}\b|\b))*(?:[.,]\d+)?)(\D*2?)")
_THOUSANDS = re.compile(r"[ '\u00a0\u202f]|(?<=\d)[.,](?=\d{3}\b)")


@cache
def _pattern(shape: str) -> re.Pattern[str]:
    return re.compile(DISTINCTIVE.get(shape) or LOOSE[shape])


@cache
def _distinctive() -> list[tuple[str, Callable[[str], object]]]:
    return [(shape, _pattern(shape).fullmatch) for shape in DISTINCTIVE]


@lru_cache(maxsize=1 << 14)
def shapes_of(text: str) -> frozenset[str]:
    """The distinctive shapes that a value has. One of a thing's listed values has that thing as its shape."""
    text = text[:MAX_CHARACTERS].strip()
    matched = {shape for shape, matches in _distinctive() if matches(text)}
    listed = {concept for concept, share in _listed(text).items() if share > PARTIAL}
    return frozenset(matched | listed)


def has_shape(concept: str) -> bool:
    return _shaped(concept) is not None


@lru_cache(maxsize=1 << 15)
def fit(concepts: frozenset[str], text: str) -> float:
    """How well a value has the usual shape of any of some things, from 0 to 1."""
    text = text[:MAX_CHARACTERS].strip()
    return max((_fit(concept, text) for concept in concepts), default=0.0)


@cache
def _shaped(concept: str) -> str | None:
    """The thing itself if its shape is known, or else the nearest broader one whose shape is."""
    for candidate in (concept, *broader(concept)):
        thing = glossary().things[candidate]
        if thing.shapes or thing.span or candidate in glossary().with_values:
            return candidate
    return None


def _fit(concept: str, text: str) -> float:
    shaped = _shaped(concept)
    if shaped is None:
        return 0.0
    thing = glossary().things[shaped]
    scores = [1.0 if shape in DISTINCTIVE else PLAUSIBLE for shape in thing.shapes if _pattern(shape).fullmatch(text)]
    if shaped in glossary().with_values and (share := _listed(text).get(shaped)):
        scores.append(PARTIAL + (1 - PARTIAL) * share)
    if thing.span:
        scores.append(_magnitude(concept, thing, text))
    return max(scores, default=0.0)


@lru_cache(maxsize=1 << 14)
def _listed(text: str) -> dict[str, float]:
    """For each thing, the share of a short text's words that are among its values."""
    words = [word for word in words_of(text) if not word.isdigit()]
    shares: dict[str, float] = {}
    if len(words) <= MAX_VALUE_WORDS:
        for mention in phrases_in(words, glossary().values):
            phrase = "".join(words[at] for at in mention.places)
            # A letter or two is a value ("F", "NW") only as the whole text: "10 m" is no sex.
            if len(phrase) >= MIN_ABBREVIATION or not phrase.isascii() or (phrase,) == words_of(text):
                for concept in mention.concepts:
                    shares[concept] = shares.get(concept, 0.0) + len(mention.places) / len(words)
    return {concept: min(share, 1.0) for concept, share in shares.items()}


def _magnitude(concept: str, thing: Thing, text: str) -> float:
    """How well a lone number suits a thing: best with the thing's unit, and not at all with another's."""
    match = _ONE_NUMBER.fullmatch(text)
    if not match or len(match[1] + match[3]) > MAX_UNIT_LETTERS:
        return 0.0
    digits = match[2].replace("−", "-")
    try:
        number = float((digits if digits.startswith("0") else _THOUSANDS.sub("", digits)).replace(",", "."))
    except ValueError:
        return 0.0
    low, high = thing.span
    if not low <= number <= high:
        return 0.0
    if named := concepts_in(text):
        return float(not named.isdisjoint((concept, *broader(concept), *thing.near)))
    return PLAUSIBLE
