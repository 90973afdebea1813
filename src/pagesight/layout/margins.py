"""Whether a line without markup broke because it was full.

A PDF does not say where its margins are. The widest line of a column stands in for one, but some line is always the
widest. So a margin is trusted as far as something stands in the way, or the lines in the same position bear it out.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import NamedTuple

from pagesight.layout.lines import Line
from pagesight.layout.rows import RowIndex
from pagesight.model import Page

_NEARBY = 20  # em
_LETTER = re.compile(r"[^\W\d_]")
_DIGITS = re.compile(r"\d+")
_CLOCK = re.compile(r"\d\d?[:.]\d\d ?\w{0,2}")
_LOOSE = 0.75  # em of white space, from which two lines are more likely two paragraphs
_SHORT = 30  # characters; a line is seldom full with fewer unless it has neighbours
_PEERS = 3  # breaks in one position that tell what is usual there
_SELDOM, _MOSTLY = 0.35, 0.8  # the share of them at which the line is full


class Break(NamedTuple):
    above: Line
    line: Line
    position: Hashable  # alike for the same break in each record
    is_full: bool


class Margins:
    def __init__(self, lines: list[Line], index: RowIndex[Line], page: Page) -> None:
        self._index = index
        self._widths = {sheet.number: sheet.width for sheet in page.sheets}
        self._page_margin = min((line.left for line in lines), default=0)
        self._margins: dict[tuple[int, float], float] = defaultdict(float)
        for line in lines:
            key = _column(line)
            self._margins[key] = max(self._margins[key], line.right)

    def breaks(self, run: list[Line], stack: list[Line]) -> Iterable[Break]:
        """Between the lines of a run in one look, which is a part of a stack."""
        for number, (above, line) in enumerate(pairwise(run)):
            position = (_column(run[0]), line.first.look.key, len(run), number)
            yield Break(above, line, position, self._is_full(above, line, stack))

    def wraps(self, breaks: list[Break]) -> Iterable[Break]:
        peers: dict[Hashable, list[Break]] = defaultdict(list)
        for one in breaks:
            peers[one.position].append(one)
        for alike in peers.values():
            full = [one for one in alike if one.is_full]
            share = len(full) / len(alike) if len(alike) >= _PEERS else None
            texts = [_DIGITS.sub("", _text(one.above)) for one in full]
            counts = Counter(texts)
            for one, text in zip(full, texts, strict=True):
                if self._is_wrap(one, share, is_label=counts[text] >= max(_PEERS, len(alike) / 2)):
                    yield one

    def has_room(self, lines: list[Line]) -> bool:
        """Whether the widest of these lines could have been much longer."""
        widest = max(lines, key=lambda line: line.right)
        return self._has_room(widest, widest.right, self._obstacle(widest.right, lines[0].top, lines[-1].bottom))

    def _is_wrap(self, one: Break, share: float | None, is_label: bool) -> bool:
        """`share` of its peers are full too. A label is the same line in most records, and so always as wide."""
        above, line = one.above, one.line
        size = line.first.look.size
        is_usual = share is None or share > _SELDOM
        if line.first.text[0].islower() and is_usual and not is_label:
            return True
        right = max(above.right, line.right)
        obstacle = self._obstacle(right, above.top - _NEARBY / 2 * size, line.bottom + _NEARBY / 2 * size)
        if not self._has_room(above, right + _needed(line), obstacle):
            return is_usual
        if is_label or line.top - above.bottom > _LOOSE * size or (share is not None and share < _MOSTLY):
            return False
        length = len(_text(above))
        if abs(above.indent - line.indent) > 1:
            return is_centred(above, line) or abs(above.right - line.right) < 2 or length >= 2 * _SHORT
        return length >= _SHORT or share is not None or bool(self._index.beside(above))

    def _obstacle(self, right: float, top: float, bottom: float) -> float | None:
        """Where the nearest text to the right begins."""
        return min((other.left for other in self._index.between(top, bottom) if other.left >= right), default=None)

    def _has_room(self, line: Line, right: float, obstacle: float | None) -> bool:
        limit = self._widths[line.first.sheet] - self._page_margin
        limit = limit if obstacle is None else min(limit, obstacle)
        return limit - right > max(0.2 * (limit - line.left), 4 * line.first.look.size)

    def _is_full(self, above: Line, line: Line, stack: list[Line]) -> bool:
        if not _LETTER.search(above.first.text + above.last.text) or _CLOCK.fullmatch(line.first.text):
            return False
        needed = _needed(line)
        if abs(above.indent - line.indent) > 1 and is_centred(above, line):
            return above.right - above.left + needed > max(other.right - other.left for other in stack[:50])
        margin = self._margins[_column(above)]
        if above.right + needed > margin:
            return True
        reach = _NEARBY * line.first.look.size
        obstacle = self._obstacle(max(above.right, line.right), above.top - reach / 5, line.bottom + reach / 5)
        if obstacle is None or obstacle >= margin:
            return False
        # The widest line spans several columns, so this column's margin is that of the lines nearby.
        near, column = self._index.between(above.top - reach, line.bottom + reach), _column(above)
        return above.right + needed > max(n.right for n in near if n.right <= obstacle and _column(n) == column)


def is_centred(above: Line, line: Line) -> bool:
    return abs(above.left + above.right - line.left - line.right) < 4


def _column(line: Line) -> tuple[int, float]:
    return round(line.indent / 4), line.first.look.size


def _text(line: Line) -> str:
    return " ".join(fragment.text for fragment in line.fragments)


def _needed(line: Line) -> float:
    """The room that a line's first word would have taken on the line above."""
    first = line.first
    word = first.text.split(None, 1)[0] if first.text[0] < "\u2e80" else first.text[0]
    left, right = first.extent(0, len(word))
    return right - left + 0.6 * first.look.size
