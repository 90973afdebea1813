"""Shared values that stand at the head of a row, such as the stop before a row of times."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import fmean, median

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import ALPHANUMERIC, LETTER, Piece, Reading, cut
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.matching.crosstab.names import name_in
from pagesight.layout import Block
from pagesight.layout.lanes import cluster
from pagesight.layout.lines import Line
from pagesight.layout.nesting import NO_FLOW
from pagesight.layout.rows import Placed, RowIndex, level

_ALIGNED = 2.5
_TWIN = 0.8  # another column of heads must be nearly as well supported as the best
_CONTINUED_ROW, _FIRST_VALUE = 2.6, 25  # em
_CELL_GAP, _TALL_CELL, _TOUCHING = 0.45, 3, 0.1  # em
_NAMELIKE = 0.42  # a place needs no telling word, so that more support than this says little
_TIGHT = 0.9  # of the distance between rows; lines that are closer are one cell
_OPEN_ENDS = ("/", "-", ",", "&", "@")
_SERIAL = re.compile(r"\d{1,3}(?:[.,]\d)? +")


@dataclass(slots=True, eq=False)
class _Head:
    candidate: Candidate
    left: float
    right: float
    support: float
    column: int = 0


@dataclass(slots=True, eq=False)
class _Row:
    block: Block
    band: Placed
    anchors: list[tuple[float, int]] = field(default_factory=list)  # the x and number of each record
    heads: list[_Head] = field(default_factory=list)
    others: list[float] = field(default_factory=list)  # the x of records in a table beside, whose rows are offset


def find_row_heads(
    document: Document, seeker: Seeker, anchors: Sequence[Candidate], is_free: Callable[[Candidate], bool]
) -> dict[int, Candidate]:
    rows = _rows(document, seeker, anchors, is_free)
    heads = [head for row in rows for head in row.heads]
    if not heads:
        return {}
    columns = _columns(heads)
    merits = {number: _merit(column) for number, column in columns.items()}
    best = columns[max(merits, key=merits.__getitem__)]
    anchor_places = {anchor.place for anchor in anchors}
    trusted = {
        number for number, column in columns.items() if column is best or _is_twin(column, best, rows, anchor_places)
    }
    left, right = min(head.left for head in best), max(head.right for head in best)
    floor = 0.5 * fmean(head.support for head in best)
    if seeker.field.type == "place":
        _drop_serial_numbers(
            [head for head in heads if head.column in trusted or (head.left < right and left < head.right)]
        )
    members: dict[int, Candidate] = {}
    previous: tuple[_Row, list[_Head]] | None = None
    for row in rows:
        eligible = [
            head
            for head in row.heads
            if head.column in trusted or (head.left < right and left < head.right and head.support >= floor)
        ]
        chosen = _one_between_anchors(row, eligible, merits, anchor_places)
        if not chosen and previous and _continues(previous[0], row):
            chosen = previous[1]
        previous = (row, chosen) if chosen else None
        lefts = [head.left for head in chosen]
        for x, record in row.anchors if chosen else ():
            members[record] = chosen[max(bisect_left(lefts, x) - 1, 0)].candidate
    return members


def _columns(heads: list[_Head]) -> dict[int, list[_Head]]:
    """Heads line up at the left, unless far more of them do at the right or in the middle."""
    edges = [(head.left, head.right, (head.left + head.right) / 2) for head in heads]
    numbers = [cluster(xs, _ALIGNED) for xs in zip(*edges, strict=True)]
    choices = [[3 * numbers[edge][x] + edge for edge, x in enumerate(xs)] for xs in edges]
    named = {(number, head.candidate.text) for head, each in zip(heads, choices, strict=True) for number in each}
    sizes = Counter(number for number, _ in named)
    columns: dict[int, list[_Head]] = defaultdict(list)
    for head, (left, *others) in zip(heads, choices, strict=True):
        other = max(others, key=sizes.__getitem__)
        head.column = other if sizes[other] > 1.5 * sizes[left] + 1 else left
        columns[head.column].append(head)
    return columns


def _drop_serial_numbers(heads: list[_Head]) -> None:
    """A number before every name counts the rows or the distance, unless the names need it, as "14 St" does."""
    names = [head for head in heads if head.support >= 0.5 * _NAMELIKE]
    numbered = [(head, match) for head in names if (match := _SERIAL.match(head.candidate.text))]
    rests = {head.candidate.text[match.end() :] for head, match in numbered}
    if len(numbered) >= 0.8 * len(names) and len(rests) > max(3, 0.4 * len({h.candidate.text for h, _ in numbered})):
        for head, match in numbered:
            if head.candidate.start + match.end() < head.candidate.end:
                head.candidate = replace(head.candidate, start=head.candidate.start + match.end())


def _rows(
    document: Document, seeker: Seeker, anchors: Sequence[Candidate], is_free: Callable[[Candidate], bool]
) -> list[_Row]:
    rows: dict[tuple[int, int], _Row] = {}
    for record, anchor in enumerate(anchors):
        block = anchor.block
        band: Placed = block
        if len(block.lines) > 1 and _is_drawn_grid(document, block):
            fragment = block.fragment_at(anchor.start)
            band = next(line for line in block.lines if fragment in line.fragments)
        key = (round(band.top / 2), round(band.bottom / 2))
        row = rows.get(key) or rows.setdefault(key, _Row(block, band))
        row.anchors.append((anchor.extent()[0], record))
    taken = {anchor.block for anchor in anchors if anchor.end - anchor.start == len(anchor.block.text)}
    cells = _Cells(document, seeker, anchors, [row.band for row in rows.values()])
    for row in rows.values():
        row.anchors.sort()
        beside = [block for block in document.layout.rows.beside(row.band) if block is not row.block]
        row.others = [b.left for b in beside if b in taken and abs(b.top - row.band.top) > 1 and not seeker.is_token]
        for blocks in ([row.block, *beside], cells.between_rows(row)):
            for block in blocks:
                if (block not in taken or seeker.is_token) and not block.fragments[0].rotation:
                    row.heads += [_head(seeker, found) for found in cells.read(block, row.band) if is_free(found)]
            if any(head.support >= 0.5 * _NAMELIKE for head in row.heads):
                break
    return sorted(rows.values(), key=lambda row: row.band.top)


def _head(seeker: Seeker, candidate: Candidate) -> _Head:
    support = min(candidate.support, _NAMELIKE) if seeker.field.type == "place" else candidate.support
    return _Head(candidate, *candidate.extent(), support)


def _is_drawn_grid(document: Document, block: Block) -> bool:
    """In a grid of bare values without markup, only the rows of values show where a cell starts and ends."""
    return block.unit == NO_FLOW and document.anchor.is_token and not document.own


class _Cells:
    """Reads the heads in a block. Close names may have been taken for a paragraph, and a wrapped one for two."""

    def __init__(self, document: Document, seeker: Seeker, anchors: Sequence[Candidate], bands: list[Placed]) -> None:
        self._document, self._seeker, self._bands = document, seeker, RowIndex(bands)
        peeled = (r for r in (Reading.PEELED_BLOCK, Reading.PEELED_RUN) if r in seeker.readings)
        self._reading = next(peeled, seeker.readings[0])
        self._anchored = {anchor.block for anchor in anchors}
        steps = [lower - upper for upper, lower in pairwise(sorted(band.top for band in bands)) if lower - upper > 4]
        self._pitch = median(steps or [0])

    def between_rows(self, row: _Row) -> Iterator[Block]:
        """One name for two rows may stand halfway between them, and one in a tall cell anywhere in it."""
        if self._document.own or not self._document.anchor.is_token:
            return
        layout, band, em = self._document.layout, row.band, row.block.look.size
        for block in layout.rows.between(band.top - _TALL_CELL * em, band.bottom + _TALL_CELL * em):
            cell = layout.nesting.cell(block.unit)
            rect = None if cell is None else layout.page.boxes[cell].rect
            top, bottom = (rect.y, rect.bottom) if rect else (block.top, block.bottom)
            if top < band.bottom - _TOUCHING * em and band.top + _TOUCHING * em < bottom and not self._is_row(block):
                yield block

    def read(self, block: Block, band: Placed) -> Sequence[Candidate]:
        document, seeker = self._document, self._seeker
        if seeker.is_token or self._reading != Reading.PEELED_BLOCK or not _is_drawn_grid(document, block):
            found = document.candidates(seeker, block, self._reading)
            is_label = not found and not document.own and seeker.labels.name(block.text) == 1
            return [name] if is_label and (name := name_in(document, seeker, block)) else found
        if block in document.skipped or not LETTER.search(block.text):
            return ()
        lines = self._cell(block, band)
        values = document.candidates(document.anchor, block, Reading.BLOCK)
        holes = [(v.start, v.end) for v in values if block in self._anchored or v.support > _NAMELIKE]
        pieces = cut(block.text, _span(block, lines), holes)
        found = [head for piece in pieces if (head := name_in(document, seeker, block, piece))]
        return [self._with_wrapped_line(found[0], band)] if len(found) == len(block.lines) == 1 else found

    def _is_row(self, item: Placed) -> bool:
        return any(level(item, band) for band in self._bands.between(item.top, item.bottom))

    def _cell(self, block: Block, band: Placed) -> list[Line]:
        cells = [[block.lines[0]]]
        for line in block.lines[1:]:
            cell = cells[-1]
            if not self._is_wrapped(cell[-1], line) and self._has_values(line) and any(map(self._has_values, cell)):
                cells.append([])
            cells[-1].append(line)
        return next((cell for cell in cells if any(level(line, band) for line in cell)), cells[0])

    def _has_values(self, line: Line) -> bool:
        """A row may hold nothing but the strokes for trips that pass by."""
        beside = self._document.layout.rows.beside(line)
        return self._is_row(line) or sum(not ALPHANUMERIC.search(block.text) for block in beside) > 2

    def _is_wrapped(self, upper: Line, lower: Line) -> bool:
        if upper.last.text.endswith(_OPEN_ENDS) or lower.first.text.startswith("("):
            return True
        tops = [
            band.top
            for band in self._bands.between(upper.top, lower.bottom)
            if level(band, upper) or level(band, lower)
        ]
        is_one_row = not tops or max(tops) - min(tops) < 0.5 * (lower.top - upper.top)
        return is_one_row and (
            lower.top - upper.top < _TIGHT * self._pitch or (self._is_row(upper) and self._is_row(lower))
        )

    def _with_wrapped_line(self, head: Candidate, band: Placed) -> Candidate:
        block, size = head.block, head.look.size
        for other in self._document.layout.rows.between(block.top - 0.4 * size, block.bottom + 0.4 * size):
            if other.look != block.look or abs(other.left - block.left) > 1.5 * size or level(other, block):
                continue
            upper, lower = sorted((block, other), key=lambda each: each.top)
            if self._is_wrapped(upper.lines[-1], lower.lines[0]) and (
                level(other, band) or not self._has_values(other.lines[0])
            ):
                lines = [Candidate(each, 0, len(each.text), head.support, head.look) for each in (upper, lower)]
                if len(other.lines) == 1 and block not in self._anchored:
                    return replace(lines[0], below=(lines[1],))
        return head


def _span(block: Block, lines: list[Line]) -> Piece:
    """The text of some lines, without a mark from the next column that a long name comes close to."""
    fragments = [fragment for line in lines for fragment in line.fragments if not fragment.marker] or block.fragments
    if len(fragments) > 1 and len(fragments[-1].text) == 1:
        gap = fragments[-1].left - fragments[-2].right
        fragments = fragments[:-1] if gap > _CELL_GAP * block.look.size else fragments
    starts = dict(zip(block.fragments, block.starts, strict=True))
    return starts[fragments[0]], starts[fragments[-1]] + len(fragments[-1].text)


def _merit(column: list[_Head]) -> float:
    """Heads differ from row to row, unlike a note or a unit that is repeated down the table."""
    return sum({head.candidate.text: head.support**2 for head in column}.values())


def _is_twin(column: list[_Head], best: list[_Head], rows: list[_Row], anchor_places: set[tuple[int, int]]) -> bool:
    """Whether these are the heads of another table, beside the best one or on another sheet."""
    looks = {head.candidate.look.key for head in best}
    texts = {head.candidate.text for head in column}
    if len(texts) < 2 or sum(head.candidate.look.key in looks for head in column) < 0.5 * len(column):
        return False
    if column[0].candidate.place in anchor_places:
        return texts <= {head.candidate.text for head in best} and len(texts) == len(column) >= 0.8 * len(best)
    named_alike = len(texts & {head.candidate.text for head in best}) >= 0.5 * len(texts)
    supports = [fmean(head.support for head in heads) for heads in (column, best)]
    return named_alike or (supports[0] >= _TWIN * supports[1] and _heads_most_rows(column, rows))


def _heads_most_rows(column: list[_Head], rows: list[_Row]) -> bool:
    """Unlike "Then Every Hour Until", which is written down a part of a table."""
    left = column[0].left
    to_right = [row for row in rows if any(0 < x - left < _FIRST_VALUE * row.block.look.size for x, _ in row.anchors)]
    return len(column) >= _TWIN * len(to_right) and (bool(to_right) or len(column) > 3)


def _one_between_anchors(
    row: _Row, heads: list[_Head], merits: dict[int, float], anchor_places: set[tuple[int, int]]
) -> list[_Head]:
    xs = sorted([*(x for x, _ in row.anchors), *row.others])
    stretches: dict[int, list[_Head]] = defaultdict(list)
    for head in heads:
        stretches[bisect_left(xs, head.left - 0.5)].append(head)
    chosen = [
        max(stretch, key=lambda head: (head.support >= 0.5 * _NAMELIKE, merits[head.column], head.support))
        for _, stretch in sorted(stretches.items())
    ]
    if len(chosen) > 1 and chosen[0].candidate.place in anchor_places:
        return [head for head in chosen if head is chosen[0] or merits[head.column] >= 0.8 * merits[chosen[0].column]]
    return chosen


def _continues(above: _Row, row: _Row) -> bool:
    """A row without a head of its own, such as the departures under the arrivals, goes on from the one above."""
    close = row.band.top - above.band.top < _CONTINUED_ROW * row.block.look.size
    return close and above.block.sheet == row.block.sheet and not level(above.band, row.band) and not _is_prose(row)


def _is_prose(row: _Row) -> bool:
    return any(head.candidate.text.count(" ") > 1 for head in row.heads)
