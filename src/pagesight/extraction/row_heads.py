"""Shared values that stand at the head of a row, such as the stop before a row of times."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from pagesight.extraction.averages import mean
from pagesight.extraction.candidates import Candidate, Seeker
from pagesight.extraction.document import Document
from pagesight.extraction.pieces import Reading
from pagesight.layout import Block
from pagesight.layout.lanes import cluster
from pagesight.layout.rows import level

_ALIGNED = 2.5
_TWIN = 0.8  # another column of heads must be nearly as well supported as the best
_CONTINUED_ROW = 2.6  # em


@dataclass(slots=True, eq=False)
class _Head:
    candidate: Candidate
    left: float
    right: float
    column: int = 0


@dataclass(slots=True, eq=False)
class _Row:
    block: Block
    anchors: list[tuple[float, int]] = field(default_factory=list)  # the x and number of each record
    heads: list[_Head] = field(default_factory=list)


def find_row_heads(
    document: Document, seeker: Seeker, anchors: Sequence[Candidate], is_free: Callable[[Candidate], bool]
) -> dict[int, Candidate]:
    rows = _rows(document, seeker, anchors, is_free)
    heads = [head for row in rows for head in row.heads]
    if not heads:
        return {}
    numbers = cluster((head.left for head in heads), _ALIGNED)
    columns: dict[int, list[_Head]] = defaultdict(list)
    for head in heads:
        head.column = numbers[head.left]
        columns[head.column].append(head)
    merits = {number: _merit(column) for number, column in columns.items()}
    best = columns[max(merits, key=merits.__getitem__)]
    anchor_places = {anchor.place for anchor in anchors}
    trusted = {number for number, column in columns.items() if column is best or _is_twin(column, best, anchor_places)}
    left, right = min(head.left for head in best), max(head.right for head in best)
    floor = 0.5 * mean(head.candidate.support for head in best)
    members: dict[int, Candidate] = {}
    previous: tuple[_Row, list[_Head]] | None = None
    for row in rows:
        eligible = [
            head
            for head in row.heads
            if head.column in trusted or (head.left < right and left < head.right and head.candidate.support >= floor)
        ]
        chosen = _one_between_anchors(row, eligible, merits, anchor_places)
        if not chosen and previous and _continues(previous[0], row):
            chosen = previous[1]
        previous = (row, chosen) if chosen else None
        lefts = [head.left for head in chosen]
        for x, record in row.anchors if chosen else ():
            members[record] = chosen[max(bisect_left(lefts, x) - 1, 0)].candidate
    return members


def _rows(
    document: Document, seeker: Seeker, anchors: Sequence[Candidate], is_free: Callable[[Candidate], bool]
) -> list[_Row]:
    rows: dict[tuple[int, int], _Row] = {}
    for record, anchor in enumerate(anchors):
        block = anchor.block
        key = (round(block.top / 2), round(block.bottom / 2))
        row = rows.get(key) or rows.setdefault(key, _Row(block))
        row.anchors.append((anchor.extent()[0], record))
    taken = {anchor.block for anchor in anchors if anchor.end - anchor.start == len(anchor.block.text)}
    reading = next((r for r in (Reading.PEELED_BLOCK, Reading.PEELED_RUN) if r in seeker.readings), seeker.readings[0])
    for row in rows.values():
        row.anchors.sort()
        for block in (row.block, *document.layout.rows.beside(row.block)):
            if (block not in taken or seeker.is_token) and not block.fragments[0].rotation:
                found = filter(is_free, document.candidates(seeker, block, reading))
                row.heads += [_Head(candidate, *candidate.extent()) for candidate in found]
    return sorted(rows.values(), key=lambda row: row.block.top)


def _merit(column: list[_Head]) -> float:
    """Heads differ from row to row, unlike a note or a unit that is repeated down the table."""
    return sum({head.candidate.text: head.candidate.support**2 for head in column}.values())


def _is_twin(column: list[_Head], best: list[_Head], anchor_places: set[tuple[int, int]]) -> bool:
    """Whether these are the heads of another table, beside the best one or on another sheet."""
    looks = {head.candidate.look.key for head in best}
    texts = {head.candidate.text for head in column}
    if len(texts) < 3 or sum(head.candidate.look.key in looks for head in column) < 0.5 * len(column):
        return False
    if column[0].candidate.place in anchor_places:
        return texts <= {head.candidate.text for head in best} and len(texts) == len(column) >= 0.8 * len(best)
    named_alike = len(texts & {head.candidate.text for head in best}) >= 0.5 * len(texts)
    supports = [mean(head.candidate.support for head in heads) for heads in (column, best)]
    return named_alike or (supports[0] >= _TWIN * supports[1] and len(texts) > 3)


def _one_between_anchors(
    row: _Row, heads: list[_Head], merits: dict[int, float], anchor_places: set[tuple[int, int]]
) -> list[_Head]:
    xs = [x for x, _ in row.anchors]
    stretches: dict[int, list[_Head]] = defaultdict(list)
    for head in heads:
        stretches[bisect_left(xs, head.left - 0.5)].append(head)
    chosen = [
        max(stretch, key=lambda head: merits[head.column] ** 0.3 * head.candidate.support)
        for _, stretch in sorted(stretches.items())
    ]
    if len(chosen) > 1 and chosen[0].candidate.place in anchor_places:
        return [head for head in chosen if head is chosen[0] or merits[head.column] >= 0.8 * merits[chosen[0].column]]
    return chosen


def _continues(above: _Row, row: _Row) -> bool:
    """A row without a head of its own, such as the departures under the arrivals, goes on from the one above."""
    close = row.block.top - above.block.top < _CONTINUED_ROW * row.block.look.size
    return close and above.block.sheet == row.block.sheet and not level(above.block, row.block) and not _is_prose(row)


def _is_prose(row: _Row) -> bool:
    return any(head.candidate.text.count(" ") > 1 for head in row.heads)
