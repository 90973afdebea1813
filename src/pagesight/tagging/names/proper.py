"""Places and organisations. Any short capitalised phrase may be one, and telling words raise the support."""

import re

from pagesight.tagging.names import cues
from pagesight.tagging.names.borders import trim
from pagesight.tagging.names.lexicon import fold
from pagesight.tagging.names.words import is_country, is_place
from pagesight.tagging.span import Span

_FLOOR = 0.4
_CUED = 0.8
_UNLIKELY = 0.1
_MAX_LENGTH = 150
_WORD = re.compile(r"[^\W\d_]+")
_LAST_WORD = re.compile(r"(?<=[\s.])\(?([^\W\d_]+)\.?\)?$")
_FIRST_WORD = re.compile(r"([^\W\d_]+)[.:]? +(?=(\w))")
_LEADER = re.compile(r"(?:\s?[.·…_]){2,}$")


def tag_places(text: str) -> list[Span]:
    """The text as the name of a place or a stop, without an opening or closing "arr" or "dep"."""
    start, end = trim(text)
    if end - start > _MAX_LENGTH:
        return []
    first = _FIRST_WORD.match(text, start, end)
    if first and not first[2].islower() and _says_arrival(first[1], first[0]):
        start = first.end()
    last = _LAST_WORD.search(text, start, end)
    if last and (_says_arrival(last[1], last[0]) or last[1] in ("a", "d")):
        start, end = trim(text, start, last.start())
    if leader := _LEADER.search(text, start, end):
        start, end = trim(text, start, leader.start())
    if start == end:
        return []
    phrase = text[start:end]
    keys = _WORD.findall(fold(phrase))
    support = _shape_support(phrase)
    if len(keys) == 1 and keys[0] in cues.ARRIVAL_WORDS:
        support = _UNLIKELY / 2
    elif support == _FLOOR:
        if is_place(fold(phrase)):
            support = 0.9
        elif any(key in cues.PLACE_WORDS or cues.PLACE_SHAPE.search(key) for key in keys):
            support = _CUED
        elif any(len(key) > 3 and is_place(key) for key in keys):
            support = 0.6
    return [Span(start, end, support)]


def _says_arrival(word: str, printed: str) -> bool:
    """With a capital, most such words may be part of a name: "Hội An", "Stop AB", "Departure Bay"."""
    is_set_apart = word == word.lower() or any(mark in printed for mark in "(.:")
    return fold(word) in (cues.ARRIVAL_WORDS if is_set_apart else cues.ARRIVAL_VERBS)


def tag_organizations(text: str) -> list[Span]:
    """The text as the name of a company, an institution or a team."""
    start, end = trim(text)
    if not 0 < end - start <= _MAX_LENGTH:
        return []
    phrase = text[start:end]
    support = _shape_support(phrase)
    if support == _FLOOR:
        keys = _WORD.findall(fold(phrase).replace(".", ""))
        cued = any(key in cues.ORGANIZATION_WORDS or cues.ORGANIZATION_SHAPE.search(key) for key in keys)
        if cued or (len(keys) > 1 and keys[-1] in cues.LEGAL_FORMS):
            support = _CUED
    return [Span(start, end, support)]


def is_affiliation(phrase: str) -> bool:
    """Whether a phrase says where someone works: it opens with an institution, or closes with a country."""
    tail = phrase.rpartition(",")[2]
    if len(tail) < 25 and is_country(fold(tail.strip(" ."))):
        return len(phrase.partition(",")[0].split()) <= 6
    words = _WORD.findall(fold(phrase[:60]))
    named = any(word in cues.INSTITUTION_WORDS or cues.ORGANIZATION_SHAPE.search(word) for word in words[:3])
    return named and len(phrase.partition(",")[0].split()) <= 7 and ":" not in phrase


def _shape_support(phrase: str) -> float:
    words = _WORD.findall(phrase)
    letters = sum(map(len, words))
    if letters < 2 or letters < sum(map(str.isdigit, phrase)):
        return _UNLIKELY / 2
    ordinary = sum(word.islower() and len(word) > 3 for word in words)
    if phrase.islower() or len(words) > 10 or ordinary > 2 or phrase[-1] in "!?。":
        return _UNLIKELY
    return _FLOOR if len(words) <= 7 or ordinary < 2 else 2 * _UNLIKELY
