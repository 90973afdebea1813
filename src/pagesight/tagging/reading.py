"""What goes into reading a column of printed values, and what comes out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from types import MappingProxyType
from typing import NamedTuple, Protocol, TypeVar

from pagesight.tagging.cldr import Convention, convention_of
from pagesight.tagging.text import collapse, plain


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


class _Supported(Protocol):
    @property
    def support(self) -> float: ...


Found = TypeVar("Found", bound=_Supported)


def clearest(
    texts: Sequence[str], scan: Callable[[str], Iterable[Found]], code: str
) -> tuple[list[Found | None], list[Problem]]:
    """The best find in each text. A text can hold several where a pattern or a user's function marked it."""
    ranked = {text: sorted(scan(plain(text).strip()), key=lambda found: -found.support)[:2] for text in set(texts)}
    tied = {text for text, best in ranked.items() if len(best) == 2 and best[0].support == best[1].support}
    problems = [
        Problem(
            code, f"{quoted(text)} holds several values, and the first was taken; narrow it with a `pattern`", index
        )
        for index, text in enumerate(texts)
        if text in tied
    ]
    return [ranked[text][0] if ranked[text] else None for text in texts], problems


def quoted(text: str) -> str:
    """Page text, made fit for a one-line message."""
    text = collapse(text)
    return repr(text if len(text) <= 60 else text[:59] + "…")


def unreadable(text: str, expected: str, index: int) -> Problem:
    message = f"{quoted(text)} cannot be read as {expected}; give the field a `pattern`, or the type text"
    return Problem("unreadable-value", message, index)


def column_of(
    texts: Sequence[str], readings: list[Reading | None], expected: str, doubts: Sequence[Problem] = ()
) -> Column:
    """`readings` with the doubts about them, and a problem for each that is missing."""
    missing = (index for index, reading in enumerate(readings) if reading is None)
    return Column(readings, [*doubts, *(unreadable(texts[index], expected, index) for index in missing)])


def read_as_printed(texts: Sequence[str], _: Hints) -> Column:
    return Column([Reading(collapse(text)) for text in texts], [])
