"""A text's words, and the things of the glossary that they mention."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from pagesight.extraction.matching.meaning.glossary import Index, broader, glossary
from pagesight.extraction.matching.meaning.words import MIN_PART, words_of

MAX_CHARACTERS = 240
MAX_PHRASE_WORDS = 7
MAX_COMPOUND = 32
MIN_LONE_PART = 5

# What follows one of these only qualifies what comes before it: "date of birth", "minutes to read".
PREPOSITIONS = frozenset(("of", "per", "in", "to", "by", "for", "at", "on", "from", "with", "de", "du", "di", "del"))
_FILLERS = PREPOSITIONS | {"the", "a", "an", "and", "or", "is", "s", "la", "le", "der", "und", "st", "nd", "rd", "th"}
_INFLECTIONS = (("s", ""), ("es", ""), ("ies", "y"), ("", "s"), ("en", ""), ("ы", ""), ("lar", ""), ("ler", ""))


class Mention(NamedTuple):
    """A run of words, and the things that it can stand for."""

    places: range
    concepts: frozenset[str]


class Wording(NamedTuple):
    """A text as read: `mentions` has all that it names, and `specific` lacks those that a narrower one outweighs."""

    words: tuple[str, ...]
    content: tuple[int, ...]
    mentions: tuple[Mention, ...]
    specific: tuple[Mention, ...]


@lru_cache(maxsize=1 << 14)
def wording_of(text: str) -> Wording:
    words = words_of(text[:MAX_CHARACTERS])
    if not words and text.strip() and not text.strip(" -‐‑‒–—―−"):
        words = ("none",)
    named = list(phrases_in(words, glossary().names))
    named += _compounds(words, named)
    mentions = _with_hints(words, named)
    mentioned = {place for mention in mentions for place in mention.places}
    content = [place for place, word in enumerate(words) if place in mentioned or word not in _FILLERS]
    return Wording(words, tuple(content or range(len(words))), mentions, _specific(mentions))


@lru_cache(maxsize=1 << 14)
def concepts_in(text: str) -> frozenset[str]:
    """The things that the words name. Of a thing and a kind of it, only the kind counts."""
    return frozenset(concept for mention in wording_of(text).specific for concept in mention.concepts)


def phrases_in(words: Sequence[str], index: Index, *, inflected: bool = True) -> Iterator[Mention]:
    """The longest phrases of an index, from left to right."""
    start = 0
    while start < len(words):
        reach, last = start + 1, min(len(words), start + MAX_PHRASE_WORDS)
        while reach < last and index.may_go_on("".join(words[start:reach])):
            reach += 1
        for stop in range(reach, start, -1):
            phrase = "".join(words[start:stop])
            concepts = index.get(phrase)
            if not concepts and inflected and len(words[stop - 1]) >= MIN_PART and phrase not in glossary().hints:
                concepts = _uninflected(phrase, index)
            if concepts:
                yield Mention(range(start, stop), frozenset(concepts))
                break
        start = stop


def _uninflected(phrase: str, index: Index) -> tuple[str, ...]:
    for ending, plain in _INFLECTIONS:
        if phrase.endswith(ending) and (found := index.get(phrase.removesuffix(ending) + plain)):
            return found
    return ()


def _compounds(words: Sequence[str], named: list[Mention]) -> list[Mention]:
    """The known parts of unknown words, such as "Eintrittspreis" and "productname"."""
    taken = {place for mention in named for place in mention.places}
    return [
        Mention(range(place, place + 1), frozenset(concepts))
        for place, word in enumerate(words)
        if place not in taken and len(word) <= MAX_COMPOUND and word not in glossary().hints
        for concepts in _parts(word)
    ]


@lru_cache(maxsize=1 << 14)
def _parts(word: str) -> tuple[tuple[str, ...], ...]:
    names = glossary().names
    for cut in range(MIN_PART, len(word) - MIN_PART + 1):
        if last := names.get(word[cut:]):
            if first := names.get(word[:cut]) or names.get(word[:cut].removesuffix("s")):
                return first, last
            if len(word) - cut >= MIN_LONE_PART:
                return (last,)
    return ()


def _with_hints(words: Sequence[str], named: list[Mention]) -> tuple[Mention, ...]:
    """Add the words that name a thing only on their own ("Was") or beside a broader thing ("price old")."""
    spoken = {place for place, word in enumerate(words) if word.isalpha()}
    mentions = list(named)
    for hint in phrases_in(words, glossary().hints, inflected=False):
        overlapping = [mention for mention in named if not set(hint.places).isdisjoint(mention.places)]
        if any(mention.places != hint.places for mention in overlapping):
            continue
        if spoken.issubset(hint.places):
            concepts = hint.concepts.union(*(mention.concepts for mention in overlapping))
        else:
            beside = {concept for mention in named if mention not in overlapping for concept in mention.concepts}
            concepts = frozenset(concept for concept in hint.concepts if not beside.isdisjoint(broader(concept)))
        if concepts:
            mentions = [mention for mention in mentions if mention not in overlapping]
            mentions.append(Mention(hint.places, concepts))
    return tuple(sorted(mentions, key=lambda mention: mention.places.start))


def _specific(mentions: tuple[Mention, ...]) -> tuple[Mention, ...]:
    def outweighed(mention: Mention) -> bool:
        narrower = (concept for other in mentions for concept in other.concepts - mention.concepts)
        return any(not mention.concepts.isdisjoint(broader(concept)) for concept in narrower)

    return tuple(mention for mention in mentions if not outweighed(mention)) or mentions
