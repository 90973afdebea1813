"""Records that break a check → notices."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from pagesight.extraction.checks.evaluating import Facts, Figure, Judge
from pagesight.model import Evidence, Notice
from pagesight.schema.expressions import Term, parse_expression

_SHOWN = 90  # characters


def failed_checks(
    checks: Sequence[str],
    records: Sequence[Facts],
    evidence: Sequence[Mapping[str, tuple[Evidence, ...]]],
    fresh: Collection[int],
) -> Iterator[Notice]:
    judge = Judge(records, fresh)
    for text in checks:
        rule, told = parse_expression(text), set[str]()
        shown = text if len(text) <= _SHOWN else text[: _SHOWN - 1] + "…"
        for at in range(len(records)):
            broken = [item for item, verdict in enumerate(judge.verdicts(rule, at)) if verdict is False]
            if not broken:
                continue
            values = ", ".join(dict.fromkeys(_operands(judge, rule, at, broken[0])))
            # A sum over all records is broken once.
            if values in told and rule.within("sum", "count"):
                continue
            told.add(values)
            where = f"Record {at + 1}" if len(records) > 1 else "The record"
            if judge.items(rule, at) is not None:
                values = f"in item {broken[0] + 1}{f' (and {len(broken) - 1} more)' * (len(broken) > 1)}, {values}"
            message = f"{where} breaks the check `{shown}`: {values}. A value may be misread, or a row missing."
            found = (evidence[at].get(name) or evidence[at].get(name.partition(".")[0], ()) for name in rule.fields)
            places = tuple(dict.fromkeys(part for parts in found for part in parts))
            yield Notice("check-failed", message, field=rule.fields[0], evidence=places)


def _operands(judge: Judge, term: Term, at: int, item: int) -> Iterator[str]:
    if term.op not in ("field", "sum", "count", "previous"):
        for each in term.terms:
            yield from _operands(judge, each, at, item)
    elif (value := judge.value(term, at, item)) is not None:
        name = term.text or f"{term.op}({term.terms[0].text or '…'})"
        yield f"{name} is {value.value if isinstance(value, Figure) else value}"
