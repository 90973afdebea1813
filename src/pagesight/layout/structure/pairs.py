"""What stands around each line of a page and may be its label. Only places count, not the order of painting."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from pagesight.layout.blocks import Block
from pagesight.layout.layout import Layout
from pagesight.layout.rows import RowIndex, level, stacked

_MOST_LINES = 8  # of a block whose lines may each have a label
_REACH = 4  # em, up or down
_MOST_STEPS = 12  # along a row or up a column
_LONGEST_HEADING, _HEADING_REACH = 60, 80  # characters; blocks
_WORD = re.compile(r"[^\W\d_]{2}|[\u2e80-\ud7ff]")
_ALPHANUMERIC = re.compile(r"[^\W_]")


class Slot(NamedTuple):
    """A block, or one of its lines where nothing says that they wrapped."""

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
    def is_worded(self) -> bool:
        text = self.text[:_LONGEST_HEADING]
        return bool(_WORD.search(text)) and sum(map(str.isalpha, text)) > 2 * sum(map(str.isdigit, text))


class Around(NamedTuple):
    left: Slot | None
    right: Slot | None
    above: Slot | None
    below: Slot | None


class Pairs:
    def __init__(self, layout: Layout) -> None:
        self._blocks = layout.blocks
        self.slots = {block: _slots(block) for block in layout.blocks}
        worded = (slot for slots in self.slots.values() for slot in slots if _ALPHANUMERIC.search(slot.text))
        self._rows = RowIndex(worded)
        self.around, self.section = cache(self._around), cache(self._section)
        self.row_head, self.column_head = cache(self._row_head), cache(self._column_head)

    def slot_at(self, block: Block, offset: int) -> Slot:
        return next((slot for slot in self.slots[block] if offset < slot.end), self.slots[block][-1])

    def _around(self, slot: Slot) -> Around:
        reach, middle = _REACH * slot.block.look.size, (slot.left + slot.right) / 2
        near = self._rows.between(slot.top - reach, slot.bottom + reach)
        near = [other for other in near if other is not slot and other.block.sheet == slot.block.sheet]
        line = [other for other in near if level(other, slot)]
        column = [other for other in near if stacked(other, slot) and other not in line]
        # A figure that is flush right may stand clear of a label that is flush left.
        over = [other for other in column if other.top < slot.top] or [
            other for other in near if other.block.index == slot.block.index - 1 and other.bottom <= slot.top + 2
        ]
        return Around(
            max((each for each in line if each.right < middle), key=lambda each: each.right, default=None),
            min((each for each in line if each.left > middle), key=lambda each: each.left, default=None),
            max(over, key=lambda each: (round(each.bottom / 4), -abs(each.left - slot.left)), default=None),
            min((each for each in column if each.top > slot.top), key=lambda each: each.top, default=None),
        )

    def _row_head(self, slot: Slot) -> Slot | None:
        """The nearest words to the left, past any figures."""
        for _ in range(_MOST_STEPS):
            if (left := self.around(slot).left) is None or left.is_worded:
                return left
            slot = left
        return None

    def _column_head(self, slot: Slot) -> Slot | None:
        """The nearest words above that are not like it."""
        own = slot
        for _ in range(_MOST_STEPS):
            above = self.around(slot).above
            if above is None or (above.is_worded and not (own.is_worded and above.block.look == own.block.look)):
                return above
            slot = above
        return None

    def _section(self, block: Block) -> Block | None:
        """The last short text before it that stands out more, or introduces it with a colon."""
        for other in reversed(self._blocks[max(block.index - _HEADING_REACH, 0) : block.index]):
            stands_out = other.look.prominence > 1.05 * block.look.prominence or other.text.endswith((":", "："))
            if (
                stands_out
                and len(other.text) <= _LONGEST_HEADING
                and not level(other, block)
                and _WORD.search(other.text)
            ):
                return other
        return None


def _slots(block: Block) -> list[Slot]:
    if block.unit >= 0 or not 1 < len(block.lines) <= _MOST_LINES:
        return [Slot(block, block.runs[0].start, len(block.text), block.left, block.top, block.right, block.bottom)]
    spans = pairwise([block.runs[0].start, *block.line_ends(), len(block.text)])
    return [
        Slot(block, start + block.text.startswith(" ", start), end, line.left, line.top, line.right, line.bottom)
        for (start, end), line in zip(spans, block.lines, strict=True)
    ]
