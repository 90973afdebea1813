"""A list whose `shared` fields may be labelled values of the document's header, such as an invoice's number."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.checks.variants import without_sums
from pagesight.extraction.matching.crosstab import is_crosstab
from pagesight.extraction.nested.parts import part_of
from pagesight.extraction.outcome import Match, Outcome
from pagesight.extraction.records.notices import ambiguous_field
from pagesight.extraction.single import Subject, search_one_each
from pagesight.extraction.single.doubts import Decision, doubts_of
from pagesight.schema import Field, Schema

_SURE, _AS_LIKELY = 0.5, 0.3
_NO_HEADER_TYPES = ("heading", "url", "image")


def header_fields(schema: Schema) -> list[Field]:
    """The shared fields of a timetable head its rows and columns."""
    if schema.anchor.type == "time":
        return []
    shared = (field for field in schema.fields if field.shared and field is not schema.anchor)
    return [field for field in shared if field.of is None and field.type not in _NO_HEADER_TYPES]


def search_with_header(document: Document, search: Callable[[Document], Outcome], *, metadata: bool) -> Outcome:
    outcome = search(document)
    decisions = _ask(document, outcome.matches, metadata)
    header = {field.name: each for field, each in decisions if _is_stated(field, each, outcome.matches)}
    if not header:
        return outcome
    own = (field for field in document.schema.fields if (field.of or field.name) not in header)
    rows = search(part_of(document, own, "many"))
    rows.matches = without_sums(rows.matches, [each.values[0] for each in header.values()])
    cells = [value for row in rows.matches for values in row.values.values() for value in values]
    if not rows.matches or any(cell.overlaps(each.values[0]) for each in header.values() for cell in cells):
        return outcome
    for row in rows.matches:
        for name, decision in header.items():
            row.values[name], row.confidences[name] = decision.values, round(decision.chance, 3)
            row.confidence = round(row.confidence * decision.chance, 3)
    rows.notices += doubts_of(document.layout, header)
    for name, decision in header.items():
        # A file may hold several documents, each with a header of its own.
        rivals = (each for each, chance in decision.runners_up if chance > _AS_LIKELY * decision.chance)
        rival = next((each for each in rivals if each.block.sheet != decision.values[0].block.sheet), None)
        if rival and not decision.is_tied:
            rows.notices.append(ambiguous_field(document.layout, name, rival))
    return rows


def settle_header(document: Document, outcome: Outcome, *, metadata: bool) -> None:
    """A saved pattern knows a shared value by its look, which the lines of a header have in common."""
    for field, decision in _ask(document, outcome.matches, metadata) if outcome.matches else ():
        for row in outcome.matches if decision.is_labelled else ():
            if all(value.look == decision.values[0].look for value in row.values.get(field.name, ())):
                row.values[field.name] = decision.values
        if decision.is_labelled:
            outcome.matches = without_sums(outcome.matches, decision.values)


def _ask(document: Document, rows: Sequence[Match], metadata: bool) -> list[tuple[Field, Decision]]:
    fields = [field for field in header_fields(document.schema) if not _has_headings(rows, field.name)]
    if not fields or is_crosstab(document):
        return []
    asked = part_of(document, (replace(field, shared=False) for field in fields), "one")
    decisions = search_one_each([Subject(asked, metadata=metadata)])[0].decisions
    return [(field, decisions[field.name]) for field in fields]


def _has_headings(rows: Sequence[Match], name: str) -> bool:
    texts = {value.text for row in rows for value in row.values.get(name, ())[:1]}
    return len(texts) > 1 and fmean(row.confidences.get(name, 1) for row in rows) >= _SURE


def _is_stated(field: Field, decision: Decision, rows: Sequence[Match]) -> bool:
    """Without a label, a value is taken only if it is clear and no record could be had without it."""
    is_needed = not rows and not field.optional and decision.chance >= _SURE
    return bool(decision.values) and (decision.is_labelled or is_needed)
