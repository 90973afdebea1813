"""Tables and their heads → records, with what is left out or in doubt."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.matching.crosstab.cells import Cell, Table
from pagesight.extraction.matching.crosstab.heads import HeadFinder, Heads, Relation
from pagesight.extraction.matching.crosstab.periods import Periods
from pagesight.extraction.matching.crosstab.tables import find_tables
from pagesight.extraction.outcome import Match, Outcome, in_words
from pagesight.extraction.records.notices import dropped_row
from pagesight.layout.structure.groups import Stretch
from pagesight.model import Notice, PatternSummary

_PLACES: dict[Relation, str] = {
    "row": "at the head of the record's row",
    "column": "at the head of the record's column",
    "section": "before the records that share it",
}
_LIKELY, _DOUBTFUL = 0.5, 0.75
_SHARPNESS = 6  # how fast a lead in merit becomes certainty
_NO_HEAD = 0.3  # the merit of heads that are as likely wrong as right
# The probability that a value is right, where all else is beyond doubt:
_AT_BEST = 0.99
_OUT_OF_LINE = 0.8  # it is alone in its column, or off its row's line
_PERIOD_BY_ORDER = 0.85
_ASTRAY = 0.15  # em


def is_crosstab(document: Document) -> bool:
    """Whether each printed value is a record, and all other fields are heads that it shares."""
    has_heads = any(not seeker.field.optional for seeker in document.shared)
    return document.anchor.is_token and not document.own and has_heads


def read_crosstab(document: Document) -> Outcome:
    found = find_tables(document)
    likely = {table: likelihood for table, likelihood in found.likelihoods.items() if likelihood >= _LIKELY}
    if not likely:
        return Outcome()
    finder = HeadFinder(document, list(likely), ["section"] if found.is_board else list(_PLACES))
    assigned = {table: finder.assign(table) for table in likely}
    headed = {table: heads for table, heads in assigned.items() if not _lacking(document, heads)}
    periods = _periods(document, headed)
    outcome = Outcome()
    series: dict[tuple[tuple[str, Relation], ...], list[Table]] = defaultdict(list)
    for table, heads in headed.items():
        series[tuple(sorted((each.seeker.name, each.relation) for each in heads))].append(table)
    for number, tables in enumerate(series.values()):
        matches = [m for table in tables for m in _matches(document, table, headed[table], likely[table], periods)]
        for match in matches:
            match.series = number
        if matches:
            outcome.matches += matches
            outcome.chosen.append(_summary(document, matches, headed[tables[0]]))
    outcome.matches.sort(key=lambda match: match.anchor.place)
    outcome.rejected = list(_rejected(document, assigned))
    outcome.notices = [*_dropped(document, headed), *_doubts(document, headed, periods)]
    return outcome


def _lacking(document: Document, heads: Sequence[Heads], cell: Cell | None = None) -> str:
    """The first required field that a table, or one of its cells, has no head for."""
    given = {each.seeker for each in heads if cell is None or cell in each.members}
    return next((s.name for s in document.shared if not s.field.optional and s not in given), "")


def _periods(document: Document, headed: dict[Table, list[Heads]]) -> Periods:
    firsts = {table: heads[0] for table, heads in headed.items() if document.anchor.field.type == "time"}
    stops = {cell: head for heads in firsts.values() for cell, head in heads.members.items()}
    by_row = {table for table, heads in firsts.items() if heads.relation == "row"}
    return Periods(document.layout, list(firsts), stops, by_row)


def _matches(
    document: Document, table: Table, heads: list[Heads], likelihood: float, periods: Periods
) -> Iterator[Match]:
    name = document.anchor.name
    certainties = {each.seeker.name: _certainty(each) for each in heads}
    astray = set(_out_of_line(table))
    for cell in table.cells:
        if _lacking(document, heads, cell):
            continue
        value = periods.value(cell)
        values = {name: [value]} | {each.seeker.name: [each.members[cell]] for each in heads if cell in each.members}
        own = _AT_BEST * likelihood * (_OUT_OF_LINE if cell in astray else 1)
        own *= _PERIOD_BY_ORDER if cell in periods.guessed else 1
        confidences = {name: own} | certainties
        extent = (Stretch(value.block, value.start, value.end),)
        yield Match(value, values, own * min(certainties.values()), confidences, extent)


def _certainty(heads: Heads) -> float:
    """The share of these heads in the weight of all choices, of which one is to have none."""
    weights = [merit**_SHARPNESS for merit in (heads.merit, heads.rival.merit if heads.rival else 0, _NO_HEAD)]
    return _AT_BEST * weights[0] / sum(weights)


def _out_of_line(table: Table) -> Iterator[Cell]:
    if len(table.rows) > 2:
        yield from (column[0] for column in table.columns if len(column) == 1)
    for row in table.rows:
        line = sorted(cell.middle for cell in row)[len(row) // 2]
        yield from (cell for cell in row if abs(cell.middle - line) > _ASTRAY * cell.em)


def _summary(document: Document, matches: list[Match], heads: list[Heads]) -> PatternSummary:
    fields = _described(document, [match.anchor for match in matches], heads)
    return PatternSummary(fields, len(matches), round(fmean(match.confidence for match in matches), 2))


def _described(document: Document, values: list[Candidate], heads: list[Heads]) -> tuple[tuple[str, str], ...]:
    shared = ((each.seeker.name, in_words(each.names, _PLACES[each.relation])) for each in heads)
    return (document.anchor.name, in_words(values, "in the cells of a table")), *shared


def _rejected(document: Document, assigned: dict[Table, list[Heads]]) -> Iterator[PatternSummary]:
    for table in sorted(assigned, key=lambda table: -len(table.cells)):
        values, heads = [cell.value for cell in table.cells], assigned[table]
        if name := _lacking(document, heads):
            yield PatternSummary(_described(document, values, heads), len(values), 0, f"nothing heads it as {name}")
        for each in heads:
            if rival := each.rival:
                fields, score = _described(document, values, [rival]), round(1 - _certainty(each), 2)
                yield PatternSummary(fields, len(rival.members), score, f"other heads fit {each.seeker.name} better")


def _dropped(document: Document, headed: dict[Table, list[Heads]]) -> Iterator[Notice]:
    for table, heads in headed.items():
        for row in table.rows:
            if lacking := {cell.value.block: name for cell in row if (name := _lacking(document, heads, cell))}:
                name = next(iter(lacking.values()))
                yield dropped_row(document.layout, list(lacking), name, f"it has no {name}")


def _doubts(document: Document, headed: dict[Table, list[Heads]], periods: Periods) -> Iterator[Notice]:
    doubtful = {each.seeker: each for heads in headed.values() for each in heads if _certainty(each) < _DOUBTFUL}
    for seeker, heads in doubtful.items():
        taken = heads.names[0]
        other = f"{heads.rival.names[0].text!r}, {_PLACES[heads.rival.relation]}" if heads.rival else "no value"
        message = f"{seeker.name} is a guess: {taken.text!r} was taken, and the runner-up is {other}."
        yield _doubt(document, seeker.name, message, taken)
    if periods.guessed:
        first, name = min(periods.guessed, key=lambda cell: cell.value.place), document.anchor.name
        message = (
            f"{name} is a guess: only the order of the times shows that {first.value.text!r} is "
            f"{periods.value(first).text}. The runner-up is the other half of the day."
        )
        yield _doubt(document, name, message, first.value)


def _doubt(document: Document, name: str, message: str, value: Candidate) -> Notice:
    evidence = tuple(document.layout.evidence(value.block, value.start, value.end))
    return Notice("doubtful-field", message, field=name, evidence=evidence)
