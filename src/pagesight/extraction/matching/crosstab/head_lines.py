"""The text over a table's columns → its lines → the stack of lines that each head is.

Without markup, the layout may have joined two heads that stand close, or left the lines of one apart.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import radians, sin

from pagesight.extraction.matching.crosstab.names import is_arrival_word, is_code
from pagesight.layout import Block, Layout, Look
from pagesight.layout.nesting import NO_FLOW
from pagesight.layout.rows import RowIndex, level, stacked

_SAME_SIZE = 1.1
# In em:
_SPACE = 0.45
_LEADING = 0.6  # of white space between two lines of one head
_ALIGNED = 0.6
_TURNED_PITCH, _NARROWEST_COLUMN = 1.45, 2.2


@dataclass(slots=True, eq=False)
class HeadLine:
    """`block.text[start:end]`: one line of one head."""

    block: Block
    start: int
    end: int
    left: float
    top: float
    right: float
    bottom: float

    @property
    def text(self) -> str:
        return self.block.text[self.start : self.end]

    @property
    def look(self) -> Look:
        return self.block.run_at(self.start).look

    @property
    def angle(self) -> int:
        return self.block.fragments[0].rotation

    @property
    def foot(self) -> tuple[float, float]:
        """The left and right edge of its lower end, with which a slanted line points at its column."""
        if self.angle % 90 == 0:
            return self.left, self.right
        em = self.look.size
        return (self.left, self.left + em) if self.angle % 180 < 90 else (self.right - em, self.right)


def find_stacks(layout: Layout, blocks: Iterable[Block], *, skip_codes: bool) -> list[list[HeadLine]]:
    lines = [line for block in blocks for line in _lines(block) if not is_arrival_word(line.text)]
    upright = [line for line in lines if not line.angle]
    if skip_codes:
        upright = _without_rows_of_codes(upright)
    return [*_upright_stacks(layout, upright), *_turned_stacks([line for line in lines if line.angle])]


def _lines(block: Block) -> Iterator[HeadLine]:
    if block.unit != NO_FLOW or block.fragments[0].rotation:
        yield HeadLine(block, block.runs[0].start, len(block.text), block.left, block.top, block.right, block.bottom)
        return
    line = None
    for start, part in zip(block.starts, block.fragments, strict=True):
        end = start + len(part.text)
        if line and level(line, part) and part.left - line.right < _SPACE * part.look.size:
            line.end, line.left, line.right = end, min(line.left, part.left), max(line.right, part.right)
            continue
        if line:
            yield line
        line = HeadLine(block, start, end, part.left, part.top, part.right, part.bottom)
    if line:
        yield line


def _without_rows_of_codes(lines: list[HeadLine]) -> list[HeadLine]:
    """Among names, a lone "2" is the rest of "Terminal"."""
    index = RowIndex(lines)

    def is_among_codes(line: HeadLine) -> bool:
        row = index.beside(line)
        return 2 * sum(is_code(other.text) for other in row) >= len(row) > 0

    return [line for line in lines if not (is_code(line.text) and is_among_codes(line))]


def _upright_stacks(layout: Layout, lines: list[HeadLine]) -> list[list[HeadLine]]:
    """Lines that are set close under each other. A title over several columns is no line of theirs."""
    index = RowIndex(lines)

    def touching(line: HeadLine, top: float, bottom: float) -> list[HeadLine]:
        return [other for other in index.between(top, bottom) if stacked(other, line) and not level(other, line)]

    stack_of: dict[HeadLine, list[HeadLine]] = {}
    stacks = []
    for line in sorted(lines, key=lambda line: line.top):
        reach = _LEADING * line.look.size
        over = touching(line, line.top - reach, line.top + reach / 2)
        upper = over[0] if len(over) == 1 and over[0] in stack_of else None
        is_only = upper and len(touching(upper, upper.bottom - reach / 2, upper.bottom + reach)) == 1
        if upper and is_only and _goes_on(layout, upper, line):
            stack_of[line] = stack_of[upper]
        else:
            stacks.append(stack_of.setdefault(line, []))
        stack_of[line].append(line)
    return stacks


def _goes_on(layout: Layout, upper: HeadLine, lower: HeadLine) -> bool:
    units = upper.block.unit, lower.block.unit
    smaller, larger = sorted((upper.look.size, lower.look.size))
    if layout.nesting.in_different_cells(*units) or larger > _SAME_SIZE * smaller:
        return False
    if layout.nesting.cell(units[0]) is not None:
        return True
    lefts, rights = upper.left - lower.left, upper.right - lower.right
    is_aligned = min(abs(lefts), abs(rights), abs(lefts + rights) / 2) < _ALIGNED * lower.look.size
    backgrounds = {line.block.fragment_at(line.start).background for line in (upper, lower)}
    return is_aligned and upper.look.bold == lower.look.bold and len(backgrounds) == 1


def _turned_stacks(lines: list[HeadLine]) -> list[list[HeadLine]]:
    """Turned lines that are written one after the other, closer than two columns can be."""
    stacks: list[list[HeadLine]] = []
    for line in lines:
        if stacks and _is_next_turned_line(stacks[-1][-1], line):
            stacks[-1].append(line)
        else:
            stacks.append([line])
    return stacks


def _is_next_turned_line(last: HeadLine, line: HeadLine) -> bool:
    apart = abs(line.foot[0] - last.foot[0]) / line.look.size
    is_close = apart < _NARROWEST_COLUMN and apart * abs(sin(radians(line.angle))) < _TURNED_PITCH
    return is_close and last.angle == line.angle and level(last, line)
