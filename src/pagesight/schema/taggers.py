"""The tagger and the reader that a field asks for."""

from collections.abc import Sequence

from pagesight.schema.model import Field, Schema
from pagesight.tagging import combine
from pagesight.tagging.reading import Column, Hints, read_as_printed
from pagesight.tagging.span import Tagger
from pagesight.tagging.types import TYPES

# What the schema singles out but its type cannot read is still a candidate, so that it is reported.
_UNREADABLE = 0.2
# Where a user's function finds nothing, the type's own finds count for less than the function's.
_FALLBACK = 0.6
# Types whose value is the printed text, so that a pattern or a list may overrule their usual shapes.
_AS_PRINTED = ("country", "email", "phone")


def _hints(field: Field, schema: Schema, language: str) -> Hints:
    wants_unit = any(other.of == field.name and other.part == "unit" for other in schema.fields)
    return Hints(schema.locale or "", language, field.unit, wants_unit, field.min, field.max)


def _described(field: Field) -> Tagger | None:
    """The tagger of the field's `pattern` and `values`."""
    pattern = combine.pattern_tagger(field.pattern) if field.pattern else None
    values = combine.values_tagger(field.values) if field.values else None
    return combine.within(pattern, values) if pattern and values else pattern or values


def tagger_for(field: Field, schema: Schema, language: str = "") -> Tagger:
    """A function that finds the spans of a text that may be values of `field`."""
    field_type, hints = TYPES[field.type], _hints(field, schema, language)
    tagger = _described(field)
    if tagger and field_type.kind == "token" and field.type not in _AS_PRINTED:
        tagger = combine.checked_by(tagger, field_type.tagger(hints), otherwise=0 if hints.bounded else _UNREADABLE)
    if not field.tagger:
        return tagger or field_type.tagger(hints)
    functions = [field.tagger] if callable(field.tagger) else field.tagger
    chain = [combine.function_tagger(function, field.name) for function in functions]
    if hints.bounded:
        chain = [combine.checked_by(link, field_type.tagger(hints), otherwise=0) for link in chain]
    # Any text is `text`, and any address a `url`: falling back on these would undo the function.
    if tagger or (field.type != "text" and field_type.kind != "attachment"):
        chain.append(combine.weakened(tagger or field_type.tagger(hints), _FALLBACK))
    return combine.first_of(chain)


def read_column(field: Field, schema: Schema, texts: Sequence[str], language: str = "") -> Column:
    """The values of all of a field's printed texts, read by the convention that fits all of them."""
    hints = _hints(field, schema, language)
    if field.type in _AS_PRINTED and (field.pattern or field.values or field.tagger):
        return read_as_printed(texts, hints)
    return TYPES[field.type].read(texts, hints)
