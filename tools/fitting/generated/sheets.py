"""Lists in PDF: tables and lines of text, under a letterhead and among prose."""

import re
from html import escape
from io import BytesIO
from typing import Any

from reportlab.lib import colors
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable, Paragraph, SimpleDocTemplate, Spacer, Table

from .grids import Cell, Grid, Row, template
from .listing import Listing
from .texts import person

FONTS = (("Helvetica", "Helvetica-Bold"),) * 3 + (("Times-Roman", "Times-Bold"),) * 2 + (("Courier", "Courier-Bold"),)
ENCODING = "cp1252"  # all that the standard fonts can print
MARGIN = 40
PADDING = 14
FULL_SHEET = 590
BUSINESS = ("invoices", "statements", "pricelists")


def printable(listing: Listing) -> bool:
    text = "".join(value.text for record in listing.records for value in record.values() if value)
    return text.encode(ENCODING, "replace").decode(ENCODING) == text


class Sheet:
    def __init__(self, listing: Listing, layout: str) -> None:
        self.listing, self.layout, self.voice = listing, layout, listing.voice
        self.chance = chance = listing.voice.chance
        self.font, self.bold = chance.choice(FONTS)
        self.size = chance.one(7.5, 8, 9, 10)
        self.ruling = chance.one("grid", "grid", "lines", "head", "none", "stripes")
        self.wrap_at = chance.one(110, 160, 240)
        self.valign = chance.one("TOP", "TOP", "MIDDLE")
        self.bold_heads = chance.odds(0.75)
        self.width = A4[0] - 2 * MARGIN

    def pdf(self) -> bytes:
        chance = self.chance
        body = self._tables() if self.layout == "table" else self._lines()
        story = self._letterhead() if self.listing.domain.name in BUSINESS or chance.odds(0.2) else []
        story += [self._text(self.voice.phrase(2, 6), bold=True, size=15), Spacer(1, 10)]
        story += [self._paragraph() for _ in range(chance.one(0, 0, 1, 2))]
        if len(self.listing.records) > 5 and chance.odds(0.35):
            # A long preface pushes the end of the list onto a second sheet.
            while sum(each.wrap(self.width, A4[1])[1] + each.getSpaceAfter() for each in story) < FULL_SHEET:
                story.append(self._paragraph())
        story += [*body, Spacer(1, 14), *self._closing()]
        output = BytesIO()
        margins = {"leftMargin": MARGIN - 6, "rightMargin": MARGIN - 6, "topMargin": MARGIN}
        document = SimpleDocTemplate(output, pagesize=(self.width + 2 * MARGIN, A4[1]), invariant=True, **margins)
        footer = f"{self.voice.phrase(2, 4)}    {self.voice.date(self.voice.today)}    {self.voice.head('page')} "

        def foot(canvas: Any, _: Any) -> None:
            canvas.setFont(self.font, 7)
            canvas.drawString(MARGIN, 25, footer + str(canvas.getPageNumber()))

        document.build(story, onFirstPage=foot, onLaterPages=foot)
        return output.getvalue()

    def _text(self, text: str, *, bold: bool = False, size: float = 0, alignment: int = 0) -> Paragraph:
        size = size or self.size
        font = self.bold if bold else self.font
        style = ParagraphStyle("text", fontName=font, fontSize=size, leading=size * 1.2, alignment=alignment)
        return Paragraph(escape(text).replace("\n", "<br/>"), style)

    def _paragraph(self) -> Paragraph:
        paragraph = self._text(self.voice.prose(3, 6))
        paragraph.style.spaceAfter = 14
        return paragraph

    def _letterhead(self) -> list[Flowable]:
        voice = self.voice
        facts = {
            "reference": self.chance.code("##-#####"),
            "date": voice.date(voice.today),
            "phone": voice.fake.phone_number(),
        }
        blocks = [
            f"{person(voice)}\n{voice.fake.address()}",
            "\n".join(f"{voice.head(c)}: {v}" for c, v in facts.items()),
        ]
        sender = self._text(voice.fake.company(), bold=True, size=13)
        return [
            sender,
            self._text(voice.fake.address()),
            Spacer(1, 18),
            Table([[*map(self._text, blocks)]]),
            Spacer(1, 18),
        ]

    def _closing(self) -> list[Flowable]:
        voice, parts = self.voice, []
        if self.listing.domain.name == "invoices":
            net = sum(value.gold for record in self.listing.records if (value := record["amount"]))
            sums = {voice.word("subtotal"): net, f"{voice.head('vat')} 20%": net * 0.2, voice.word("total"): net * 1.2}
            style = [("FONT", (0, 0), (-1, -1), self.font, self.size), ("ALIGN", (1, 0), (1, -1), "RIGHT")]
            parts.append(
                Table([[label, voice.money(sum_)] for label, sum_ in sums.items()], style=style, hAlign="RIGHT")
            )
        parts += [self._text(f"{n + 1}) {voice.prose(1, 2)}", size=7) for n in range(self.chance.one(0, 0, 1, 3))]
        return [*parts, Spacer(1, 10), *(self._text(voice.prose(3, 7)) for _ in range(self.chance.one(0, 1, 2)))]

    def _lines(self) -> list[Flowable]:
        listing, chance = self.listing, self.chance
        others = [each for each in listing.ungrouped if not each.key]
        right = others.pop() if others and others[-1].plain and others[-1].concept in ("price", "page") else None
        templates = {each.id: template(listing, each, 0.2) for each in others}
        separator, bold, gap = chance.one(" | ", " – ", "\n", "; "), chance.odds(0.6), chance.one(1, 4, 8)
        parts: list[Flowable] = []
        for heading, run in listing.runs():
            parts += [Spacer(1, 8), self._text(heading, bold=True, size=12)]
            for record in run:
                texts = {name: value.text for name, value in record.items() if value}
                details = separator.join(templates[a.id].format(texts[a.id]) for a in others if a.id in texts)
                left = [self._text(texts[listing.key.id], bold=bold), self._text(details)]
                cells = [left, self._text(texts.get(right.id, "") if right else "", alignment=2)]
                parts += [
                    Table([cells], [self.width - 130, 90], style=[("VALIGN", (0, 0), (-1, -1), "TOP")]),
                    Spacer(1, gap),
                ]
        return parts

    def _tables(self) -> list[Flowable]:
        tables = Grid(self.listing).tables()
        widths = self._widths([row for _, rows in tables for row in rows])
        self.width = max(self.width, sum(widths))
        if self.chance.odds(0.6):
            widths = [width * self.width / sum(widths) for width in widths]
        parts: list[Flowable] = []
        for heading, rows in tables:
            parts += [Spacer(1, 8), self._text(heading, bold=True, size=11), Spacer(1, 4), self._table(rows, widths)]
        return parts

    def _widths(self, rows: list[Row]) -> list[float]:
        """Wide enough for every word, and for every value but a long text."""
        widths = [20.0] * sum(cell.columns for cell in rows[0].cells)
        for row in rows:
            at = 0
            for cell in row.cells:
                text = "\n".join(_printed(cell))
                word = max((stringWidth(each, self.bold, self.size) for each in re.split("[ \n]", text)), default=0)
                line = max(stringWidth(each, self.bold, self.size) for each in text.split("\n"))
                if cell.columns == 1:
                    widths[at] = max(widths[at], word, min(line, self.wrap_at if cell.pieces else 50))
                at += cell.columns
        return [width + PADDING for width in widths]

    def _table(self, rows: list[Row], widths: list[float]) -> Table:
        heads = sum(row.role == "head" for row in rows)
        style: list[tuple[Any, ...]] = [("VALIGN", (0, 0), (-1, -1), self.valign), *self._rules(heads)]
        data = []
        for y, row in enumerate(rows):
            line: list[Any] = []
            for cell in row.cells:
                if cell.columns > 1 or cell.rows > 1:
                    style.append(("SPAN", (len(line), y), (len(line) + cell.columns - 1, y + cell.rows - 1)))
                alignment = 1 if row.role == "head" and cell.columns > 1 else 2 if cell.numeric else 0
                bold = row.role not in ("record", "attribute") and self.bold_heads
                texts = [self._text(text, bold=bold, alignment=alignment) for text in _printed(cell)[:1]]
                texts += [self._text(text, size=self.size - 1.5, alignment=alignment) for text in _printed(cell)[1:]]
                line += [texts, *[""] * (cell.columns - 1)]
            data.append(line)
        return Table(data, widths, style=style, repeatRows=heads * self.chance.odds(0.7), hAlign="LEFT")

    def _rules(self, heads: int) -> list[tuple[Any, ...]]:
        if self.ruling == "stripes":
            return [("ROWBACKGROUNDS", (0, 0), (-1, -1), [colors.whitesmoke, colors.white])]
        if self.ruling == "head" and heads:
            return [("LINEBELOW", (0, heads - 1), (-1, heads - 1), 0.8, colors.black)]
        command = {"grid": "GRID", "lines": "LINEBELOW"}.get(self.ruling)
        return [(command, (0, 0), (-1, -1), 0.4, colors.grey)] if command else []


def _printed(cell: Cell) -> list[str]:
    return [piece.template.format(piece.value.text) for piece in cell.pieces] or [cell.text]
