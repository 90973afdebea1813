"""Writers that stream rows in each format, one source's rows at a time."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TextIO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pagesight.export.json import to_json
from pagesight.export.rows import Row
from pagesight.export.text import cell_text, csv_line, one_line

_WIDTH_WITHOUT_TERMINAL = 200


class RowWriter:
    """`columns` names every key that a row may have, for the formats that need a header."""

    def __init__(self, stream: TextIO, columns: Sequence[str]) -> None:
        self.stream = stream
        self.columns = columns

    def start(self) -> None:
        """Write what precedes the first row."""

    def write(self, rows: Sequence[Row]) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """Write what follows the last row."""


class JsonLinesWriter(RowWriter):
    def write(self, rows: Sequence[Row]) -> None:
        self.stream.writelines(f"{to_json(row)}\n" for row in rows)


class JsonWriter(RowWriter):
    _has_rows = False

    def write(self, rows: Sequence[Row]) -> None:
        for row in rows:
            self.stream.write(f"{',' if self._has_rows else '['}\n  {to_json(row)}")
            self._has_rows = True

    def finish(self) -> None:
        self.stream.write("\n]\n" if self._has_rows else "[]\n")


class CsvWriter(RowWriter):
    def start(self) -> None:
        self._write_line(self.columns)

    def write(self, rows: Sequence[Row]) -> None:
        for row in rows:
            self._write_line([_flat(row.get(name)) for name in self.columns])

    def _write_line(self, values: Sequence[object]) -> None:
        self.stream.write(csv_line(map(cell_text, values)))


def _flat(value: object) -> object:
    """Objects stay JSON within their cell."""
    first = value[0] if isinstance(value, list) and value else value
    return to_json(value) if isinstance(first, dict) else value


class TableWriter(RowWriter):
    """One table for each source, under the source's name."""

    def write(self, rows: Sequence[Row]) -> None:
        if not rows:
            return
        names = [name for name in self.columns if not name.startswith("_") or name == "_confidence"]
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for name in names:
            is_number = all(isinstance(row[name], int | float | Decimal | None) for row in rows)
            table.add_column(Text(one_line(name)), justify="right" if is_number else "left", overflow="fold")
        for row in rows:
            table.add_row(*(_cell(row, name) for name in names))
        console = Console(file=self.stream, width=None if self.stream.isatty() else _WIDTH_WITHOUT_TERMINAL)
        console.print(Text(one_line(rows[0]["_source"]), style="bold"), table, "", sep="\n")


def _cell(row: Row, name: str) -> Text:
    if name == "_confidence":
        return Text(f"{row[name]:.2f}", style="dim")
    cell = Text(cell_text(row[name]))
    if iris := cell_text(row.get("_links", {}).get(name)).strip("; "):
        cell.append(f"\n{iris}", style="dim")
    for part in row.get("_evidence", {}).get(name, ()):
        cell.append(f"\npage {part['page']} at {part['x']:.0f}, {part['y']:.0f}", style="dim")
        if "confidence" in part:  # the rows that an older batch kept have none
            cell.append(f" ({part['confidence']:.2f})", style="dim")
    return cell


WRITERS: dict[str, type[RowWriter]] = {
    "table": TableWriter,
    "jsonl": JsonLinesWriter,
    "json": JsonWriter,
    "csv": CsvWriter,
}
