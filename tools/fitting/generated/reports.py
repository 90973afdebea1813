"""Statistical tables in PDF. Their columns look alike and have gaps, so that only the heads tell them apart."""

import re
from dataclasses import dataclass
from html import escape
from io import BytesIO
from itertools import groupby
from typing import Any

from reportlab.lib import colors
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer, Table

from .cases import Case
from .chance import Chance
from .sheets import FONTS, MARGIN
from .voice import Voice

MEASURES = """Number of cases|Rate per 1,000|Per cent|Area|Annual growth|Exports|Imports|Share of total (%)|Median|Mean
Standard error|No. of schools|Budget estimate|Actual|Deaths|Index|Pupils enrolled|Loans approved|Loans repaid|Yield
Amount (EUR million)|Households|Sample size|Staff|Output (tonnes)|Beds|Permits issued|Permits refused|Rainfall (mm)"""
DIVISIONS = """Men|Women|Total
Rural|Urban|Total
Public sector|Private sector
Full-time|Part-time
Domestic|Foreign|All
Resident|Non-resident
Wheat|Barley|Maize
Primary|Secondary|Tertiary
2009|2010|2011
FY 2018|FY 2019
1991-2001|2001-2011"""
COMPLEMENTS = (("Paid out", "Paid in"), ("Debit", "Credit"), ("Withdrawals", "Deposits"), ("Surplus", "Deficit"))
NILS = ("", "", "-", "–", "..", "n/a", "Nil", "(X)")
UNNAMED = frozenset({"of", "per", "no", "eur", "million", "tonnes", "mm", "1", "000"})
WIDTH, STUB_WIDTH = 68, 150

Heads = tuple[str, ...]


@dataclass(frozen=True)
class Column:
    heads: Heads
    digits: int  # after the point
    values: list[float | None]


def report_pdf(chance: Chance) -> Case:
    voice = Voice(chance, ["en"])
    stub, field, make = chance.one(
        ("Region", "region:place", voice.fake.city),
        ("Name of district", "district:place", voice.fake.city),
        ("", "category:text", lambda: voice.phrase(1, 8)),
        ("Item", "item:text", lambda: voice.phrase(2, 9)),
        ("Particulars", "description:text", lambda: f"{voice.phrase(1, 3)} {voice.fake.company()}"),
        ("Institution", "institution:organization", voice.fake.company),
    )
    names = list(dict.fromkeys(make() for _ in range(chance.randint(4, 16))))
    columns = _columns(chance, len(names))
    asked = {_name(each, columns, chance): each for each in chance.some(columns, 1, 3)}
    asked = dict(sorted(asked.items(), key=lambda item: columns.index(item[1])))
    types = (
        f"{name}:{'number' if each.digits or chance.odds(0.3) else 'integer'}{'?' * (None in each.values)}"
        for name, each in asked.items()
    )
    key = field.partition(":")[0]
    records = [{key: row} | {name: each.values[at] for name, each in asked.items()} for at, row in enumerate(names)]
    gold = {"schema": "open", "fields": ", ".join([field, *types]), "key": key, "records": "many", "layout": "table"}
    return Case("document.pdf", _pdf(voice, stub, names, columns), gold | {"documents": {"document.pdf": records}})


def _columns(chance: Chance, count: int) -> list[Column]:
    measures = [(each,) for each in chance.sample(re.split("[|\n]", MEASURES), 7)]
    one, other = ([(each,) for each in line.split("|")] for line in chance.sample(DIVISIONS.split("\n"), 2))
    upper, lower = chance.one((measures[:2], one), (one, measures[:2]), (one, other), (measures[:3], other[:2]))
    nested = [outer + inner for outer in upper for inner in lower if outer != inner]
    heads = chance.one(measures[: chance.randint(2, 7)], [measures[-1], *one], nested, [measures[-1], *nested])
    sizes = {each: chance.one((2, 1), (3, 0), (5, 0), (6, 0), (4, 2)) for each in dict.fromkeys(h[-1] for h in heads)}
    gaps, columns = chance.one(0, 0.15, 0.15, 0.45), []
    for each in heads:
        size, digits = sizes[each[-1]]
        values = [round(chance.spread(1, 10**size), digits) for _ in range(count)]
        columns.append(
            Column(each, digits, [None if at > 1 and chance.odds(gaps) else v for at, v in enumerate(values)])
        )
    if len(columns) < 5 and chance.odds(0.5):
        sides = [0, 1, *(chance.odds(0.25) for _ in range(count - 2))]
        pair = [[round(chance.spread(1, 5000), 2) if side == own else None for side in sides] for own in (0, 1)]
        columns[:0] = [
            Column((head,), 2, values) for head, values in zip(chance.choice(COMPLEMENTS), pair, strict=True)
        ]
    return columns


