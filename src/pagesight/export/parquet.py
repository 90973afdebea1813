"""Rows as Parquet, with a column type for each field's type."""

import pickle
import tempfile
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import IO, Any, TextIO

from pagesight.export.column_types import Samples, column_kind, declared_kind, is_list, scale
from pagesight.export.rows import Row
from pagesight.export.text import cell_text, encodable
from pagesight.export.writers import RowWriter
from pagesight.extras import import_extra
from pagesight.schema import Field, Schema

Column = tuple[Any, list[Any]]  # an Arrow type, and values that fit it

_GROUP_ROWS = 10_000
_EVIDENCE = (
    Field("text"),
    Field("page", "integer"),
    *(Field(name, "number") for name in ("x", "y", "width", "height", "confidence")),
)


def arrow() -> Any:
    return import_extra("pyarrow", "parquet", "Parquet output")


class ParquetWriter(RowWriter):
    """Rows wait on disk, as a column's type depends on all its values. `tell` hears of any that is text."""

    def __init__(self, stream: TextIO, columns: Sequence[str], schema: Schema, tell: Callable[[str], None]) -> None:
        super().__init__(stream, columns)
        self.samples = Samples()
        self._schema, self._tell = schema, tell
        self._rows: list[Row] = []
        self._spool: IO[bytes] | None = None

    def write(self, rows: Sequence[Row]) -> None:
        self.samples.add(rows)
        self._rows += rows
        if len(self._rows) >= _GROUP_ROWS:
            self._spool = self._spool or tempfile.TemporaryFile()  # noqa: SIM115
            pickle.dump(self._rows, self._spool)
            self._rows = []

    def finish(self) -> None:
        parquet = import_extra("pyarrow.parquet", "parquet", "Parquet output")
        last = self._table(self._rows)
        self._tell = lambda _: None  # every group has the same types
        with parquet.ParquetWriter(self.stream.buffer, last.schema, compression="zstd") as file:
            for rows in self._spooled():
                file.write_table(self._table(rows))
            file.write_table(last)

    def _spooled(self) -> Iterator[list[Row]]:
        if self._spool:
            with self._spool as spool:
                end = spool.tell()
                spool.seek(0)
                while spool.tell() < end:
                    yield pickle.load(spool)

    def _table(self, rows: list[Row]) -> Any:
        rows = [*self.samples.rows, *rows]
        declared = self._schema.nested or self._schema.fields
        places = tuple(Field(field.name, many=True, fields=_EVIDENCE) for field in self._schema.written)
        reserved = (Field("_confidence", "number"), Field("_fetched_at", "datetime"), Field("_evidence", fields=places))
        fields = {field.name: field for field in (*declared, *reserved, self._links())}
        arrays = {}
        for name in self.columns:
            values = [row.get(name) for row in rows]
            if name == "_fetched_at":
                values = [value and datetime.fromisoformat(value) for value in values]
            arrow_type, values = self._column(fields.get(name) or Field(name), declared, values, name)
            arrays[name] = arrow().array(values, arrow_type)
        return arrow().table(arrays).slice(len(self.samples.rows))

    def _links(self) -> Field:
        lists = {field.name for field in self._schema.fields if field.many}
        names = dict.fromkeys(name for row in self.samples.rows for name in row.get("_links", ()))
        return Field("_links", fields=tuple(Field(name, many=name in lists) for name in names))

    def _column(self, field: Field, siblings: Sequence[Field], values: list[Any], path: str) -> Column:
        if not is_list(field, siblings):
            return self._items(field, values, path)
        item_type, items = self._items(field, [item for value in values for item in value or ()], path)
        rest = iter(items)
        return arrow().list_(item_type), [value and [next(rest) for _ in value] for value in values]

    def _items(self, field: Field, values: list[Any], path: str) -> Column:
        if not field.fields:
            return self._plain(field, values, path)
        members = {
            member.name: self._column(
                member,
                field.fields,
                [value.get(member.name) if value else None for value in values],  # older batches lack newer keys
                f"{path}.{member.name}",
            )
            for member in field.fields
            if member.output
        }
        objects = [
            None if value is None else {name: column[index] for name, (_, column) in members.items()}
            for index, value in enumerate(values)
        ]
        return arrow().struct([(name, member_type) for name, (member_type, _) in members.items()]), objects

    def _plain(self, field: Field, values: list[Any], path: str) -> Column:
        pa, kind = arrow(), column_kind(field, values)
        if kind == "text":
            if declared_kind(field) != "text":
                self._tell(f"{path} is written as text, as one Parquet type cannot hold all its {field.type} values")
            return pa.string(), [None if value is None else _text(value) for value in values]
        if kind == "money":
            return pa.decimal128(38, max([2, *(scale(value) for value in values if value is not None)])), values
        if kind == "number":
            return pa.float64(), [None if value is None else float(value) for value in values]
        others = {
            "integer": pa.int64(),
            "boolean": pa.bool_(),
            "date": pa.date32(),
            "time": pa.time64("us"),
            "datetime": pa.timestamp("us"),
            "instant": pa.timestamp("us", "UTC"),
        }
        return others[kind], values


def _text(value: object) -> str:
    return encodable(value) if isinstance(value, str) else cell_text(value)
