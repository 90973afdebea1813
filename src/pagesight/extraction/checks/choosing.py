"""Of the readings of a record or a list, the likeliest that breaks the fewest checks."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from heapq import nsmallest
from itertools import combinations, product
from math import log
from statistics import fmean
from typing import Any, NamedTuple

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.checks.evaluating import Facts, Judge
from pagesight.extraction.checks.values import facts_of, read_values
from pagesight.extraction.checks.variants import Variant, variants
from pagesight.extraction.outcome import Items, Match, Outcome
from pagesight.extraction.records.notices import dropped_row
from pagesight.extraction.single.doubts import Decision
from pagesight.model import Notice
from pagesight.schema import Field
from pagesight.schema.expressions import Term, parse_expression

_LEAST_CHANCE = 0.01  # of a runner-up; among enough figures, some always add up
_HIDDEN = 0.25  # of the cost: a wrong value that is not written out harms less
_WORK, _MOST_TRIES, _MOST_FIELDS = 40_000, 1500, 8  # rows judged in all; readings; fields with runners-up
_SURE_ENOUGH = 0.5


class _Value(NamedTuple):
    printed: Candidate | None
    value: Any
    cost: float = 0.0


class _Standing(NamedTuple):
    broken: int
    met: frozenset[Term]


def rules_of(document: Document) -> list[Term]:
    return [parse_expression(text) for text in document.schema.checks]


def _standing(rules: Sequence[Term], records: Sequence[Facts]) -> _Standing:
    judge = Judge(records)
    verdicts = [{each for at in range(len(records)) for each in judge.verdicts(rule, at)} for rule in rules]
    met = (rule for rule, own in zip(rules, verdicts, strict=True) if True in own and False not in own)
    return _Standing(sum(False in own for own in verdicts), frozenset(met))


def _best(costs: Sequence[float], judged: Callable[[int], _Standing | None], rows: int) -> tuple[int, _Standing]:
    """Of readings whose first is the matcher's own. A rule that is merely no longer judged is not mended."""
    best, standing = 0, judged(0) or _Standing(0, frozenset())
    tries = min(_MOST_TRIES, max(_WORK // max(rows, 1), 4))
    for at in nsmallest(tries, range(1, len(costs)), key=costs.__getitem__):
        if not standing.broken and costs[at] >= costs[best]:
            break
        other = judged(at)
        if other and (other.met > standing.met or (other.met and other == standing and costs[at] < costs[best])):
            best, standing = at, other
    return best, standing


def choose_list(document: Document, outcome: Outcome, fixed: Collection[str] = ()) -> Outcome:
    rules = rules_of(document)
    names = {name for rule in rules for name in rule.fields}
    summed = any(rule.within("sum") for rule in rules)
    if not summed and not _standing(rules, facts_of(document, outcome.matches, names)).broken:
        return outcome
    readings = list(variants(document, outcome.matches, names, summed=summed, fixed=fixed))
    at, standing = _best(
        [each.cost for each in readings],
        lambda at: _standing(rules, facts_of(document, readings[at].rows, names)),
        len(outcome.matches) * len(names),
    )
    proven = _proven(standing, facts_of(document, readings[at].rows, names))
    notices = _notices(document, outcome.notices, readings[at], proven)
    return replace(outcome, matches=readings[at].rows, notices=notices)


def choose_record(
    document: Document, decisions: Mapping[str, Decision], lists: Mapping[str, Items], fixed: Collection[str] = ()
) -> tuple[dict[str, Decision], dict[str, Items], bool]:
    """Also gives whether a check is still broken. Only one list is varied: the first that a check names."""
    rules = rules_of(document)
    names = {name for rule in rules for name in rule.fields}
    fields = [field for field in document.schema.fields if field.name in names & decisions.keys() and not field.many]
    options = {field.name: _options(document, field, decisions[field.name]) for field in fields}
    options = {name: own[:1] if name in fixed else own for name, own in options.items()}
    path = next((path for path in lists if any(name.startswith(f"{path}.") for name in names)), "")
    rest = {key: value for other in lists.keys() - {path} for key, value in _columns(other, lists[other]).items()}
    readings = [Variant([])]
    if path:
        summed = any(name.startswith(f"{path}.") for rule in rules for name in rule.within("sum"))
        inner = {name.removeprefix(f"{path}.") for name in names if name.startswith(f"{path}.")}
        readings = list(variants(lists[path].document, lists[path].matches, inner, summed=summed))
    pairs = list(product(range(len(readings)), _heads(options)))

    @cache
    def columns(at: int) -> dict[str, list[Any]]:
        return _columns(path, replace(lists[path], matches=readings[at].rows)) if path else {}

    @cache
    def is_in_rows(at: int, value: Candidate) -> bool:
        return any(value.overlaps(each) for row in readings[at].rows for own in row.values.values() for each in own)

    def facts(at: int, changes: Mapping[str, _Value]) -> list[Facts]:
        return [rest | columns(at) | {name: changes.get(name, own[0]).value for name, own in options.items()}]

    def judged(number: int) -> _Standing | None:
        at, changes = pairs[number]
        head = {name: own[0] for name, own in options.items()} | changes
        for name, (printed, *_) in changes.items():
            others = (each.printed for other, each in head.items() if other != name and each.printed)
            if printed and (is_in_rows(at, printed) or any(map(printed.overlaps, others))):
                return None
        return _standing(rules, facts(at, changes))

    costs = [readings[at].cost + sum(each.cost for each in changes.values()) for at, changes in pairs]
    number, standing = _best(costs, judged, len(readings[0].rows))
    (at, changes), decisions, lists = pairs[number], dict(decisions), dict(lists)
    for name, change in changes.items():
        decisions[name] = _changed(decisions[name], change.printed)
    if path:
        proven = {name.removeprefix(f"{path}.") for name in _proven(standing, facts(at, changes))}
        notices = _notices(lists[path].document, lists[path].notices, readings[at], proven)
        lists[path] = replace(lists[path], matches=readings[at].rows, notices=notices)
    return decisions, lists, bool(standing.broken)


def _options(document: Document, field: Field, decision: Decision) -> list[_Value]:
    """The chosen value, and then those that may replace it."""
    own = decision.values[0] if decision.values else None
    rivals: list[tuple[Candidate | None, float]] = [each for each in decision.runners_up if each[1] >= _LEAST_CHANCE]
    rivals += [(None, _LEAST_CHANCE)] * bool(own and field.optional and not field.output)
    weight = 1 if field.output else _HIDDEN
    costs = [weight * (1 + max(log(max(decision.chance, chance) / chance), 0)) for _, chance in rivals]
    return [
        _Value(each, read_values(document, field, [each])[0], cost)
        for each, cost in zip([own, *(rival for rival, _ in rivals)], [0, *costs], strict=True)
    ]


def _heads(options: Mapping[str, list[_Value]]) -> Iterator[dict[str, _Value]]:
    """No change, and those of one or two fields."""
    for count in range(3):
        for names in combinations([name for name, own in options.items() if own[1:]][:_MOST_FIELDS], count):
            for values in product(*(options[name][1:] for name in names)):
                yield dict(zip(names, values, strict=True))


def _columns(path: str, items: Items) -> dict[str, list[Any]]:
    names = [field.name for field in items.document.schema.fields]
    facts = facts_of(items.document, items.matches, names)
    return {path: list(facts)} | {f"{path}.{name}": [each.get(name) for each in facts] for name in names}


def _changed(decision: Decision, value: Candidate | None) -> Decision:
    """The value takes over the chance of the one that the check ruled out."""
    own = sum(chance for rival, chance in decision.runners_up if rival is value)
    rivals = tuple(each for each in decision.runners_up if each[0] is not value)
    return Decision([value] if value else [], min(decision.chance + own, 1), decision.merit, rivals)


def _proven(standing: _Standing, records: Sequence[Facts]) -> set[str]:
    """The fields whose sum is equal to something that the rows do not give."""
    judge, proven = Judge(records), set[str]()
    for term in (term for rule in standing.met for term in rule.walk() if _tests_a_sum(term)):
        verdicts = {each for at in range(len(records)) for each in judge.verdicts(term, at)}
        if True in verdicts and False not in verdicts and not standing.broken:
            proven.update(term.within("sum"))
    return proven


def _tests_a_sum(term: Term) -> bool:
    """Two sums over the same rows agree just as well where a row is missing."""
    if term.op != "==" or not term.within("sum"):
        return False
    totals = sum(each.op in ("sum", "count") for each in term.walk())
    return totals == 1 or bool(set(term.fields) - set(term.within("sum", "count")))


def _notices(document: Document, notices: Sequence[Notice], reading: Variant, summed: set[str]) -> list[Notice]:
    """A sum that works out shows that this is the list and that no row is missing, so such doubts go."""
    terms = sum(not summed.isdisjoint(row.values) for row in reading.rows)
    if terms > bool(reading.cost):
        notices = [each for each in notices if not is_settled(each, reading.rows, summed)]
    key, found = document.anchor.name, list(notices)
    for row in reading.lost:
        blocks = list(dict.fromkeys(stretch.block for stretch in row.extent)) or [row.anchor.block]
        found.append(dropped_row(document.layout, blocks, key, "the checks hold only without it"))
    for name in reading.displaced:
        message = f"The checks hold only if another field has the values of {name}, so it is empty. Give it `labels`."
        found.append(Notice("doubtful-field", message, field=name))
    return found


def is_settled(notice: Notice, rows: Sequence[Match], proven: set[str]) -> bool:
    """Whether a doubt about a list is void, given that its rows and the fields `proven` are right."""
    if notice.code != "doubtful-field":
        return notice.code == "dropped-row"
    return notice.field in proven or fmean(row.confidences.get(notice.field or "", 1) for row in rows) >= _SURE_ENOUGH
