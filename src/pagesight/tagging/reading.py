"""What goes into reading a column of printed values, and what comes out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from types import MappingProxyType
from typing import NamedTuple

from pagesight.tagging.cldr import Convention, convention_of
from pagesight.tagging.text import collapse


class Reading(NamedTuple):
    value: object
    parts: Mapping[str, object] = MappingProxyType({})


@dataclass(frozen=True, slots=True)
class Problem:
    """A doubt about the text at `index`. A doubt that many texts share is given once, at the first of them."""

    code: str
    message: str
    index: int | None = None


class Column(NamedTuple):
    """One reading for each text; None where a problem says why there is none."""

    readings: list[Reading | None]
    problems: list[Problem]


@dataclass(frozen=True, slots=True)
class Hints:
    """What the schema and the page say about a field's values."""

    locale: str = ""  # the schema's, which is an order
    language: str = ""  # the page's, which is often a template's default
    unit: str | None = None
    wants_unit: bool = False  # another field takes this one's unit as its value
    min: float | None = None
    max: float | None = None

    @property
    def stated(self) -> Convention | None:
        return convention_of(self.locale) if self.locale else None

    @property
    def spoken(self) -> Convention | None:
        return convention_of(self.language) if self.language else None

    @property
    def bounded(self) -> bool:
        return self.min is not None or self.max is not None

    def allows(self, value: Decimal) -> bool:
        return (self.min is None or float(value) >= self.min) and (self.max is None or float(value) <= self.max)


Reader = Callable[[Sequence[str], Hints], Column]


def quoted(text: str) -> str:
    """Page text, made fit for a one-line message."""
    text = collapse(text)
    return repr(text if len(text) <= 60 else text[:59] + "…")


def unreadable(text: str, expected: str, index: int) -> Problem:
    message = f"{quoted(text)} cannot be read as {expected}; give the field a `pattern`, or the type text"
    return Problem("unreadable-value", message, index)


def column_of(texts: Sequence[str], readings: list[Reading | None], expected: str) -> Column:
    """`readings` with a problem for each that is missing."""
    missing = (index for index, reading in enumerate(readings) if reading is None)
    return Column(readings, [unreadable(texts[index], expected, index) for index in missing])


def read_as_printed(texts: Sequence[str], _: Hints) -> Column:
    return Column([Reading(collapse(text)) for text in texts], [])
