"""Whether values meet a check. What depends on a null is neither true nor false."""

import operator
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import date, time
from decimal import Decimal
from typing import Any, NamedTuple

from pagesight.schema.expressions import Term

Facts = Mapping[str, Any]  # a record's values by path; a list has one entry for each item, null or not
_HALF_CENT, _HALF, _ZERO = Decimal("0.005"), Decimal("0.5"), Decimal(0)
_NOISE = Decimal("1e-12")  # of binary fractions, and of division
_COMPARE: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}


class Figure(NamedTuple):
    value: Decimal
    slack: Decimal = _ZERO  # how far rounding may have moved it


class Judge:
    """Judges one document's records. `previous` does not reach back from those at the positions `fresh`."""

    def __init__(self, records: Sequence[Facts], fresh: Collection[int] = ()) -> None:
        self._records, self._fresh = records, fresh
        self._totals: dict[tuple[Term, int | None], Figure | None] = {}

    def verdicts(self, rule: Term, at: int) -> list[bool | None]:
        """One for the record, or one for each item where the rule is about the items of a list."""
        count = self.items(rule, at)
        return [self.value(rule, at, item) for item in range(1 if count is None else count)]

    def items(self, term: Term, at: int) -> int | None:
        """How many items the term has a value for; None if it is about no list's items."""
        if term.op == "field":
            value = self._records[at].get(term.text)
            return len(value) if isinstance(value, list) else None
        counts = () if term.op in ("sum", "count") else (self.items(each, at) for each in term.terms)
        return next((count for count in counts if count is not None), None)

    def value(self, term: Term, at: int, item: int) -> Any:
        match term.op:
            case "number":
                return Figure(Decimal(term.text))
            case "field":
                value = self._records[at].get(term.text)
                return _operand((value[item] if item < len(value) else None) if isinstance(value, list) else value)
            case "sum" | "count":
                key = (term, None if self.items(term.terms[0], at) is None else at)
                if key not in self._totals:
                    self._totals[key] = self._total(*key)
                return self._totals[key]
            case "previous" if self.items(term, at) is not None:
                return self.value(term.terms[0], at, item - 1) if item else None
            case "previous":
                return self.value(term.terms[0], at - 1, 0) if at and at not in self._fresh else None
        try:
            return _applied(term.op, [self.value(each, at, item) for each in term.terms])
        except ArithmeticError:
            return None

    def _total(self, term: Term, at: int | None) -> Figure | None:
        """Over the items of a list, or else over the document's records."""
        (inner,) = term.terms
        if at is None:
            values = [self.value(inner, each, 0) for each in range(len(self._records))]
        else:
            values = [self.value(inner, at, item) for item in range(self.items(inner, at) or 0)]
        if term.op == "count":
            return Figure(Decimal(sum(value not in (None, False) for value in values)))
        if not values or None in values:
            return None
        return Figure(sum((each.value for each in values), _ZERO), sum((each.slack for each in values), _ZERO))


def _operand(value: object) -> object:
    if isinstance(value, Decimal):
        return Figure(value, _HALF_CENT)
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Figure(Decimal(str(value)))
    return "yes or no" if isinstance(value, bool) else value  # so that `count` takes a "no" for a value


def _applied(op: str, values: list[Any]) -> Any:
    first, last = values[0], values[-1]
    if op in ("and", "or"):
        decisive = op == "or"
        return decisive if decisive in values else None if None in values else not decisive
    if op == "ifnull":
        return last if first is None else first
    if None in values:
        return None
    if op in _COMPARE:
        return _compared(op, first, last)
    if op == "not":
        return not first
    if op in ("abs", "negate"):
        return Figure(abs(first.value) if op == "abs" else -first.value, first.slack)
    if op in ("+", "-"):
        return Figure(first.value + (last.value if op == "+" else -last.value), first.slack + last.slack)
    return _scaled(op, first, last)


def _scaled(op: str, first: Figure, last: Figure) -> Figure:
    value = first.value * last.value if op == "*" else first.value / last.value
    slack = abs(first.value) * last.slack + abs(last.value) * first.slack
    # Where money is printed without cents, as yen are, so is a product of it.
    money = [each.value for each in (first, last) if each.slack]
    is_whole = len(money) == 1 and money[0].as_tuple().exponent == 0
    return Figure(value, (slack if op == "*" else slack / last.value**2) + _HALF * is_whole)


def _compared(op: str, first: object, last: object) -> bool | None:
    if isinstance(first, Figure) and isinstance(last, Figure):
        gap = first.value - last.value
        # Rounding may excuse a rule, but never breaks one: 0.01 is more than 0, and differs from it.
        slack = _ZERO if op == "!=" else first.slack + last.slack
        is_close = op not in ("<", ">") and abs(gap) < slack + _NOISE * (1 + abs(first.value))
        return _COMPARE[op](0 if is_close else gap, 0)
    is_whole = isinstance(first, date | time) and type(first) is type(last)  # a date without a year is text
    return _COMPARE[op](first, last) if is_whole else None
