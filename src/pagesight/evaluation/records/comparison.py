"""Found and expected records → pairs → tallies and differences."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pagesight.evaluation.records.values import Answer, Value
from pagesight.evaluation.tally import Tally

Pair = tuple[Answer | None, Answer | None]  # expected, found
Group = tuple[Sequence[Answer], Sequence[Answer]]  # those of one source

_LEAST_LIKENESS = 0.3
_MOST_RIVALS = 50  # a value that more records share does not tell which is meant


@dataclass(frozen=True, slots=True)
class Difference:
    kind: Literal["missing", "extra", "wrong"]
    source: str | None
    expected: dict[str, list[Any]] | None
    found: dict[str, list[Any]] | None
    fields: tuple[str, ...] = ()  # of a wrong record, those that differ


@dataclass(slots=True)
class Comparison:
    fields: dict[str, Tally]
    records: Tally = field(default_factory=Tally)  # a record is right if all its fields are
    differences: list[Difference] = field(default_factory=list)


def compare(groups: Mapping[str | None, Group], names: Sequence[str]) -> Comparison:
    comparison = Comparison(dict.fromkeys(names, Tally()))
    for source, (expected, found) in groups.items():
        for pair in _pairs(expected, found, names):
            _count(comparison, source, pair)
    return comparison


def _count(comparison: Comparison, source: str | None, pair: Pair) -> None:
    expected, found = pair
    wrong = []
    for name in comparison.fields:
        wanted, given = _bag(expected, name), _bag(found, name)
        comparison.fields[name] += Tally((wanted & given).total(), given.total(), wanted.total())
        wrong += [name] * (wanted != given)
    is_right = bool(expected and found and not wrong)
    comparison.records += Tally(is_right, found is not None, expected is not None)
    if not is_right:
        kind: Literal["missing", "extra", "wrong"] = "wrong" if expected and found else "extra" if found else "missing"
        left, right = ({n: each.written.get(n, []) for n in comparison.fields} if each else None for each in pair)
        comparison.differences.append(Difference(kind, source, left, right, tuple(wrong) * (kind == "wrong")))


def _bag(answer: Answer | None, name: str) -> Counter[Value]:
    return answer.values.get(name, Counter()) if answer else Counter()


def _pairs(expected: Sequence[Answer], found: Sequence[Answer], names: Sequence[str]) -> Iterator[Pair]:
    """Equal records are paired first, and then the most alike. Their order does not count."""
    waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    for index, answer in enumerate(found):
        waiting[_signature(answer, names)].append(index)
    partners = {}
    for index, answer in enumerate(expected):
        if equals := waiting[_signature(answer, names)]:
            partners[index] = equals.popleft()
    spare = {index: found[index] for equals in waiting.values() for index in equals}
    unpaired = {index: answer for index, answer in enumerate(expected) if index not in partners}
    alike = [(0, 0)] if len(expected) == len(found) == len(spare) == 1 else _most_alike(unpaired, spare, names)
    for index, other in alike:
        if index not in partners and other in spare:
            partners[index] = other
            del spare[other]
    yield from ((answer, found[partners[at]] if at in partners else None) for at, answer in enumerate(expected))
    yield from ((None, spare[index]) for index in sorted(spare))


def _signature(answer: Answer, names: Sequence[str]) -> Hashable:
    return tuple(frozenset(_bag(answer, name).items()) for name in names)


def _most_alike(
    expected: Mapping[int, Answer], found: Mapping[int, Answer], names: Sequence[str]
) -> list[tuple[int, int]]:
    """Pairs that agree in about a third of their fields or more, the best first."""
    holders: defaultdict[tuple[str, Value], list[int]] = defaultdict(list)
    for index, answer in found.items():
        for name in names:
            for value in _bag(answer, name):
                holders[name, value].append(index)
    rated = []
    for index, answer in expected.items():
        groups = sorted(filter(None, (holders.get((n, value)) for n in names for value in _bag(answer, n))), key=len)
        rivals = {other for group in groups if len(group) <= _MOST_RIVALS for other in group}
        for other in rivals or (groups[0] if groups else ()):
            if (likeness := _likeness(answer, found[other], names)) >= _LEAST_LIKENESS:
                rated.append((-likeness, abs(index - other), index, other))
    return [(index, other) for _, _, index, other in sorted(rated)]


def _likeness(one: Answer, other: Answer, names: Sequence[str]) -> float:
    bags = [(_bag(one, name), _bag(other, name)) for name in names]
    shares = [2 * (left & right).total() / (left.total() + right.total()) for left, right in bags if left or right]
    return sum(shares) / len(shares)
