"""Columns as a reader names them: by the head over them, or by counting from the left."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, cached_property

from pagesight.layout import Block, Layout
from pagesight.layout.lanes import find_gutters, lane_of

_HEAD_REACH = 6  # em above the first value
_LONGEST_HEAD = 40  # characters
_NEIGHBOURHOOD = 12  # em above and below a line, in which other lines show the columns that it leaves empty


def plain(text: str) -> str:
    """Words as they are compared: without case, and without the punctuation or sorting arrow around them."""
    words = " ".join(text.casefold().split())
    return words.strip(" :：.,;*()[]▲▼△▽↑↓↕⇅") or words


class Tables:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._rows: dict[Block, list[Block]] = {}
        self.number, self.is_under = cache(self._number), cache(self._is_under)

    def _number(self, block: Block) -> int:
        cell = self._layout.nesting.cell(block.unit)
        if cell is not None:
            return self._cell_numbers[cell]
        rows, reach = self._layout.rows, _NEIGHBOURHOOD * block.look.size
        near = [other for other in rows.between(block.top - reach, block.bottom + reach) if self._row(other)[1:]]
        return 1 + lane_of(find_gutters((other.left, other.right) for other in near), block.left + 1)

    def is_cell(self, block: Block) -> bool:
        return self._layout.nesting.cell(block.unit) is not None

    def _is_under(self, block: Block, words: str) -> bool:
        """Whether the nearest row above that has these words has them over the block."""
        heads = self._by_words.get(plain(words), [])
        above = bisect_right(heads, block.top + 2, key=lambda head: head.bottom)
        if not above or plain(block.text) == plain(words):
            return False
        nearest = self._head_in(self._row(heads[above - 1]), block)
        return nearest is not None and plain(nearest.text) == plain(words)

    def has_head(self, words: str) -> bool:
        return plain(words) in self._by_words

    def head(self, first: Block, anchor: Block, values: set[Block]) -> str | None:
        """The words over a column's first value, in a row of heads over the first anchor. Digits may change."""
        own_row = self._row(anchor)
        top = min(block.top for block in own_row)
        over = self._layout.rows.between(top - _HEAD_REACH * first.look.size, top)
        for block in sorted((block for block in over if block.bottom <= top + 2), key=lambda block: -block.bottom):
            row = self._row(block)
            headed = {self._head_in(row, cell) for cell in own_row} - {None}
            if len(headed) >= max(2, 0.6 * len(own_row)) and values.isdisjoint(row):
                head = self._head_in(row, first)
                is_word = head and len(head.text) <= _LONGEST_HEAD and not any(map(str.isdigit, head.text))
                is_unique = head and sum(plain(other.text) == plain(head.text) for other in row) == 1
                return (
                    head.text if head and is_word and is_unique and self.is_cell(head) == self.is_cell(first) else None
                )
        return None

    def _row(self, block: Block) -> list[Block]:
        if block not in self._rows:
            self._rows[block] = [block, *self._layout.rows.beside(block)]
        return self._rows[block]

    def _head_in(self, row: Sequence[Block], block: Block) -> Block | None:
        left, right = self._span(block)

        def overlap(head: Block) -> float:
            low, high = self._span(head)
            return min(right, high) - max(left, low)

        # Outside a table, a centred head may just miss its column's short values.
        best = max(row, key=overlap)
        return best if overlap(best) > (0 if self.is_cell(block) else -4 * block.look.size) else None

    def _span(self, block: Block) -> tuple[float, float]:
        cell = self._layout.nesting.cell(block.unit)
        if cell is None:
            return block.left, block.right
        rect = self._layout.page.boxes[cell].rect
        return rect.x, rect.right

    @cached_property
    def _by_words(self) -> dict[str, list[Block]]:
        found = defaultdict(list)
        for block in sorted(self._layout.blocks, key=lambda block: block.bottom):
            if len(block.text) <= 2 * _LONGEST_HEAD:
                found[plain(block.text)].append(block)
        return dict(found)

    @cached_property
    def _cell_numbers(self) -> dict[int, int]:
        counts: Counter[int] = Counter()
        numbers = {}
        for index, box in enumerate(self._layout.page.boxes):
            if box.display == "table-cell" and box.kind == "element":
                counts[box.parent] += 1
                numbers[index] = counts[box.parent]
        return numbers
