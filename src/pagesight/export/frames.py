"""Rows as a pandas DataFrame, with a column type for each field's type."""

from collections.abc import Sequence
from typing import Any

from pagesight.export.column_types import column_kind, declared_kind, is_list
from pagesight.export.rows import Row, field_names
from pagesight.extras import import_extra
from pagesight.schema import Field, Schema

# Integers and booleans take pandas' nullable types. Money stays Decimal, and a time of day has no type there.
_DTYPES = {
    "text": "string",
    "integer": "Int64",
    "number": "float64",
    "boolean": "boolean",
    "date": "datetime64[s]",
    "datetime": "datetime64[us]",
    "instant": "datetime64[us, UTC]",
}
_RESERVED = {"_source": "string", "_confidence": "float64", "_url": "string", "_fetched_at": "datetime64[us, UTC]"}


def data_frame(rows: Sequence[Row], schema: Schema, *, evidence: bool) -> Any:
    pandas = import_extra("pandas", "pandas", "to_pandas")
    declared = schema.nested or schema.fields
    fields = {field.name: field for field in declared}
    names = [*field_names(schema), "_source", "_confidence", *(name for row in rows for name in row)]
    columns = {}
    for name in dict.fromkeys([*names, *["_evidence"] * evidence]):
        values = [row.get(name) for row in rows]
        dtype = _dtype(fields[name], declared, values) if name in fields else _RESERVED.get(name, "object")
        columns[name] = pandas.Series(values, dtype=dtype)
    return pandas.DataFrame(columns)


def _dtype(field: Field, siblings: Sequence[Field], values: list[Any]) -> str:
    if field.fields or is_list(field, siblings):
        return "object"
    kind = column_kind(field, values)
    return "object" if kind == "text" != declared_kind(field) else _DTYPES.get(kind, "object")