def _name(column: Column, columns: list[Column], chance: Chance) -> str:
    """Some words of each level of its head, in either order."""

    def words(head: str) -> list[str]:
        return [word for word in re.findall(r"[a-z]+|\d+", head.lower()) if word not in UNNAMED]

    others = {word for each in columns for head in each.heads if head not in column.heads for word in words(head)}
    levels = []
    for head in column.heads:
        telling = [word for word in words(head) if word not in others and len(word) > 3]
        levels.append(telling[-1:] if telling and chance.odds(0.5) else words(head))
    chance.shuffle(levels)
    name = "_".join(word for level in sorted(levels, key=lambda level: level[0].isdigit()) for word in level)
    return f"year_{name}" if name[0].isdigit() else name


def _pdf(voice: Voice, stub: str, names: list[str], columns: list[Column]) -> bytes:
    chance, depth = voice.chance, max(len(column.heads) for column in columns)
    (plain, bold), size, nil = chance.choice(FONTS), chance.one(7, 8, 9), chance.choice(NILS)
    text = ParagraphStyle("text", fontName=plain, fontSize=size, leading=1.2 * size)
    head = ParagraphStyle("head", text, fontName=chance.one(bold, bold, plain), alignment=chance.one(1, 2))
    rows: list[list[Any]] = [[""] * (len(columns) + 1) for _ in range(depth)]
    rows[-1] = [Paragraph(stub, text), *(Paragraph(column.heads[-1], head) for column in columns)]
    style: list[tuple[Any, ...]] = [("FONT", (0, 0), (-1, -1), plain, size), ("ALIGN", (1, 0), (-1, -1), "RIGHT")]
    style += [("VALIGN", (0, 0), (-1, -1), chance.one("TOP", "TOP", "MIDDLE", "BOTTOM"))]
    for upper, members in groupby(enumerate(columns, 1), key=lambda each: each[1].heads[:-1]):
        first, *_, last = [at for at, _ in members] * 2
        if upper:
            rows[0][first] = Paragraph(upper[0], ParagraphStyle("upper", head, alignment=1))
            style += [("SPAN", (first, 0), (last, 0)), ("LINEBELOW", (first, 0), (last, 0), 0.4, colors.black)]
    for at, name in enumerate(names):
        figures = ((column.values[at], column.digits) for column in columns)
        rows.append([Paragraph(escape(name), text), *(nil if v is None else voice.number(v, n) for v, n in figures)])
    ruled = chance.one(("GRID", (0, 0), (-1, -1)), ("LINEBELOW", (0, depth - 1), (-1, chance.one(-1, depth - 1))))
    table = Table(rows, [STUB_WIDTH, *[WIDTH] * len(columns)], style=[*style, (*ruled, 0.4, colors.black)])
    title = Paragraph(
        f"Table {chance.randint(1, 20)}. {voice.phrase(3, 8)}", ParagraphStyle("title", text, fontName=bold)
    )
    story = [Paragraph(voice.prose(0, 8), text), Spacer(1, 14), title, Spacer(1, 6), table, Spacer(1, 4)]
    story += [Paragraph(f"Source: {voice.phrase()}.", text), Spacer(1, 14), Paragraph(voice.prose(0, 8), text)]
    file, width = BytesIO(), max(STUB_WIDTH + WIDTH * len(columns) + 3 * MARGIN, 595)
    SimpleDocTemplate(file, pagesize=(width, 842), leftMargin=MARGIN, rightMargin=MARGIN, invariant=True).build(story)
    return file.getvalue()
