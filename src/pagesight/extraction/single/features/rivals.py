"""How an option compares with the other options of its field."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from math import log, log1p, log10
from typing import NamedTuple

from pagesight.extraction.candidates.seeker import Completed
from pagesight.extraction.matching.meaning import Meaning
from pagesight.extraction.single.option import Option
from pagesight.tagging.ranges import joins_range

_SURE = 0.6
_MOST_TERMS = 60  # distinct amounts among which sums are sought
_SHAPED = 120  # characters


class Rivals(NamedTuple):
    support: float
    doubt: float
    confirmed: float
    anything_confirmed: float
    fits_shape: float
    items: float
    is_put_together: float
    values_in_role: float  # the page's own value has a role to itself, unlike those of recommendations
    roles_of_value: float
    printings: float
    is_first_printing: float
    is_first_in_role: float
    is_last_in_role: float
    sure_before: float
    sure_after: float
    magnitude: float
    is_zero: float
    is_fraction: float
    is_negative: float
    greater: float  # how many sure values exceed it
    lesser: float
    is_sum: float
    is_term: float
    opens_range: float
    closes_range: float


def _amount(value: Hashable) -> float | None:
    if isinstance(value, date):
        return value.toordinal()
    return round(float(value), 2) if isinstance(value, int | float | Decimal) else None


def compare(options: Sequence[Option], meaning: Meaning) -> Iterator[Rivals]:
    """The options are in the order of the page."""
    values: dict[Hashable, set[Hashable]] = defaultdict(set)
    blocks: dict[Hashable, dict[int, None]] = defaultdict(dict)
    roles: dict[Hashable, set[Hashable]] = defaultdict(set)
    for option in options:
        values[_role(option)].add(option.value)
        blocks[_role(option)][option.candidate.block.index] = None
        roles[option.value].add(option.slots[1])
    printings, firsts = Counter(o.value for o in options), {o.value: o for o in reversed(options)}
    amounts = [_amount(option.value) for option in options]
    sure = sorted({a for a, o in zip(amounts, options, strict=True) if a and o.candidate.support >= _SURE})
    sums, terms = _sums(sure[-_MOST_TERMS:] if options and isinstance(options[0].value, Decimal) else [])
    ranks = {amount: rank for rank, amount in enumerate(sure)}
    is_confirmed = max((option.confirmed for option in options), default=0)
    seen, total = 0, sum(option.candidate.support >= _SURE for option in options)
    for at, (option, amount) in enumerate(zip(options, amounts, strict=True)):
        own, text, held = option.candidate, option.candidate.text, blocks[_role(option)]
        figure = 0 if isinstance(option.value, date) else amount or 0
        near = [
            each.candidate for each in options[max(at - 2, 0) : at + 3] if amount and each.candidate.block is own.block
        ]
        rank = ranks.get(amount or 0)
        yield Rivals(
            own.support,
            -log(max(own.support, 0.05)) / 2,
            option.confirmed,
            is_confirmed,
            meaning.fits(text) if meaning.has_shape and len(text) < _SHAPED else 0,
            log(max(len(own.items), 1)),
            isinstance(own, Completed) and "/" not in own.block.text[own.start : own.end],
            min(log(min(len(values[_role(option)]), len(held))), 3) / 2,
            min(log(len(roles[option.value])), 2),
            min(log(printings[option.value]), 3) / 2,
            firsts[option.value] is option,
            own.block.index == next(iter(held)),
            own.block.index == next(reversed(held)),
            log1p(seen) / 3,
            log1p(max(total - seen - 1, 0)) / 3,
            min(log10(1 + abs(figure)) / 4, 3),
            amount == 0,
            figure % 1 > 0,
            figure < 0,
            0 if rank is None else 1 / (len(sure) - rank),
            0 if rank is None else 1 / (rank + 1),
            amount in sums,
            amount in terms,
            any(joins_range(own.block.text, own.end, other.start) for other in near),
            any(joins_range(own.block.text, other.end, own.start) for other in near),
        )
        seen += own.support >= _SURE


def _role(option: Option) -> Hashable:
    return option.slots[1], option.candidate.support > 0.5


def _sums(amounts: Sequence[float]) -> tuple[set[float], set[float]]:
    """As a total is of a net amount and its tax."""
    known = set(amounts)
    found = [(one, other) for one in amounts for other in amounts if one < other and round(one + other, 2) in known]
    return {round(one + other, 2) for one, other in found}, {other for _, other in found}
