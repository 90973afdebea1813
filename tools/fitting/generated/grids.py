"""A list as rows of cells, for tables in HTML and in PDF alike."""

from dataclasses import dataclass, field, replace
from itertools import groupby

from .domains import Attribute
from .listing import Listing
from .values import Record, Value, type_of

NUMERIC = ("integer", "number", "money")
SUMMED = ("amount", "debit", "credit", "population", "imports", "exports", "cases", "budget", "actual", "value")


@dataclass(frozen=True)
class Piece:
    """A value, with the words around it."""

    attribute: Attribute
    value: Value
    template: str = "{}"


@dataclass
class Cell:
    text: str = ""
    pieces: list[Piece] = field(default_factory=list)
    columns: int = 1
    rows: int = 1
    covered: bool = False  # by a cell above that spans rows
    numeric: bool = False


@dataclass
class Row:
    role: str  # head, record, section, total, or attribute where each record is a column
    cells: list[Cell]


def template(listing: Listing, attribute: Attribute, labelled: float) -> str:
    """The words around a value that has no head above it."""
    chance = listing.voice.chance
    if attribute.key or (attribute.plain and not chance.odds(labelled)) or attribute.kind in ("paragraph", "teaser"):
        return "{}"
    templates = [word for word in listing.voice.words(attribute.concept) if "{}" in word]
    word = chance.choice([listing.heads[attribute.concept], *templates])
    return word if "{}" in word else f"{word} {attribute.period}".strip() + chance.one(": {}", ": {}", ": {}", " {}")


