"""How a field's name compares with a head, a label, a unit or words of markup."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from pagesight.extraction.matching.meaning.glossary import Relation, glossary, relation
from pagesight.extraction.matching.meaning.shapes import fit, has_shape
from pagesight.extraction.matching.meaning.wording import PREPOSITIONS, Mention, Wording, wording_of
from pagesight.extraction.matching.meaning.words import (
    MIN_ABBREVIATION,
    SAME_STEM,
    SHORTENED,
    is_year,
    number_of,
    resemblance,
    same_number,
)

NEAR = 0.5
CONTESTED = 0.75
CONTEXT = 0.25
ANOTHER = 0.5
MAX_INITIALS = 5

# These say nothing beside another thing: `author_name` is an author, and `review_count` is the reviews.
_HOLLOW = frozenset(("name", "count", "value", "text", "unit", "average", "details"))


class Likeness(NamedTuple):
    """How a text compares with a field's name, each from 0 to 1."""

    covered: float
    """The share of the name's words that the text has, in any spelling or language."""
    exact: float
    """The share of the text's words that the name accounts for."""
    concept: float
    """1 if the text names the same thing, and about a half for a broader, narrower or near one."""
    rival: float
    """1 if the text names an opposite or easily confused thing instead, and a half for any other thing."""


_UNLIKE = Likeness(0.0, 0.0, 0.0, 0.0)


class Meaning:
    """What a field stands for, going by its name and by the labels that it has or never has."""

    def __init__(self, name: str, labels: Sequence[str] = (), not_labels: Sequence[str] = ()) -> None:
        self._names = (name, *labels)
        self._labels: dict[str, list[str]] = {}
        for label in labels:
            for key in _keys(label):
                self._labels.setdefault(key, []).append(label)
        self._not_labels = {label: _keys(label) for label in not_labels}
        self._seen: dict[str, Likeness] = {}
        self.concepts: frozenset[str] = _concepts(name) or frozenset().union(*map(_concepts, labels))
        self.has_shape: bool = any(map(has_shape, _usual_senses(name) or self.concepts))

    def likeness(self, text: str) -> Likeness:
        """How a head, a label, a unit or words of markup compare with the field."""
        if text not in self._seen:
            self._seen[text] = self._compare(text)
        return self._seen[text]

    def fits(self, text: str) -> float:
        """How well a value has the shape that is usual for the field, from 0 to 1."""
        return fit(self.concepts, text)

    def _compare(self, text: str) -> Likeness:
        each = [_likeness(name, text) for name in (self._names[0], *self._labels_for(text))]
        if not self._not_labels and each.count(_UNLIKE) == len(each):
            return _UNLIKE
        covered, exact = max(likeness[:2] for likeness in each)
        for label, keys in self._not_labels.items():
            refused = not keys.isdisjoint(_keys(text)) and _spelled(wording_of(label), wording_of(text))
            if refused and min(refused) >= SAME_STEM and not self._says_more(label, text):
                return Likeness(covered, exact, 0.0, 1.0)
        concept = max(likeness.concept for likeness in each)
        is_own = concept >= CONTESTED or any(like.covered >= SAME_STEM and not like.rival for like in each)
        return Likeness(covered, exact, concept, 0.0 if is_own else max(likeness.rival for likeness in each))

    def _labels_for(self, text: str) -> list[str]:
        """A field may have dozens of labels, of which few have anything in common with a text."""
        return sorted({label for key in _keys(text) for label in self._labels.get(key, ())}) if self._labels else []

    def _says_more(self, not_label: str, text: str) -> bool:
        """Whether the text has a label of the field that holds the refused one, as "Sale price" holds "Price"."""
        refused, found = set(wording_of(not_label).words), set(wording_of(text).words)
        return any(refused < set(wording_of(name).words) <= found for name in self._names)


@lru_cache(maxsize=1 << 14)
def _keys(text: str) -> frozenset[str]:
    """The openings of its words, and the things that it mentions."""
    wording = wording_of(text)
    things = (concept for mention in wording.mentions for concept in mention.concepts)
    return frozenset((*(word[:MIN_ABBREVIATION] for word in wording.words), *things))


def _concepts(name: str) -> frozenset[str]:
    return frozenset(concept for head in _heads(name) for concept in head.concepts)


def _usual_senses(name: str) -> tuple[str, ...]:
    """What a name says outright: a `title` may be a job's, but is not expected to look like one."""
    return glossary().names.get("".join(wording_of(name).words), ())


@lru_cache(maxsize=1 << 10)
def _heads(name: str) -> tuple[Mention, ...]:
    """What a name is mainly about: the price in `ticket_price` and `price_of_ticket`, and both in `lift_or_trail`."""
    wording = wording_of(name)
    mentions = [mention for mention in wording.specific if _HOLLOW.isdisjoint(mention.concepts)] or wording.specific
    if not mentions or "or" in wording.words or "and" in wording.words:
        return tuple(mentions)
    inside = {place for mention in wording.mentions for place in mention.places}
    breaks = [place for place, word in enumerate(wording.words) if word in PREPOSITIONS and place not in inside]
    leading = [mention for mention in mentions if breaks and mention.places.start < breaks[0]]
    return ((leading or mentions)[-1],)


