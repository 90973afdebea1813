"""Matches → records: printed text read as typed values, a column at a time."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple, cast

import msgspec

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Candidate, Completed
from pagesight.extraction.checks.failures import failed_checks
from pagesight.extraction.outcome import Items, Match
from pagesight.extraction.records.attachments import Attachments
from pagesight.extraction.records.notices import dropped_row
from pagesight.extraction.records.objects import Objects, Places, Steps, Values
from pagesight.model import Evidence, Notice, Record
from pagesight.schema import Field, Reading, Schema, read_column
from pagesight.tagging.types import TYPES

Cell = list[tuple[Reading, tuple[Evidence, ...]]]
Printed = tuple[str, tuple[Evidence, ...]]


class _Made(NamedTuple):
    match: Match
    record: Record
    facts: dict[str, Any]  # all its values by path, also those that are not written
    places: dict[str, Places]


def make_records(document: Document, matches: Sequence[Match]) -> tuple[list[Record], list[Notice]]:
    notices: list[Notice] = []
    made = _make(document, matches, notices)
    fresh = {at for at, each in enumerate(made) if each.match.starts_anew}
    facts, places = [each.facts for each in made], [each.places for each in made]
    notices += failed_checks(document.schema.checks, facts, places, fresh)
    return [each.record for each in made], notices


def _make(document: Document, matches: Sequence[Match], notices: list[Notice]) -> list[_Made]:
    schema, page = document.schema, document.layout.page
    cells = {
        field.name: _read(document, field, _printed(document, field, matches), notices)
        for field in schema.fields
        if field.of is None and matches
    }
    required = [field.name for field in schema.fields if field.of is None and not field.optional]
    columns = [(field, cells.get(field.of or field.name, [])) for field in schema.fields]
    lists = {field.name for field in schema.fields if field.many}
    hidden = {field.name for field in schema.fields if not field.output}
    objects = Objects(document, matches, notices, Steps(_items, _read, _value, _rows)) if schema.nested else None
    made = []
    for position, match in enumerate(matches):
        if lacking := [name for name in required if not cells[name][position]]:
            reason = f"its {lacking[0]} cannot be read" if lacking[0] in match.values else f"it has no {lacking[0]}"
            notices.append(dropped_row(document.layout, [match.anchor.block], lacking[0], reason))
            continue
        values, evidence = {}, {}
        for field, column in columns:
            cell = _negated(column[position]) if (field.of or field.name) in match.negated else column[position]
            values[field.name] = _value(field, cell, field.many or field.of in lists)
            evidence[field.name] = cell[0][1] if len(cell) == 1 else tuple(part for _, parts in cell for part in parts)
        facts, places = values, evidence
        if objects:
            facts = values | objects.columns(position, values)
            values, evidence = objects.regrouped(position, values, evidence)
            places = evidence | places
        elif hidden:
            values = {name: value for name, value in values.items() if name not in hidden}
            evidence = {name: evidence[name] for name in values}
        sure = _confidences(schema, match)
        record = Record(values, evidence, page.source, match.confidence, page.url, page.fetched_at, confidences=sure)
        made.append(_Made(match, record, facts, places))
    return made


def _rows(path: str, items: Items, notices: list[Notice]) -> list[tuple[Values, Places]]:
    """The items of a list that is a group, with their values, and the notices about them, named by their paths."""
    own = list(items.notices)
    made = _make(items.document, items.matches, own)
    notices += [msgspec.structs.replace(each, field=f"{path}.{each.field}") if each.field else each for each in own]
    return [
        (
            {f"{path}.{name}": value for name, value in each.facts.items()},
            tuple(part for parts in each.record.evidence.values() for part in parts),
        )
        for each in made
    ]


def _negated(cell: Cell) -> Cell:
    values = (0 - cast(Decimal, reading.value) for reading, _ in cell)
    return [(Reading(v, {**r.parts, "amount": v}), parts) for v, (r, parts) in zip(values, cell, strict=True)]


def _printed(document: Document, field: Field, matches: Sequence[Match]) -> list[list[Printed]]:
    if TYPES[field.type].kind == "attachment":
        found = Attachments(document, matches).find(field)
        return [[(address, (place,)) for address, place in each[: None if field.many else 1]] for each in found]
    known: dict[Candidate, list[Printed]] = {}
    column = []
    for match in matches:
        cell = []
        for value in match.values.get(field.name, ()):
            if value not in known:
                known[value] = _items(document, value)
            cell += known[value]
        column.append(cell)
    return column


def _items(document: Document, value: Candidate) -> list[Printed]:
    evidence = document.layout.evidence
    items = [(piece.block, start, end) for piece in value.pieces for start, end, _ in piece.items]
    if items and not isinstance(value, Completed):
        return [(block.text[start:end], tuple(evidence(block, start, end))) for block, start, end in items]
    return [(value.text, tuple(part for each in value.pieces for part in evidence(each.block, each.start, each.end)))]


def _confidences(schema: Schema, match: Match) -> dict[str, float]:
    """A part is as sure as its field, an object as its least sure field, and a link or a picture as its record."""
    flat = {field.name: match.confidences.get(field.of or field.name, match.confidence) for field in schema.fields}

    def of_object(name: str) -> float:
        return min((sure for path, sure in flat.items() if path.startswith(f"{name}.")), default=match.confidence)

    return {field.name: flat[field.name] if field.name in flat else of_object(field.name) for field in schema.written}


def _read(document: Document, field: Field, printed: list[list[Printed]], notices: list[Notice]) -> list[Cell]:
    flat = [item for cell in printed for item in cell]
    language = document.layout.language
    column = read_column(field, document.schema, [text for text, _ in flat], language)
    for problem in column.problems:
        evidence = flat[problem.index or 0][1] if flat else ()
        notices.append(Notice(problem.code, f"{field.name}: {problem.message}", field=field.name, evidence=evidence))
    readings = iter(column.readings)
    return [
        [(reading, evidence) for _, evidence in cell if (reading := next(readings)) is not None] for cell in printed
    ]


def _value(field: Field, cell: Cell, is_list: bool) -> Any:
    values = [reading.parts.get(field.part) if field.part else reading.value for reading, _ in cell]
    if field.join is not None:
        return field.join.join(map(str, values)) if values else None
    if is_list:
        return values
    return values[0] if values else None