class Grid:
    """One random way to set a list as a table."""

    def __init__(self, listing: Listing) -> None:
        chance = listing.voice.chance
        self.listing = listing
        self.grouping = chance.one("section", "section", "tables", "span", "blank") if listing.group else ""
        shown = listing.ungrouped
        if listing.group and self.grouping in ("span", "blank"):
            shown.insert(0, listing.group)
        periodic = any(each.period for each in shown)
        if periodic and chance.odds(0.4):
            shown = _by_period(shown)
        elif not periodic and len(shown) > 3 and chance.odds(0.3):
            shown.insert(chance.randrange(1, len(shown)), shown.pop(chance.randrange(1, len(shown))))
        self.headed = listing.domain.layouts == "grid" or not all(a.plain for a in shown) or chance.odds(0.7)
        if listing.domain.layouts != "grid" and chance.odds(0.12):
            self.headed = False
        self.second_row = self._second_row(shown)
        self.columns = self._columns([each for each in shown if each not in self.second_row])
        self.templates = {each.id: template(listing, each, 0.2) for each in shown}
        self.joint_heads = chance.odds(0.5)
        self.blank = chance.one("", "", "", "-", "–", "n/a")

    def tables(self) -> list[tuple[str, list[Row]]]:
        """Each table, with its heading."""
        heads = self._heads() if self.headed else []
        if self.grouping == "tables":
            return [(heading, heads + self._body(run)) for heading, run in self.listing.runs()]
        rows = list(heads)
        for heading, run in self.listing.runs():
            if self.grouping == "section":
                rows.append(Row("section", [Cell(heading, columns=len(self.columns))]))
            rows += self._body(run)
        if self._can_turn(heads) and self.listing.voice.chance.odds(0.3):
            turned = zip(*(row.cells for row in rows), strict=True)
            return [("", [Row("attribute" if index else "head", list(cells)) for index, cells in enumerate(turned)])]
        return [("", rows + self._totals())]

    def _can_turn(self, heads: list[Row]) -> bool:
        simple = len(heads) == 1 and not self.grouping and not self.second_row and self.columns[0][0].key
        return simple and len(self.listing.records) <= 6 and all(a.kind != "paragraph" for a in self.listing.attributes)

    def _second_row(self, shown: list[Attribute]) -> list[Attribute]:
        if self.grouping == "span" or len(shown) < 4 or self.listing.domain.layouts == "grid":
            return []
        long = [each for each in shown if each.kind in ("paragraph", "teaser")]
        if long and self.listing.voice.chance.odds(0.6):
            return long
        return [each for each in shown[-2:] if not each.key] if self.listing.voice.chance.odds(0.1) else []

    def _columns(self, shown: list[Attribute]) -> list[list[Attribute]]:
        chance = self.listing.voice.chance
        sharing = 0 if self.listing.domain.layouts == "grid" else chance.one(0, 0, 0.25, 0.45)
        columns: list[list[Attribute]] = []
        for attribute in shown:
            free = len(columns) > 0 and len(columns[-1]) < 2 and columns[-1][0] != self.listing.group
            if free and len(shown) > 3 and not attribute.key and chance.odds(sharing):
                columns[-1].append(attribute)
            else:
                columns.append([attribute])
        return columns

    def _heads(self) -> list[Row]:
        heads, chance = self.listing.heads, self.listing.voice.chance
        firsts = [column[0] for column in self.columns]
        if not any(each.period for each in firsts) or chance.odds(0.25):
            names = [[heads[a.concept] for a in (c if self.joint_heads else c[:1])] for c in self.columns]
            texts = [f"{' / '.join(name)} {a.period}".strip() for name, a in zip(names, firsts, strict=True)]
            return [Row("head", [Cell(t, numeric=_numeric(a)) for t, a in zip(texts, firsts, strict=True)])]
        periodic = [each for each in firsts if each.period]
        period_above = periodic[0].period == periodic[1].period
        paths = [
            (a.period, heads[a.concept]) if period_above and a.period else (heads[a.concept], a.period) for a in firsts
        ]
        upper, lower = [], []
        for name, run in groupby(paths, key=lambda path: path[0]):
            under = [path[1] for path in run]
            upper.append(Cell(name, columns=len(under), rows=1 if under[0] else 2))
            lower += [Cell(text, covered=not text, numeric=True) for text in under]
        return [Row("head", upper), Row("head", lower)]

    def _body(self, run: list[Record]) -> list[Row]:
        rows = []
        for index, record in enumerate(run):
            cells = [self._cell(column, record, self.headed) for column in self.columns]
            if self.grouping == "span":
                cells[0] = Cell(covered=True) if index else replace(cells[0], rows=len(run))
            elif self.grouping == "blank" and index:
                cells[0] = Cell()
            rows.append(Row("record", cells))
            below = self._cell(self.second_row, record, headed=False) if self.second_row else Cell()
            if below.pieces:
                rows.append(Row("record", [replace(below, columns=len(self.columns), numeric=False)]))
        return rows

    def _cell(self, column: list[Attribute], record: Record, headed: bool) -> Cell:
        pieces = [
            Piece(each, value, "{}" if headed and each == column[0] else self.templates[each.id])
            for each in column
            if (value := record[each.id])
        ]
        return Cell("" if pieces else self.blank, pieces, numeric=_numeric(column[0]))

    def _totals(self) -> list[Row]:
        voice = self.listing.voice
        if self.columns[0][0].kind == "years" or not voice.chance.odds(0.6):
            return []
        cells = [Cell(self._sum(column[0]), numeric=True) for column in self.columns]
        if not any(cell.text for cell in cells):
            return []
        cells[next(i for i, column in enumerate(self.columns) if column[0].key)] = Cell(voice.word("total"))
        return [Row("total", cells)]

    def _sum(self, attribute: Attribute) -> str:
        if attribute.concept not in SUMMED:
            return ""
        total = sum(value.gold for record in self.listing.records if (value := record[attribute.id]))
        return self.listing.voice.number(total, 2 if type_of(attribute) == "money" else 0)


def _numeric(attribute: Attribute) -> bool:
    return type_of(attribute) in NUMERIC


def _by_period(shown: list[Attribute]) -> list[Attribute]:
    periods = list(dict.fromkeys(each.period for each in shown if each.period))
    ordered = iter(sorted((each for each in shown if each.period), key=lambda each: periods.index(each.period)))
    return [next(ordered) if each.period else each for each in shown]
