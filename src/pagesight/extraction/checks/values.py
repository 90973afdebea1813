"""The values that a reading would give, before any record is made of it."""

from collections.abc import Collection, Sequence
from typing import Any

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.outcome import Match
from pagesight.schema import Field, read_column


def read_values(document: Document, field: Field, printed: Sequence[Candidate | None]) -> list[Any]:
    texts = [each.text for each in printed if each]
    readings = iter(read_column(field, document.schema, texts, document.layout.language).readings)
    return [reading.value if each and (reading := next(readings)) else None for each in printed]


def first_of(match: Match, name: str) -> Candidate | None:
    return next(iter(match.values.get(name, ())), None)


def facts_of(document: Document, matches: Sequence[Match], names: Collection[str]) -> list[dict[str, Any]]:
    """Only of the fields that have a single value."""
    facts: list[dict[str, Any]] = [{} for _ in matches]
    for field in document.schema.fields:
        if field.name in names and field.of is None and not field.many:
            values = read_values(document, field, [first_of(match, field.name) for match in matches])
            for own, match, value in zip(facts, matches, values, strict=True):
                own[field.name] = -value if value and field.name in match.negated else value
    return facts
