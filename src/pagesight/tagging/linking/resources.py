"""What a source of resources is, and the spellings that all of them share."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from pagesight.errors import PagesightError

_NAMESPACES = {
    "dbo:": ("DBpedia:", "http://dbpedia.org/ontology/", "https://dbpedia.org/ontology/"),
    "schema:": ("Schema:", "http://schema.org/", "https://schema.org/"),
    "wd:": ("Wikidata:", "http://www.wikidata.org/entity/"),
    "foaf:": ("Http://xmlns.com/foaf/0.1/", "http://xmlns.com/foaf/0.1/"),
    "owl:": ("http://www.w3.org/2002/07/owl#",),
}
ANY_CLASS = "owl:Thing"
IRI = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>\"{}|\\^`\x7f-\x9f]+")


class Resource(NamedTuple):
    iri: str
    classes: frozenset[str]


class OutageError(PagesightError):
    """A source cannot answer now. Extraction goes on without it."""


class Knowledge(Protocol):
    # Whether it guesses. Its answers then list all of a resource's classes, and must be checked against them.
    guesses: bool

    def look_up(self, names: Sequence[str]) -> Mapping[str, Sequence[Resource]]:
        """The resources that each name, as a whole, may stand for."""


def class_name(spelling: str) -> str:
    """`dbo:Athlete`, for that, for its IRI and for Spotlight's `DBpedia:Athlete`."""
    name = spelling.strip().strip("<>")
    for prefix, others in _NAMESPACES.items():
        for other in others:
            if name.startswith(other):
                return prefix + name.removeprefix(other)
    return name


def given_name_first(name: str) -> str:
    """ "Byron, Ada" and "BYRON Ada" as "Ada Byron", which is how knowledge bases label people."""
    family, comma, given = name.partition(", ")
    words = name.split()
    capitals = [word.isupper() and len(word) > 1 and "." not in word for word in words]
    if comma and "," not in given and not given.startswith(("Jr", "Sr", "II")):
        words = [*given.split(), *family.split()]
    elif not all(capitals) and len("".join(words[: (turn := capitals.index(False))])) > 2:  # "JJ" is initials
        words = [*words[turn:], *words[:turn]]
    elif not all(capitals):
        return " ".join(word.title() if word.isupper() and len(word) > 3 else word for word in words)
    return " ".join(word.title() if word.isupper() else word for word in words)
