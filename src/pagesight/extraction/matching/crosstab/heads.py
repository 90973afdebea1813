"""Which heads each shared field takes: those of the rows, of the columns, or of the sections."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from pagesight.extraction.candidates.claims import Claims
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.matching.crosstab.cells import Cell, Table
from pagesight.extraction.matching.crosstab.column_heads import find_column_heads
from pagesight.extraction.matching.crosstab.names import is_day, wording
from pagesight.extraction.matching.crosstab.row_heads import find_row_heads
from pagesight.extraction.matching.crosstab.section_heads import find_section_heads
from pagesight.extraction.matching.crosstab.time_grid import usual_step

Relation = Literal["row", "column", "section"]

_FULL_SUPPORT = 0.6  # any name may be a place, so more says little
_LEAST_MERIT, _LEAST_OPTIONAL_MERIT = 0.2, 0.35
# Factors of a merit:
_PRIORS: dict[Relation, float] = {"row": 1.0, "column": 0.9, "section": 0.7}
_LABELLED = 1.5
_TAKEN = 0.6  # another field has the same relation
_ACROSS_TRIPS = 0.75  # the stops would be further apart than the trips
_DAY_AS_PLACE = 0.1
_LABEL_REACH = 4  # em


@dataclass(slots=True, eq=False)
class Heads:
    """One way to give a field to the cells of a table."""

    seeker: Seeker
    relation: Relation
    members: dict[Cell, Candidate]
    kinds: float = 0  # of such headings on the whole page
    merit: float = 0.0
    rival: "Heads | None" = None  # the best other way

    @property
    def names(self) -> list[Candidate]:
        return list(dict.fromkeys(self.members.values()))


class HeadFinder:
    """Column heads and headings are found for the whole page, as they hold beyond a gap or the end of a sheet."""

    def __init__(self, document: Document, tables: Sequence[Table], relations: Sequence[Relation]) -> None:
        self._document, self._relations = document, relations
        self._values = Claims()
        cells = [cell for table in tables for cell in table.cells]
        for cell in cells:
            for piece in cell.value.pieces:
                self._values.add(piece)
        values, is_free = [cell.value for cell in cells], self._values.is_free
        self._above: dict[Seeker, list[tuple[Relation, dict[Cell, Candidate], int]]] = {}
        for seeker in document.shared:
            found: list[tuple[Relation, dict[int, Candidate]]] = [
                ("column", find_column_heads(document, seeker, values, is_free)),
                *(("section", rank) for rank in find_section_heads(document, seeker, values, is_free)),
            ]
            self._above[seeker] = [
                (relation, {cells[n]: head for n, head in rank.items()}, _kinds(set(rank.values())))
                for relation, rank in found
            ]

    def assign(self, table: Table) -> list[Heads]:
        """The field with the clearest heads takes them first. A field that finds none is left out."""
        chosen: list[Heads] = []
        waiting = list(self._document.shared)
        while waiting:
            required = [seeker for seeker in waiting if not seeker.field.optional]
            options = [heads for seeker in required or waiting for heads in self._options(seeker, table, chosen)]
            best = max(options, key=lambda heads: heads.merit, default=None)
            if best is None or best.merit < (_LEAST_MERIT if required else _LEAST_OPTIONAL_MERIT):
                break
            rivals = (heads for heads in options if heads.seeker is best.seeker and heads is not best)
            best.rival = max(rivals, key=lambda heads: heads.merit, default=None)
            chosen.append(best)
            waiting.remove(best.seeker)
        return chosen

    def _options(self, seeker: Seeker, table: Table, chosen: list[Heads]) -> Iterator[Heads]:
        taken = {piece.block for heads in chosen for name in heads.names for piece in name.pieces}

        def is_free(head: Candidate) -> bool:
            return head.block not in taken and self._values.is_free(head)

        values = [cell.value for cell in table.cells]
        in_rows = {} if seeker.field.type == "heading" else find_row_heads(self._document, seeker, values, is_free)
        options = [Heads(seeker, "row", {table.cells[record]: head for record, head in in_rows.items()})]
        row_heads = {name.block for name in in_rows.values()}
        for relation, members, kinds in self._above[seeker]:
            free = {cell: head for cell in table.cells if (head := members.get(cell)) and is_free(head)}
            if relation != "section" or row_heads.isdisjoint(head.block for head in free.values()):
                options.append(Heads(seeker, relation, free, kinds=kinds))
        for heads in options:
            if heads.members and heads.relation in self._relations:
                is_taken = any(other.relation == heads.relation for other in chosen)
                heads.merit = self._merit(heads, table) * (_TAKEN if is_taken else 1)
                yield heads

    def _merit(self, heads: Heads, table: Table) -> float:
        names = heads.names
        distinct = heads.kinds if heads.relation == "section" else _kinds(names)
        variety = distinct / (distinct + 1) * min(1, distinct / len(names)) ** 0.5
        fit = fmean(_fit(heads.seeker, name) for name in names)
        label = _LABELLED if self._is_labelled(heads.seeker, names[0]) else 1
        coverage = len(heads.members) / len(table.cells)
        return float(coverage * variety * fit * label * _PRIORS[heads.relation] * self._direction(heads, table))

    def _is_labelled(self, seeker: Seeker, first: Candidate) -> bool:
        """The field's name stands before its first head, or over it."""
        layout, block = self._document.layout, first.block
        if seeker.labels.beside(block.text, first.start, first.end):
            return True
        over = layout.above(block, _LABEL_REACH * block.look.size)[:1]
        return any(seeker.labels.name(other.text) == 1 for other in over)

    def _direction(self, heads: Heads, table: Table) -> float:
        if self._document.anchor.field.type != "time" or heads.seeker.field.type != "place":
            return 1
        down, across = usual_step(table.columns), usual_step(table.rows)
        if down is None or across is None or heads.relation == "section":
            return 1
        return 1 if (down <= across) == (heads.relation == "row") else _ACROSS_TRIPS


def _kinds(names: Collection[Candidate]) -> int:
    """Each name counts, and counts again if it differs in more than a number."""
    texts = {name.text for name in names}
    return len(texts) + len(set(map(wording, texts)))


def _fit(seeker: Seeker, name: Candidate) -> float:
    if seeker.field.type == "place" and is_day(name.text):
        return _DAY_AS_PLACE
    return float(min(1, name.support / _FULL_SUPPORT) ** 0.5)
