"""Units of measurement after a number."""

import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from pagesight.tagging.cldr import table
from pagesight.tagging.text import LETTER
from pagesight.tagging.unit_table import UNITS, Unit

_LONGEST = 28
# Where a unit's name may end: not within a word, nor before an exponent.
_END = re.compile(rf"(?<=[^ ])(?![{LETTER}²³])(?!(?<=[{LETTER}])[0-9](?![0-9{LETTER}]))")


class PrintedUnit(NamedTuple):
    unit: Unit
    printed: str
    end: int


@cache
def _spellings(dimension: str | None) -> dict[str, Unit]:
    """The spellings of one dimension's units in all languages, or the usual symbols of all units."""
    spellings: dict[str, Unit] = {}
    units = {name: unit for name, unit in UNITS.items() if dimension in (None, unit.dimension)}
    for name, unit in units.items():
        for symbol in (*unit.symbols, name.replace("-", " ")):
            spellings.setdefault(symbol, unit)
            spellings.setdefault(symbol.lower(), unit)
    if dimension:
        for name, unit in units.items():
            for word in filter(None, table("units").get(name, "").split("|")):
                spellings.setdefault(word.lower(), unit)
    return spellings


def unit_names() -> list[str]:
    return [name for unit in UNITS.values() for name in unit.symbols] + [name.replace("-", " ") for name in UNITS]


def unit_named(name: str) -> Unit | None:
    """The unit that a schema means by a symbol or an English name."""
    words = name.lower().replace("-", " ").replace("feet", "foot")
    singular = [words.removesuffix("s"), words.removesuffix("es")] if len(words) > 3 else []
    return next(filter(None, map(_spellings(None).get, [name, words, *singular])), None)


def unit_at(text: str, position: int, dimension: str | None = None) -> PrintedUnit | None:
    """The unit that follows a number ending at `position`."""
    start = position + (text[position : position + 1] in (" ", "-"))
    window = text[start : start + _LONGEST]
    spellings = _spellings(dimension)
    for border in reversed(list(_END.finditer(window))):
        printed = window[: border.end()]
        if unit := spellings.get(printed) or spellings.get(printed.lower()):  # case tells only mW from MW
            return PrintedUnit(unit, printed, start + border.end())
    return None


def convert(value: Decimal, source: Unit, target: Unit) -> Decimal:
    if source is target:
        return value
    converted = (value + source.offset) * source.size / target.size - target.offset
    return Decimal(f"{converted:.15g}")
