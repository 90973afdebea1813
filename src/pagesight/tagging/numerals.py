"""Digits with their grouping and decimal marks, and the convention that a column of them follows."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from pagesight.tagging.reading import Hints, Problem, quoted
from pagesight.tagging.text import LETTER

# A whole run of digits and marks, whether or not it is well formed. A space groups only in threes.
NUMERAL = (
    r"(?<![0-9])(?:(?<![0-9][-–:/])[1-9][0-9]{0,2}(?: [0-9]{3}(?![0-9]))+(?:[.,][0-9]+)?(?![.,:]?[0-9])"
    r"|[0-9]+(?:[.,][0-9]+|'[0-9]{3}(?![0-9]))*"
    r"|(?<![^ (+\-$£€])\.[0-9]+)"
)
# Words that multiply the number before them. The shortest must touch it, or have a decimal or a currency beside them.
_SCALES = {
    **dict.fromkeys(["k", "K", "thousand", "Tsd", "tis", "tys", "тыс", "mil", "mila", "rb", "ribu"], 10**3),
    **dict.fromkeys(["万", "萬", "만"], 10**4),
    **dict.fromkeys(["lakh", "lakhs", "Lakh", "Lakhs", "Lac", "Lacs"], 10**5),
    **dict.fromkeys(["m", "M", "mn", "million", "Million", "millions", "millones", "Millionen"], 10**6),
    **dict.fromkeys(["Mio", "mio", "mln", "млн", "milioni", "miljoen", "milhões", "milyon", "jt", "juta"], 10**6),
    **dict.fromkeys(["crore", "crores", "Crore"], 10**7),
    **dict.fromkeys(["亿", "億", "억"], 10**8),
    **dict.fromkeys(["B", "bn", "billion", "Mrd", "mld", "млрд"], 10**9),
}
_SCALE_WORDS = "|".join(word for word in _SCALES if word not in ("k", "K", "m", "M", "B", "mil"))
_SCALE = re.compile(
    rf"(?:[kKmMB]| ?(?:Mio|Mrd|Tsd|tis|tys|тыс|млн|млрд)\.| ?(?:{_SCALE_WORDS})"
    rf"| [kKM](?=[€$£])|(?<=[.,][0-9]) [kK]|(?<=,[0-9]) (?:M|mil))(?![{LETTER}0-9²³/])"
)
_MAX_LENGTH = 28  # as much as a Decimal computes exactly; longer runs of digits are codes


def _well_formed(decimal: str, group: str) -> re.Pattern[str]:
    western = rf"[1-9]\d{{0,2}}(?P<mark>[{group} '])\d{{3}}(?:(?P=mark)\d{{3}})*"
    indian = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if group == "," else ""
    return re.compile(rf"(?P<whole>\d*|{western}{indian})(?:[{decimal}](?P<fraction>\d+))?")


_FORMS = {".": _well_formed(".", ","), ",": _well_formed(",", ".")}


class Numeral(NamedTuple):
    """The value if the decimal mark is a point, and if it is a comma; None where that cannot be."""

    printed: str
    by_point: Decimal | None
    by_comma: Decimal | None

    @property
    def values(self) -> list[Decimal]:
        return [value for value in (self.by_point, self.by_comma) if value is not None]

    @property
    def ambiguous(self) -> bool:
        return self.by_point is not None and self.by_comma is not None and self.by_point != self.by_comma

    def value(self, decimal: str) -> Decimal:
        """The value by the decimal mark given, or else the only one that it can have."""
        return self.values[0 if decimal == "." else -1]


@lru_cache(maxsize=8192)
def numeral_of(printed: str) -> Numeral | None:
    if len(printed) > _MAX_LENGTH:
        return None
    if printed.isdigit():
        return Numeral(printed, Decimal(printed), Decimal(printed))
    by_point, by_comma = (_value(form.fullmatch(printed)) for form in _FORMS.values())
    return None if by_point is None and by_comma is None else Numeral(printed, by_point, by_comma)


def _value(match: re.Match[str] | None) -> Decimal | None:
    if not match:
        return None
    whole = re.sub(r"\D", "", match["whole"]) or "0"
    return Decimal(f"{whole}.{match['fraction']}" if match["fraction"] else whole)


def scale_at(text: str, position: int) -> tuple[int, int]:
    """The factor of a word such as `million` at `position`, and where it ends."""
    match = _SCALE.match(text, position)
    return (_SCALES[match[0].strip(" .")], match.end()) if match else (1, position)


def settle_decimal_mark(
    numerals: Sequence[Numeral | None], hints: Hints, *, thousandths_are_rare: bool = False
) -> tuple[str, list[Problem]]:
    """The decimal mark by which to read those of a column's numerals that allow both, such as `1,320`."""
    known = [numeral for numeral in numerals if numeral]
    doubtful = [numeral for numeral in known if numeral.ambiguous]
    if not doubtful:
        return ".", []
    points = sum(numeral.by_comma is None for numeral in known)
    commas = sum(numeral.by_point is None for numeral in known)
    if bool(points) != bool(commas):
        return "." if points else ",", []
    if hints.stated:
        return hints.stated.decimal, []
    first = doubtful[0]
    as_thousands = "." if "," in first.printed else ","
    spoken = hints.spoken.decimal if hints.spoken else None
    if points or len({"," in numeral.printed for numeral in doubtful}) > 1:
        guess = spoken or ("." if points >= commas else ",")  # the column mixes conventions
    elif _is_grouped(known, doubtful) or (thousandths_are_rare and spoken in (None, as_thousands)):
        return as_thousands, []
    elif thousandths_are_rare:
        guess = as_thousands
    elif spoken:
        return spoken, []
    else:
        guess = "."
    message = (
        f"{quoted(first.printed)} may be {first.by_point} or {first.by_comma}, and was read as {first.value(guess)}; "
        "set `locale` in the schema to settle it"
    )
    return guess, [Problem("ambiguous-number", message, numerals.index(first))]


def _is_grouped(column: list[Numeral], doubtful: list[Numeral]) -> bool:
    """Whether whole numbers in the column show that its marks group thousands.

    Beside 950, the value 9,945 is of the same size only if grouped. And who prints 7 without
    decimals would not print 8,120 with a needless zero.
    """
    whole = [int(numeral.printed) for numeral in column if numeral.printed.isdigit()]
    if not whole or max(whole) >= 1000:
        return False
    return max(whole) >= 100 or (max(whole) > 0 and any(numeral.printed.endswith("0") for numeral in doubtful))
