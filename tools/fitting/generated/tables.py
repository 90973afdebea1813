"""Tables in HTML."""

from html import escape

from .grids import Cell, Grid, Piece, Row
from .listing import Listing
from .markup import Markup

MOST_BOXES = 6


class Table:
    def __init__(self, listing: Listing, markup: Markup) -> None:
        chance = markup.chance
        self.listing, self.markup = listing, markup
        self.head_tag = chance.one("th", "th", "th", "td")
        self.bold_heads = chance.odds(0.6)
        self.boxes = markup.styled and chance.odds(0.25)
        self.classed = chance.odds(0.4)
        self.linked = chance.odds(0.6) and listing.domain.layouts != "grid"
        self.between = chance.one("{}<br>{}", "{}<br><small>{}</small>", "<div>{}</div><div>{}</div>", "{} | {}")
        self.action = listing.voice.word("more") if listing.domain.layouts != "grid" and chance.odds(0.25) else ""
        self.cell_style = chance.one("border:1px solid #bbb;", "border-bottom:1px solid #ddd;", "") + "padding:4px 9px"
        self.attributes = chance.one("", "", ' border="1"', ' width="100%"', ' cellpadding="4"')
        self.style = "border-collapse:collapse;" + chance.one("width:100%", "")

    def html(self) -> str:
        parts = []
        for heading, rows in Grid(self.listing).tables():
            if self.boxes and _rectangular(rows):
                parts.append(f"<h3>{escape(heading)}</h3>" * bool(heading) + self._boxes(rows))
                continue
            heads = "".join(self._row(row) for row in rows if row.role == "head")
            body = "".join(self._row(row) for row in rows if row.role != "head")
            content = f"<thead>{heads}</thead><tbody>{body}</tbody>" if self.head_tag == "th" else heads + body
            parts.append(f"<h3>{escape(heading)}</h3>" if heading else "")
            parts.append(self.markup.tag("table", "table", content, self.style, self.attributes))
        return "".join(parts)

    def _boxes(self, rows: list[Row]) -> str:
        """A table in looks only."""
        style = f"display:grid;grid-template-columns:repeat({len(rows[0].cells)},minmax(0,1fr))"
        lines = ["".join(self._cell(cell, row.role, "div") for cell in row.cells) for row in rows]
        return self.markup.tag("div", "table", "".join(self.markup.tag("div", "line", line, style) for line in lines))

    def _row(self, row: Row) -> str:
        roles = ["head", *["record"] * len(row.cells)] if row.role == "attribute" else [row.role] * len(row.cells)
        cells = "".join(
            self._cell(cell, role) for cell, role in zip(row.cells, roles, strict=False) if not cell.covered
        )
        if self.action:
            wanted = row.role == "record" and len(row.cells) > 1
            cells += f"<td>{self.markup.link(self.action) if wanted else ''}</td>"
        return f"<tr>{cells}</tr>\n"

    def _cell(self, cell: Cell, role: str, name: str = "") -> str:
        pieces = [self._piece(piece) for piece in cell.pieces]
        content = self.between.format(*pieces) if len(pieces) == 2 else " | ".join(pieces) or escape(cell.text)
        name = name or (self.head_tag if role == "head" else "td")
        if role not in ("record", "attribute") and name != "th" and self.bold_heads:
            content = f"<b>{content}</b>"
        spans = f' colspan="{cell.columns}"' * (cell.columns > 1) + f' rowspan="{cell.rows}"' * (cell.rows > 1)
        alignment = "center" if role == "head" and cell.columns > 1 else "right" if cell.numeric else "left"
        style = f"{self.cell_style};text-align:{alignment}" + ";background:#e8ecf0" * (role in ("head", "section"))
        kind = self.markup.role(cell.pieces[0].attribute) if self.classed and cell.pieces else ""
        return self.markup.tag(name, kind, content, style, spans)

    def _piece(self, piece: Piece) -> str:
        value = self.markup.value(piece)
        return escape(piece.template).format(self.markup.link(value) if piece.attribute.key and self.linked else value)


def _rectangular(rows: list[Row]) -> bool:
    return len(rows[0].cells) <= MOST_BOXES and all(
        cell.columns == cell.rows == 1 for row in rows for cell in row.cells
    )
