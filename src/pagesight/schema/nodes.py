"""A schema's raw content, with the place of each piece, so that a fault can name its line."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from difflib import get_close_matches

from pagesight.errors import SchemaError

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def shown(value: object) -> str:
    """A piece of a schema, made fit for a one-line message."""
    try:
        text = " ".join(repr(value).split())
    except ValueError:
        return f"an unprintable {type(value).__name__}"
    return text if len(text) <= 60 else text[:59] + "…"


def suggestion(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """The remedy for an unknown word: the nearest known one, or else `otherwise`, or else all of them."""
    by_lower = {name.lower(): name for name in reversed(list(known))}
    if close := get_close_matches(word.lower()[:80], by_lower, n=1, cutoff=0.6):
        return f"did you mean {by_lower[close[0]]!r}?"
    return otherwise or f"use one of {', '.join(map(printable, reversed(by_lower.values())))}"


def printable(text: str) -> str:
    return text if text.isprintable() else repr(text)


class Null(str):
    """A file's `null`, `~` or blank: no value for a key, but still a word in a list of values."""


@dataclass(frozen=True, slots=True)
class Pairs:
    """A mapping as it was written, with any key that it repeats."""

    items: tuple[tuple[Node, Node], ...]


@dataclass(frozen=True, slots=True)
class Node:
    """From a file, every scalar is text until a key asks for more, so `No` and `007` stay as they were typed."""

    value: object
    origin: str
    line: int | None = None

    def fault(self, message: str) -> SchemaError:
        place = printable(self.origin) + (f", line {self.line}" if self.line else "")
        return SchemaError(f"{place}: {message}")

    def child(self, value: object) -> Node:
        return value if isinstance(value, Node) else Node(value, self.origin, self.line)

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.value, Pairs | Mapping)

    @property
    def is_list(self) -> bool:
        return isinstance(self.value, list | tuple | set | frozenset)

    @property
    def is_null(self) -> bool:
        return self.value is None or isinstance(self.value, Null)

    def describe(self) -> str:
        if self.is_null:
            return "nothing"
        return "a mapping" if self.is_mapping else "a list" if self.is_list else shown(self.value)

    def pairs(self, what: str, example: str) -> list[tuple[Node, Node]]:
        if isinstance(self.value, Pairs):
            return list(self.value.items)
        if isinstance(self.value, Mapping):
            return [(self.child(key), self.child(value)) for key, value in self.value.items()]
        raise self.fault(f"{what} must be a mapping, not {self.describe()}; write it like `{example}`")

    def items(self) -> list[Node]:
        """The items of a list; a single value stands for a list of one."""
        if isinstance(self.value, set | frozenset):
            return [self.child(item) for item in sorted(self.value, key=str)]
        return [self.child(item) for item in self.value] if isinstance(self.value, list | tuple) else [self]

    def text(self, what: str) -> str:
        if isinstance(self.value, str):
            return str(self.value)
        if isinstance(self.value, int | float | Decimal) and not isinstance(self.value, bool):
            with suppress(ValueError):  # Python refuses to print an integer of thousands of digits
                return str(self.value)
        raise self.fault(f"{what} must be text, not {self.describe()}; put it in quotes")

    def word(self, what: str) -> str:
        if word := self.text(what).strip():
            return word
        raise self.fault(f"{what} is empty; fill it in or remove it")

    def words(self, what: str) -> tuple[str, ...]:
        return tuple(item.word(f"an entry of {what}") for item in self.items())

    def flag(self, what: str) -> bool:
        if isinstance(self.value, bool):
            return self.value
        if isinstance(self.value, str) and self.value.strip().lower() in _FLAGS:
            return _FLAGS[self.value.strip().lower()]
        raise self.fault(f"{what} cannot be {self.describe()}; write true or false")

    def number(self, what: str) -> float:
        try:
            number = float(self.text(what))
        except (ValueError, SchemaError):
            number = math.nan
        if not math.isfinite(number):
            raise self.fault(f"{what} must be a number, not {self.describe()}; write it like 1500 or 4.5")
        return int(number) if number.is_integer() else number

    def choice(self, what: str, known: Iterable[str]) -> str:
        word = self.word(what)
        if word.lower() not in known:
            raise self.fault(f"unknown {what} {shown(word)}; {suggestion(word, known)}")
        return word.lower()
