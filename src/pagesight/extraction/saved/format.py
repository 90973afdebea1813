"""What a pattern file says. Every key and word here is stored in users' files, and `docs/patterns.md` defines it."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from pagesight.extraction.candidates.pieces import Reading
from pagesight.schema import Field, Schema

FORMAT, VERSION = "pagesight-pattern", 2

Cut = Literal["run", "block", "trimmed run", "trimmed block", "separators", "clauses", "commas", "box", "element"]
Emphasis = Literal["bold", "italic", "underlined", "struck", "link"]
Start = Literal["mid-line", "new line", "after a gap"]
Heads = Literal["section", "row", "column"]
Ordinal = Annotated[int, Meta(ge=1)]
Fills = Literal["down", "around"]
Joins = Literal["lines", "box", "outer box", "look"] | Annotated[int, Meta(ge=2)]
Marks = Annotated[str, Meta(min_length=1)]
Words = Annotated[str, Meta(pattern=r"\S")]
Spread = Annotated[int, Meta(ge=0, le=1000)]

NEWER_KEYS = ("element", "cut_after", "cut_before", "joins", "fills", "attribute")
READINGS: dict[Cut, Reading] = {
    "run": Reading.RUN,
    "block": Reading.BLOCK,
    "trimmed run": Reading.PEELED_RUN,
    "trimmed block": Reading.PEELED_BLOCK,
    "separators": Reading.SEPARATED,
    "clauses": Reading.CLAUSE,
    "commas": Reading.COMMA,
    "box": Reading.BOX,
}


class _Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What is left out may be anything."""


class SavedLook(_Part, frozen=True):
    size: Annotated[float, Meta(ge=0)] | None = None
    style: tuple[Emphasis, ...] | None = None
    color: Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}")] | None = None
    font: str | None = None


class SavedField(_Part, frozen=True):
    example: str = ""  # for the reader only
    looks: tuple[SavedLook, ...] = ()
    cut: Cut | None = None
    heads: Heads | None = None
    side: Literal["before", "after"] | None = None
    line: Literal["same", "other"] | None = None
    column: Ordinal | Words | None = None
    preceded_by: Words | None = None
    followed_by: Words | None = None
    count: Ordinal | Literal["last"] | None = None
    bullet: bool | None = None
    starts: Start | None = None
    opens_box: bool | None = None
    left: float | None = None
    separator: str | None = None
    # Version 2
    element: Words | None = None
    cut_after: Marks | None = None
    cut_before: Marks | None = None
    joins: Joins | None = None
    fills: Fills | None = None
    attribute: Words | None = None


class SavedPattern(_Part, frozen=True, kw_only=True):
    anchor: str | None = None  # version 2
    records_seen: Annotated[int, Meta(ge=0)] = 0
    blocks_before: Spread = 0
    blocks_after: Spread = 0
    fields: dict[str, SavedField]


class PatternFile(_Part, frozen=True):
    format: str
    version: int
    schema: dict[str, str]
    anchor: str
    records: Literal["many", "one"]
    patterns: Annotated[tuple[SavedPattern, ...], Meta(min_length=1)]


def new_file(schema: Schema, records: Literal["many", "one"], patterns: list[SavedPattern]) -> PatternFile:
    """In the oldest version that can hold the patterns."""
    version = 1 if all(_is_version_1(pattern, schema) for pattern in patterns) else VERSION
    return PatternFile(FORMAT, version, outline(schema), schema.anchor.name, records, tuple(patterns))


def described_fields(patterns: Sequence[SavedPattern]) -> frozenset[str]:
    return frozenset(name for pattern in patterns for name in pattern.fields)


def pinned_fields(patterns: Sequence[SavedPattern]) -> frozenset[str]:
    """Those of which a pattern says which value it means, and not only how that looks."""
    return frozenset(
        name
        for pattern in patterns
        for name, each in pattern.fields.items()
        if each.preceded_by or each.followed_by or each.column or each.count or each.element
    )


def _is_version_1(pattern: SavedPattern, schema: Schema) -> bool:
    def newer_keys(field: Field) -> tuple[str, ...]:
        return (*NEWER_KEYS, *(("cut", "side", "line", "count") if field.shared else ("heads",)))

    described = [(pattern.fields[field.name], field) for field in schema.fields if field.name in pattern.fields]
    return not pattern.anchor and not any(getattr(each, key) for each, field in described for key in newer_keys(field))


def outline(schema: Schema) -> dict[str, str]:
    """As much of a schema as a pattern depends on. Labels, limits and what is optional may change."""
    return {field.name: _kind(field) for field in schema.fields if field.of is None}


def _kind(field: Field) -> str:
    return f"{'shared ' * field.shared}{'list of ' * field.many}{field.type}"
