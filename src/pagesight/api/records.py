"""The result of `extract`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, overload

from pagesight.errors import UsageError
from pagesight.export.rows import record_row
from pagesight.export.text import counted
from pagesight.model import Notice, Record


class Records(Sequence[Record]):
    """Records in reading order, with the names of their `fields` and the `notices` about them."""

    def __init__(self, records: Iterable[Record], fields: Iterable[str], notices: Iterable[Notice] = ()) -> None:
        self._records = tuple(records)
        self.fields = tuple(fields)
        self.notices = tuple(notices)

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> Records: ...
    def __getitem__(self, index: int | slice) -> Record | Records:
        if isinstance(index, slice):
            return Records(self._records[index], self.fields, self.notices)
        return self._records[index]

    def __len__(self) -> int:
        return len(self._records)

    def __repr__(self) -> str:
        fields = ", ".join(self.fields)
        return f"<{counted(len(self), 'record')} ({fields}), {counted(len(self.notices), 'notice')}>"

    def to_dicts(self, *, evidence: bool = False) -> list[dict[str, Any]]:
        """Dictionaries with the keys of the command's JSON (`_source` and `_confidence` too) and Python values."""
        return [record_row(record, evidence=evidence) for record in self._records]

    def to_pandas(self, *, evidence: bool = False) -> Any:
        """A `pandas.DataFrame` of `to_dicts`, which has its columns even with no records."""
        try:
            import pandas  # type: ignore[import-untyped]
        except ImportError:
            raise UsageError("to_pandas needs pandas: install it with `pip install pandas`") from None
        if not self._records:
            return pandas.DataFrame(columns=[*self.fields, "_source", "_confidence", *["_evidence"] * evidence])
        return pandas.DataFrame(self.to_dicts(evidence=evidence))
