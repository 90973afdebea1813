"""Lines → paragraphs: which lines only broke because their text did not fit.

Nested boxes say so outright. Without them, a line has wrapped if the next one's first word had no room on it.
"""

import re
from collections import defaultdict
from itertools import pairwise

from pagesight.layout.lines import Line
from pagesight.layout.nesting import NO_FLOW
from pagesight.layout.rows import RowIndex, level, stacked
from pagesight.layout.rules import Rules
from pagesight.model import Page

_MAX_LEADING = 1.1  # em of white space between two lines of one paragraph
_NEARBY = 20  # em
_UNIFORM_STACK = 4  # this many evenly spaced lines may be a list of one-line items
_OPEN_END = re.compile(r"(?:[,&(]|\w-|\b(?:and|of|for|the|in|with|on|to|an?|from|und|et|de))$")
_CLOCK = re.compile(r"\d\d?[:.]\d\d ?\w{0,2}")
_LETTER = re.compile(r"[^\W\d_]")


def join_wrapped(lines: list[Line], page: Page, rules: Rules) -> list[list[Line]]:
    flat = _FlatWraps([line for line in lines if line.first.flow == NO_FLOW], page, rules)
    paragraphs: list[list[Line]] = []
    paragraph_of: dict[Line, list[Line]] = {}
    previous = None
    for line in lines:
        if line.first.flow == NO_FLOW:
            above = flat.continued_by(line)
        else:
            above = previous if previous and _flows_on(previous, line) else None
        paragraph = paragraph_of.get(above) if above else None
        if paragraph is None or paragraph[-1] is not above:
            paragraph = []
            paragraphs.append(paragraph)
        paragraph.append(line)
        paragraph_of[line], previous = paragraph, line
    return paragraphs


def _flows_on(above: Line, line: Line) -> bool:
    last, first = above.last, line.fragments[0]
    if line.marked or last.flow != first.flow or level(above, line) or line.top < above.top:
        return False
    leading = (line.top - above.bottom) / max(first.look.size, 1)
    if first.broken:
        return leading < _MAX_LEADING and _reads_on(above, line)
    if last.unit != first.unit:
        return leading < _MAX_LEADING and last.look == first.look
    return leading < 2 * _MAX_LEADING and not (first.parted and last.parted)


def _reads_on(above: Line, line: Line) -> bool:
    """Whether the words themselves show that a sentence goes on."""
    last, first = above.last, line.fragments[0]
    if last.look != first.look or last.link != first.link:
        return False
    return first.link is not None or bool(_OPEN_END.search(last.text[-6:]) and not last.text.endswith(" -"))


