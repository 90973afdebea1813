"""Tables that give each record two rows, under a head of two rows that names the cells of either."""

from dataclasses import replace

from pagesight.layout.structure.grids.figures import is_wordy
from pagesight.layout.structure.grids.tables import Row, Table

_FEWEST_RECORDS = 2
_LONGEST_FOOT = 2  # rows


def with_rows_paired(table: Table) -> Table:
    """Each second row as more lanes of the first. Any other table stays as it is."""
    rows = table.rows
    if table.head_rows or len(rows) < 2 * (_FEWEST_RECORDS + 1) or not _are_two_heads(*rows[:3]):
        return table
    upper, lower = _starts(rows[0]), _starts(rows[1])
    stop = 2
    while stop + 1 < len(rows) and _starts(rows[stop]) - lower and _starts(rows[stop + 1]) <= lower < upper:
        stop += 2
    if stop <= 2 * _FEWEST_RECORDS or len(rows) - stop > _LONGEST_FOOT:
        return table
    lanes = {first: table.width + number for number, first in enumerate(sorted(lower))}

    def paired(row: Row, second: Row) -> Row:
        more = [replace(slot, first=lanes[slot.first], last=lanes[slot.first]) for slot in second.slots]
        return replace(row, slots=row.slots + more, boxes=range(row.boxes.start, second.boxes.stop))

    return replace(
        table,
        rows=[*map(paired, rows[:stop:2], rows[1:stop:2]), *rows[stop:]],
        extents=table.extents + [table.extents[first] for first in lanes],
        heads=table.heads + [()] * len(lanes),
    )


def _starts(row: Row) -> set[int]:
    return {slot.first for slot in row.slots}


def _are_two_heads(upper: Row, lower: Row, record: Row) -> bool:
    slots = upper.slots + lower.slots
    if len(lower.slots) < 2 or not all(s.stretches and is_wordy(s.text) and not s.spans_rows for s in slots):
        return False
    dresses = {slot.dress for slot in slots}
    return len(dresses) == 1 and not any(slot.dress in dresses for slot in record.slots[:1] if slot.stretches)
