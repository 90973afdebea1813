"""The result of `extract`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, cast, overload

from pagesight.export.frames import data_frame
from pagesight.export.notebook import records_html
from pagesight.export.rows import field_names, record_row
from pagesight.export.text import counted
from pagesight.model import Notice, Record
from pagesight.schema import Schema

if TYPE_CHECKING:
    import typing_extensions

    Item = typing_extensions.TypeVar("Item", default=Record)
else:
    Item = TypeVar("Item")


class Records(Sequence[Item]):
    """Records in reading order, with the names of their `fields` and the `notices` about them.

    Where the schema is a Pydantic model the items are its `instances`, and `plain` has the records behind them.
    """

    def __init__(
        self,
        records: Iterable[Record],
        schema: Schema,
        notices: Iterable[Notice] = (),
        instances: Iterable[Item] | None = None,
    ) -> None:
        self._records, self._schema = tuple(records), schema
        self._items = cast("tuple[Item, ...]", self._records) if instances is None else tuple(instances)
        self.fields = tuple(field_names(schema))
        self.notices = tuple(notices)

    @property
    def plain(self) -> Records[Record]:
        return Records(self._records, self._schema, self.notices)

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> Records[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | Records[Item]:
        if isinstance(index, slice):
            return Records(self._records[index], self._schema, self.notices, self._items[index])
        return self._items[index]

    def __len__(self) -> int:
        return len(self._records)

    def __repr__(self) -> str:
        fields = ", ".join(self.fields)
        return f"<{counted(len(self), 'record')} ({fields}), {counted(len(self.notices), 'notice')}>"

    def _repr_html_(self) -> str:
        return records_html(self._records, self.fields, self.notices)

    def to_dicts(self, *, evidence: bool = False) -> list[dict[str, Any]]:
        """Dictionaries with the keys of the command's JSON (`_source` and `_confidence` too) and Python values."""
        return [record_row(record, evidence=evidence) for record in self._records]

    def to_pandas(self, *, evidence: bool = False) -> Any:
        """A `pandas.DataFrame` of `to_dicts`, which has its columns and their types even with no records."""
        return data_frame(self.to_dicts(evidence=evidence), self._schema, evidence=evidence)
