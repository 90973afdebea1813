"""Records as a small HTML table, for notebooks."""

from collections.abc import Sequence
from decimal import Decimal

from pagesight.export.svg import escape
from pagesight.export.text import cell_text, counted
from pagesight.model import Notice, Record

_ROWS, _NOTICES, _CHARACTERS = 20, 5, 200


def records_html(records: Sequence[Record], fields: Sequence[str], notices: Sequence[Notice]) -> str:
    """The first and last rows, with what was printed as each cell's tooltip, and then the notices."""
    sources = len({record.source for record in records})
    names = [*fields, *["_source"] * (sources > 1), "_confidence"]
    head = "".join(f"<th>{escape(name)}</th>" for name in ("", *names))
    numbers = range(len(records))
    shown = numbers if len(records) <= _ROWS else [*numbers[: _ROWS // 2], *numbers[-_ROWS // 2 :]]
    rows = [_row(number, records[number], fields, sources > 1) for number in shown]
    if len(shown) < len(records):
        rows.insert(_ROWS // 2, f"<tr>{'<td>…</td>' * (len(names) + 1)}</tr>")
    lines = [f"<li><code>{escape(n.code)}</code> {escape(f'{n.source}: {n.message}')}</li>" for n in notices[:_NOTICES]]
    if len(notices) > _NOTICES:
        lines.append(f"<li>and {len(notices) - _NOTICES:,} more in <code>.notices</code></li>")
    totals = f"{counted(len(records), 'record')}, {counted(len(notices), 'notice')}"
    # Without these classes, a notebook typesets what stands between two prices in dollars as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><table><thead><tr>{head}</tr></thead>'
        f"<tbody>{''.join(rows)}</tbody></table><p>{totals}</p><ul>{''.join(lines)}</ul></div>"
    )


def _row(number: int, record: Record, fields: Sequence[str], with_source: bool) -> str:
    cells = [_cell(record, name) for name in fields] + [f"<td>{escape(record.source)}</td>"] * with_source
    return f"<tr><th>{number}</th>{''.join(cells)}<td>{record.confidence:.2f}</td></tr>"


def _cell(record: Record, name: str) -> str:
    printed = " ".join(part.text for part in record.evidence.get(name, ()))
    side = "right" if isinstance(record[name], int | float | Decimal) else "start"
    text = _short(cell_text(record[name]))
    return f'<td dir="auto" style="text-align:{side}" title="{_short(printed)}">{text}</td>'


def _short(text: str) -> str:
    return escape(text[:_CHARACTERS] + "…" * (len(text) > _CHARACTERS))
