"""Shared values that stand at the head of a column, such as the stop over a column of times."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import ALPHANUMERIC
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.matching.crosstab.head_lines import HeadLine, find_stacks
from pagesight.extraction.matching.crosstab.names import name_in, variety, wording
from pagesight.layout import Block, Layout
from pagesight.layout.rows import RowIndex, stacked

_PLAUSIBLE = 0.25
_LONGEST = 300  # characters
_VARIED = 0.6
# In em:
_TIER = 4  # from a row of names down to a row of codes or notes
_ASIDE = 3  # from a head to a value that is not quite under it
_FIRST_VALUE_WITHIN = 40  # a column may start with many empty cells


@dataclass(slots=True, eq=False)
class _Head:
    name: Candidate
    left: float
    top: float
    right: float
    bottom: float
    is_used: bool = False

    @property
    def em(self) -> float:
        return self.name.look.size


def find_column_heads(
    document: Document, seeker: Seeker, anchors: Sequence[Candidate], is_free: Callable[[Candidate], bool]
) -> dict[int, Candidate]:
    """Sweeps down the page, keeping the latest heads from left to right."""
    heads = _heads(document, seeker, {anchor.block for anchor in anchors}, is_free)
    waiting = sorted(heads, key=lambda head: -head.bottom)
    current: list[_Head] = []
    members = {}
    tops = [anchor.block.fragment_at(anchor.start).top for anchor in anchors]
    for record in sorted(range(len(anchors)), key=tops.__getitem__):
        while waiting and waiting[-1].bottom - waiting[-1].em / 2 < tops[record]:
            _enter(waiting.pop(), current)
        head = _head_over(*anchors[record].extent(), current)
        if head and (head.is_used or tops[record] - head.bottom < _FIRST_VALUE_WITHIN * head.em):
            head.is_used = True
            members[record] = head.name
    return members


def _enter(head: _Head, current: list[_Head]) -> None:
    """A new row of heads ends those of the table before, and those that stand over it."""

    def is_ended(other: _Head) -> bool:
        is_near = other.left - _ASIDE * head.em < head.right and head.left < other.right + _ASIDE * head.em
        return stacked(other, head) or (is_near and (other.is_used or other.bottom < head.top))

    current[:] = [other for other in current if not is_ended(other)]
    insort(current, head, key=lambda each: each.left)


def _head_over(left: float, right: float, current: list[_Head]) -> _Head | None:
    def gap(head: _Head) -> float:
        return max(head.left - right, left - head.right)

    after = bisect_left(current, (left + right) / 2, key=lambda head: head.left)
    nearest = min(current[max(after - 1, 0) : after + 1], key=gap, default=None)
    return nearest if nearest and gap(nearest) < _ASIDE * nearest.em else None


def _heads(
    document: Document, seeker: Seeker, anchored: set[Block], is_free: Callable[[Candidate], bool]
) -> list[_Head]:
    blocks = _clear_of_values(document, anchored)
    heads = []
    for lines in find_stacks(document.layout, blocks, skip_codes=seeker.field.type == "place"):
        name = _name(document, seeker, lines)
        if name and name.support >= _PLAUSIBLE and is_free(name):
            left, right = _width(document.layout, lines)
            heads.append(_Head(name, left, min(line.top for line in lines), right, max(line.bottom for line in lines)))
    return _in_rows_of_names(heads)


def _clear_of_values(document: Document, anchored: set[Block]) -> Iterator[Block]:
    """Text in a row of values is a remark, unless it is a whole row of heads over a table beside theirs."""
    for block in document.blocks:
        if block in anchored or block in document.skipped or len(block.text) > _LONGEST:
            continue
        row = [block, *(other for other in document.layout.rows.beside(block) if ALPHANUMERIC.search(other.text))]
        if len(row) == 1 or anchored.isdisjoint(row):
            yield block
            continue
        row.sort(key=lambda other: other.left)
        run = next(run for _, each in groupby(row, anchored.__contains__) if block in (run := list(each)))
        if len({wording(other.text) for other in run}) > 2:
            yield block


def _width(layout: Layout, lines: list[HeadLine]) -> tuple[float, float]:
    """A head covers its table cell, if it has one."""
    cell = layout.nesting.cell(lines[0].block.unit)
    if cell is None:
        return min(line.foot[0] for line in lines), max(line.foot[1] for line in lines)
    rect = layout.page.boxes[cell].rect
    return rect.x + 1, rect.right - 1


def _name(document: Document, seeker: Seeker, lines: list[HeadLine]) -> Candidate | None:
    """A line may be no name by itself, as in "Main St" over "& 5th"."""
    parts = lines[:1]
    for line in lines[1:]:
        if line.block is parts[-1].block and 0 <= line.start - parts[-1].end <= 1:
            parts[-1] = replace(parts[-1], end=line.end)
        else:
            parts.append(line)
    names = [name_in(document, seeker, part.block, (part.start, part.end)) for part in parts]
    if len(parts) == 1 or seeker.is_token or seeker.constrained:
        return next(filter(None, reversed(names)), None)
    support = max((name.support for name in names if name), default=0)
    first, *rest = (Candidate(part.block, part.start, part.end, support, part.look) for part in parts)
    first.start = names[0].start if names[0] else first.start
    rest[-1].end = names[-1].end if names[-1] else rest[-1].end
    return replace(first, below=tuple(rest))


def _in_rows_of_names(heads: list[_Head]) -> list[_Head]:
    """Heads stand beside others. Codes or notes that are much alike give way to the names over them."""
    index = RowIndex(heads)
    rows = {head: [head, *index.beside(head)] for head in heads}
    varied = {head for head, row in rows.items() if variety(each.name for each in row) >= _VARIED}

    def gives_way(head: _Head) -> bool:
        over = index.between(head.top - _TIER * head.em, head.top)
        return head not in varied and any(other in varied and stacked(other, head) for other in over)

    return [head for head in heads if len(rows[head]) > 1 and not gives_way(head)]
