"""The things that people extract, read from `things/*.txt`. `docs/glossary.md` describes the format."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache, cached_property, lru_cache
from importlib.resources import files

from pagesight.extraction.matching.meaning.words import fold

_ENTRY = re.compile(r"^([a-z].*)((?:\n  .*)*)", re.MULTILINE)
_JOINERS = " -._&+()"


class Index(dict[str, tuple[str, ...]]):
    """From a phrase, folded and with its words run together, to the things that it stands for."""

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self)

    def may_go_on(self, opening: str) -> bool:
        at = bisect_left(self._sorted, opening)
        return at < len(self) and self._sorted[at].startswith(opening)


class Relation(Enum):
    SAME = auto()
    NEAR = auto()
    OPPOSITE = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Thing:
    """One entry's head line."""

    kind_of: tuple[str, ...] = ()
    near: tuple[str, ...] = ()
    usually: tuple[str, ...] = ()
    rivals: tuple[str, ...] = ()
    shapes: tuple[str, ...] = ()
    span: tuple[float, ...] = ()


@dataclass(slots=True)
class Glossary:
    """Every thing, and the phrases that name it, hint at it or are its values."""

    things: dict[str, Thing] = field(default_factory=dict)
    names: Index = field(default_factory=Index)
    hints: Index = field(default_factory=Index)
    values: Index = field(default_factory=Index)
    with_values: set[str] = field(default_factory=set)

    def read(self, source: str) -> None:
        indexes = {"": self.names, "units": self.names, "hints": self.hints, "values": self.values}
        for head, body in _ENTRY.findall(source):
            concept, *clauses = head.split(" | ")
            self.things[concept] = _thing(clauses)
            for role, phrases in _lines(body):
                _enter(indexes[role], phrases, concept)
                if role == "values":
                    self.with_values.add(concept)
            key = concept.replace("_", "")
            if concept not in self.hints.get(key, ()):
                _enter(self.names, [key], concept)


def _thing(clauses: list[str]) -> Thing:
    said = {keyword: tuple(rest) for keyword, *rest in map(str.split, clauses)}
    span = tuple(map(float, said.get("range", ())))
    kind_of, near, usually, rivals, shapes = (said.get(word, ()) for word in ("is", "near", "usually", "not", "shape"))
    return Thing(kind_of, near, usually, rivals, shapes, span)


def _lines(body: str) -> Iterator[tuple[str, list[str]]]:
    body = fold(body)
    for joiner in _JOINERS:
        body = body.replace(joiner, "")
    for line in body.split():
        role, _, phrases = line.rpartition(":")
        yield role, phrases.split(",")


def _enter(index: Index, phrases: Iterable[str], concept: str) -> None:
    alone = (concept,)
    for phrase in phrases:
        known = index.setdefault(phrase, alone)
        if concept not in known:
            index[phrase] = known + alone


@cache
def glossary() -> Glossary:
    """The shipped glossary, read when it is first needed."""
    shipped = Glossary()
    for path in sorted(files(__package__).joinpath("things").iterdir(), key=lambda path: path.name):
        if path.name.endswith(".txt"):
            shipped.read(path.read_text(encoding="utf-8"))
    return shipped


@cache
def broader(concept: str) -> tuple[str, ...]:
    """Everything that a thing is a kind of, nearest first."""
    parents = glossary().things[concept].kind_of
    return parents + tuple(above for parent in parents for above in broader(parent))


@lru_cache(maxsize=1 << 14)
def relation(wanted: frozenset[str], found: frozenset[str]) -> Relation:
    """How two phrases stand to each other, each taken in the sense that suits the other best."""
    relations = {_relation(one, other) for one in wanted for other in found}
    return next((kind for kind in Relation if kind in relations), Relation.OTHER)


def _relation(wanted: str, found: str) -> Relation:
    one, other = glossary().things[wanted], glossary().things[found]
    if wanted == found or found in one.usually:
        return Relation.SAME
    # A plain "Price" may be the former price, though "Was" is never the plain price.
    if found in broader(wanted) or found in one.near or wanted in other.near:
        return Relation.NEAR
    if found in one.rivals or wanted in other.rivals:
        return Relation.OPPOSITE
    if wanted in broader(found):
        return Relation.NEAR
    return Relation.OTHER if set(one.kind_of).isdisjoint(other.kind_of) else Relation.OPPOSITE