class _FlatWraps:
    def __init__(self, lines: list[Line], page: Page, rules: Rules) -> None:
        self._rules = rules
        self._index = RowIndex(line for line in lines if not line.first.rotation)
        self._widths = {sheet.number: sheet.width for sheet in page.sheets}
        self._margins: dict[tuple[int, float], float] = defaultdict(float)
        self._page_margin = min((line.left for line in lines), default=0)
        for line in lines:
            key = self._column(line)
            self._margins[key] = max(self._margins[key], line.right)
        self._above: dict[Line, Line] = {}
        for stack in self._stacks(lines):
            self._join_stack(stack)
        self._join_cells(lines)

    def continued_by(self, line: Line) -> Line | None:
        return self._above.get(line)

    @staticmethod
    def _column(line: Line) -> tuple[int, float]:
        return round(line.indent / 4), line.first.look.size

    def _stacks(self, lines: list[Line]) -> list[list[Line]]:
        """Lines that were written one after the other, each just under the last."""
        stacks: list[list[Line]] = []
        for line in lines:
            if stacks and self._just_under(stacks[-1][-1], line):
                stacks[-1].append(line)
            else:
                stacks.append([line])
        return [stack for stack in stacks if len(stack) > 1]

    def _just_under(self, above: Line, line: Line) -> bool:
        last, first = above.last, line.first
        size = first.look.size
        if first.rotation or last.rotation:
            beside = abs(line.left - above.left) < 1.4 * size and level(above, line)
            return first.rotation == last.rotation and first.rotation % 180 == 90 and beside
        if not stacked(above, line) or not -0.5 * size < line.top - above.bottom < _MAX_LEADING * size:
            return False
        if above.first.background != first.background != last.background:
            return False
        left, right = min(above.left, line.left), max(above.right, line.right)
        return not self._rules.part_lines((above.top + above.bottom) / 2, (line.top + line.bottom) / 2, left, right)

    def _join_stack(self, stack: list[Line]) -> None:
        if stack[0].first.rotation:
            if len(stack) < _UNIFORM_STACK:
                self._above.update({line: above for above, line in pairwise(stack)})
            return
        leadings = [line.bottom - above.bottom for above, line in pairwise(stack)]
        tightest: dict[float, float] = {}
        for (above, line), leading in zip(pairwise(stack), leadings, strict=True):
            if (size := line.first.look.size) == above.last.look.size:
                tightest[size] = min(tightest.get(size, leading), leading)
        is_list = self._is_list(stack, leadings)
        for (above, line), leading in zip(pairwise(stack), leadings, strict=True):
            if line.marked or not _same_face(above, line) or not _aligned(above, line):
                continue
            if leading > tightest.get(line.first.look.size, leading) + 0.25 * line.first.look.size:
                continue
            if _reads_on(above, line) or (
                not is_list and self._is_full(above, line, stack) and not self._both_head_rows(above, line)
            ):
                self._above[line] = above

    def _is_list(self, stack: list[Line], leadings: list[float]) -> bool:
        """Short items fill the width of the longest by chance, so there that width is no margin."""
        if len(stack) < _UNIFORM_STACK or max(leadings) - min(leadings) > 2 or any(line.marked for line in stack):
            return False
        if sum(line.first.text[0].islower() for line in stack) >= len(stack) / 4:
            return False
        widest = max(stack, key=lambda line: line.right)
        limit = self._widths[widest.first.sheet] - self._page_margin
        for other in self._index.between(stack[0].top, stack[-1].bottom):
            if other.left >= widest.right:
                limit = min(limit, other.left)
        return limit - widest.right > max(0.2 * (limit - widest.left), 4 * widest.first.look.size)

    def _is_full(self, above: Line, line: Line, stack: list[Line]) -> bool:
        if not _LETTER.search(above.first.text + above.last.text) or _CLOCK.fullmatch(line.first.text):
            return False
        first = line.first
        word = first.text.split(None, 1)[0] if first.text[0] < "\u2e80" else first.text[0]
        left, right = first.extent(0, len(word))
        needed = right - left + 0.6 * first.look.size
        if abs(above.indent - line.indent) > 1 and _centred(above, line):
            return above.right - above.left + needed > max(other.right - other.left for other in stack[:50])
        margin = self._margins[self._column(above)]
        reach = _NEARBY * first.look.size
        around = self._index.between(above.top - reach / 5, line.bottom + reach / 5)
        obstacle = min((other.left for other in around if other.left >= max(above.right, line.right)), default=margin)
        if obstacle < margin:
            # The widest line spans several columns, so this column's margin is that of the lines nearby.
            near = self._index.between(above.top - reach, line.bottom + reach)
            margin = max(n.right for n in near if self._column(n) == self._column(above) and n.right <= obstacle)
        return above.right + needed > margin

    def _both_head_rows(self, above: Line, line: Line) -> bool:
        """A table may be written column by column. Its rows show in the figures beside each line."""
        upper, lower = (
            [cell for cell in self._index.beside(one) if not _LETTER.search(cell.first.text)] for one in (above, line)
        )
        return any(stacked(first, second) and first is not second for first in upper for second in lower)

    def _join_cells(self, lines: list[Line]) -> None:
        """A table may be written line by line, so that the rest of a cell comes after the other cells of its row."""
        rows: list[list[Line]] = []
        for line in lines:
            if rows and level(rows[-1][-1], line) and line.left > rows[-1][-1].left:
                rows[-1].append(line)
            else:
                rows.append([line])
        cells: list[Line] = []
        for row in rows:
            found = self._continued_cells(cells, row) if len(row) < len(cells) >= 3 else None
            if found:
                self._above.update(found)
                rests = {above: line for line, above in found.items()}
                cells = [rests.get(cell, cell) for cell in cells]
            elif row[0] in self._above and self._above[row[0]] in cells:
                cells = [cell for cell in cells if cell is not self._above[row[0]]] + row
            else:
                cells = row

    def _continued_cells(self, cells: list[Line], row: list[Line]) -> dict[Line, Line] | None:
        found = {}
        for line in row:
            above = next((cell for cell in cells if abs(cell.left - line.left) < 1.5), None)
            if not above or not _LETTER.search(above.first.text) or not _same_face(above, line):
                return None
            if line.top - above.bottom > 0.5 * line.first.look.size or not self._just_under(above, line):
                return None
            # In the first column, a line alone may as well be a row with empty cells.
            if above is cells[0] and not (_reads_on(above, line) or self._is_set_closer(above, line)):
                return None
            found[line] = above
        return found

    def _is_set_closer(self, above: Line, line: Line) -> bool:
        size = line.first.look.size
        following = [
            other for other in self._index.between(line.bottom, line.bottom + 3 * size) if stacked(other, line)
        ]
        gaps = [other.top - line.bottom for other in following if other.top > line.top + size / 2]
        return bool(gaps) and line.top - above.bottom < min(gaps) - 0.15 * size


def _same_face(above: Line, line: Line) -> bool:
    """Where the look changes at the end of a line, joining the lines would gain nothing."""
    return any(fragment.look.distance(line.first.look) == 0 for fragment in above.fragments[-2:])


def _centred(above: Line, line: Line) -> bool:
    return abs(above.left + above.right - line.left - line.right) < 4


def _aligned(above: Line, line: Line) -> bool:
    hanging = abs(line.indent - above.indent) < 3.5 * line.first.look.size
    return hanging or _centred(above, line) or abs(above.right - line.right) < 2
