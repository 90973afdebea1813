"""What pages are about, read from domains.txt, and the words for it, read from words.txt."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "de", "fr", "es", "nl", "pl", "ru", "ja")


@dataclass(frozen=True)
class Concept:
    field_names: list[str]
    words: dict[str, list[str]]


@dataclass(frozen=True)
class Attribute:
    """Something that a page may print about each record."""

    concept: str
    kind: str
    arguments: tuple[str, ...]
    key: bool
    always: bool
    plain: bool
    sparse: bool
    groups: bool
    leads: bool
    periodic: bool
    askable: bool
    period: str = ""

    @property
    def id(self) -> str:
        return self.concept + self.period

    @property
    def field_names(self) -> list[str]:
        return concepts()[self.concept].field_names


@dataclass(frozen=True)
class Domain:
    name: str
    weight: int
    layouts: str
    builtin: str | None
    attributes: tuple[Attribute, ...]

    @property
    def languages(self) -> list[str]:
        return [each for each in LANGUAGES if all(each in concepts()[a.concept].words for a in self.attributes)]


@cache
def concepts() -> dict[str, Concept]:
    found = {}
    for line in filter(None, _read("words.txt").splitlines()):
        name, rest = line.split(":", 1)
        field_names, *translations = rest.split("|")
        words = {language: text.strip().split(";") for language, text in zip(LANGUAGES, translations, strict=False)}
        found[name] = Concept(field_names.split(), words)
    return found


@cache
def domains() -> tuple[Domain, ...]:
    return tuple(_domain(block) for block in _read("domains.txt").strip().split("\n\n"))


def _read(name: str) -> str:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return "\n".join(line for line in lines if not line.startswith("#"))


def _domain(block: str) -> Domain:
    head, body = block.split("\n", 1)
    name, weight, layouts, *builtin = head.split()
    entries = [[*entry.split(":"), ""][:3] for entry in body.split()]
    key = next((concept for concept, _, flags in entries if "k" in flags), entries[0][0])
    attributes = tuple(_attribute(concept, kind, flags + "k!*" * (concept == key)) for concept, kind, flags in entries)
    return Domain(name, int(weight), layouts, builtin[0] if builtin else None, attributes)


def _attribute(concept: str, kind: str, flags: str) -> Attribute:
    name, *arguments = kind.replace("_", " ").split(",")
    return Attribute(
        concept,
        name,
        tuple(arguments),
        key="k" in flags,
        always="!" in flags,
        plain="*" in flags,
        sparse="?" in flags,
        groups="g" in flags,
        leads="<" in flags,
        periodic="y" in flags,
        askable="-" not in flags,
    )
