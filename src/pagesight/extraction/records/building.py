"""Matches → records: printed text read as typed values, a column at a time."""

from collections.abc import Sequence
from typing import Any

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Candidate, Completed
from pagesight.extraction.outcome import Match
from pagesight.extraction.records.attachments import Attachments
from pagesight.extraction.records.notices import dropped_row
from pagesight.extraction.records.objects import Objects, Steps
from pagesight.model import Evidence, Notice, Record
from pagesight.schema import Field, Reading, Schema, read_column
from pagesight.tagging.types import TYPES

Cell = list[tuple[Reading, tuple[Evidence, ...]]]
Printed = tuple[str, tuple[Evidence, ...]]


def make_records(document: Document, matches: Sequence[Match]) -> tuple[list[Record], list[Notice]]:
    schema, page = document.schema, document.layout.page
    notices: list[Notice] = []
    cells = {
        field.name: _read(document, field, _printed(document, field, matches), notices)
        for field in schema.fields
        if field.of is None and matches
    }
    required = [field.name for field in schema.fields if field.of is None and not field.optional]
    output = [(field, cells.get(field.of or field.name, [])) for field in schema.fields if field.output]
    lists = {field.name for field in schema.fields if field.many}
    objects = Objects(document, matches, notices, Steps(_items, _read, _value)) if schema.nested else None
    records = []
    for position, match in enumerate(matches):
        if lacking := [name for name in required if not cells[name][position]]:
            reason = f"its {lacking[0]} cannot be read" if lacking[0] in match.values else f"it has no {lacking[0]}"
            notices.append(dropped_row(document.layout, [match.anchor.block], lacking[0], reason))
            continue
        values, evidence = {}, {}
        for field, column in output:
            cell = column[position]
            values[field.name] = _value(field, cell, field.many or field.of in lists)
            evidence[field.name] = cell[0][1] if len(cell) == 1 else tuple(part for _, parts in cell for part in parts)
        if objects:
            values, evidence = objects.regrouped(position, values, evidence)
        sure = _confidences(schema, match)
        records.append(
            Record(values, evidence, page.source, match.confidence, page.url, page.fetched_at, confidences=sure)
        )
    return records, notices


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