@lru_cache(maxsize=1 << 15)
def _likeness(name: str, text: str) -> Likeness:
    wanted, found = wording_of(name), wording_of(text)
    if not wanted.words or not found.words:
        return _UNLIKE
    if "".join(wanted.words) == "".join(found.words):
        return Likeness(1.0, 1.0, float(bool(wanted.mentions)), 0.0)
    if _numbers_differ(wanted, found):
        return Likeness(0.0, 0.0, 0.0, 1.0)
    if not _may_share(name, found):
        concept, rival = _judge(_heads(name), wanted, found) if found.mentions else (0.0, 0.0)
        return Likeness(0.0, 0.0, concept, rival)
    covered = _share(wanted, found, wanted.content)
    # A bare number beside a unit is the value, not a word of the label.
    numbered = any(map(number_of, wanted.words))
    words = [at for at in found.content if numbered or not found.words[at].isdigit() or is_year(found.words[at])]
    exact = _share(found, wanted, words) if covered else 0.0
    concept, rival = _judge(_heads(name), wanted, found)
    return Likeness(covered, exact, concept, rival if rival == 1 else rival * (1 - exact))


def _may_share(name: str, found: Wording) -> bool:
    """A quick test that most texts fail."""
    wanted = wording_of(name)
    if any(not one.concepts.isdisjoint(other.concepts) for other in found.mentions for one in wanted.mentions):
        return True
    return any(_resembles(name, word) for word in found.words) or not _initials(found).isdisjoint(wanted.words)


@lru_cache(maxsize=1 << 15)
def _resembles(name: str, word: str) -> bool:
    wanted = wording_of(name)
    return word in _initials(wanted) or any(resemblance(own, word) for own in wanted.words)


def _judge(heads: Sequence[Mention], wanted: Wording, found: Wording) -> tuple[float, float]:
    """How far the text names the field's thing, and how far it names another."""
    senses = frozenset(concept for head in heads for concept in head.concepts)
    relations = {relation(senses, mention.concepts) for mention in found.specific}
    lacking, extra = _unshared(wanted, found), _unshared(found, wanted)
    opposed = any(relation(one.concepts, other.concepts) is Relation.OPPOSITE for one in lacking for other in extra)
    if Relation.SAME in relations:
        return (NEAR, 1.0) if opposed else (CONTESTED if Relation.OPPOSITE in relations else 1.0, 0.0)
    if Relation.OPPOSITE in relations:
        return 0.0, 1.0
    if Relation.NEAR in relations:
        return NEAR, 0.0
    if len(lacking) < len(wanted.mentions):
        return CONTEXT, 1.0 if opposed else ANOTHER if extra else 0.0
    return 0.0, ANOTHER if found.specific else 0.0


def _unshared(one: Wording, other: Wording) -> list[Mention]:
    named = {concept for mention in other.mentions for concept in mention.concepts}
    return [mention for mention in one.mentions if named.isdisjoint(mention.concepts)]


def _numbers_differ(wanted: Wording, found: Wording) -> bool:
    """Whether each has a number that the other lacks, as `growth_1951_61` and "1961-71" have."""
    ours = _numbers(wanted)
    theirs = _numbers(found) if ours else []
    return all(
        any(not any(same_number(number, other) for other in others) for number in numbers)
        for numbers, others in ((ours, theirs), (theirs, ours))
    )


def _numbers(wording: Wording) -> list[str]:
    """The numbers that are no part of a phrase, as the 2 of "m²" is."""
    inside = {place for mention in wording.mentions for place in mention.places}
    return [word for place, word in enumerate(wording.words) if place not in inside and number_of(word)]


def _share(one: Wording, other: Wording, places: Sequence[int]) -> float:
    """The share of some words of one text that the other has."""
    scores = dict(zip(one.content, _spelled(one, other), strict=True))
    unshared = _unshared(one, other)
    for mention in one.mentions:
        if mention not in unshared:
            scores.update(dict.fromkeys(mention.places, 1.0))
    # "Was" says all of `old_price`: a kind of a thing implies the thing.
    if not any(mention in unshared for mention in one.specific):
        scores.update({place: 1.0 for mention in unshared for place in mention.places})
    return sum(scores[place] for place in places) / len(places) if places else 0.0


def _spelled(one: Wording, other: Wording) -> list[float]:
    """For each word of one text, how nearly the other spells it."""
    known, others = _known_words(one), _known_words(other)
    initialled = _initialled(one, other)
    scores = []
    for place in one.content:
        word = one.words[place]
        best = SHORTENED if place in initialled else 0.0
        for candidate in other.words:
            score = resemblance(word, candidate)
            # Two words of the glossary are no abbreviations of each other: "count" and "country".
            if score >= SAME_STEM or word not in known or candidate not in others:
                best = max(best, score)
        scores.append(best)
    return scores


def _known_words(wording: Wording) -> set[str]:
    return {wording.words[mention.places.start] for mention in wording.mentions if len(mention.places) == 1}


def _initialled(one: Wording, other: Wording) -> set[int]:
    """The places of words that the other text gives as initials, or that are the initials of all its words."""
    ours, theirs = _initials(one), _initials(other)
    if not ours.isdisjoint(other.words):
        return set(one.content)
    return {place for place, word in enumerate(one.words) if word in theirs}


@lru_cache(maxsize=1 << 12)
def _initials(wording: Wording) -> set[str]:
    with_fillers = "".join(word[0] for word in wording.words)
    without = "".join(wording.words[place][0] for place in wording.content)
    fitting = {form for form in (with_fillers, without) if 1 < len(form) <= MAX_INITIALS and form.isalpha()}
    return fitting - PREPOSITIONS
