"""What a reader sees of a value, and whether that agrees with a saved field."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Literal

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import ALPHANUMERIC
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.saved.cutting import Cutter
from pagesight.extraction.saved.format import SavedField, Start
from pagesight.extraction.saved.looks import look_distance
from pagesight.extraction.saved.markup import Markup
from pagesight.extraction.saved.tables import Tables, plain
from pagesight.layout import Block
from pagesight.layout.layout import COLUMN_JUMP, NEXT_LINE
from pagesight.layout.rows import level

_WORDS_BEFORE = re.compile(r"[^\W\d_]+(?: [^\W\d_]+){0,2}(?:-\d+:\s?|\W{0,3})$")
_WORD_AFTER = re.compile(r"\s?([^\W\d_]+)")
_SEPARATOR = re.compile(r"\d(\D)\d+\D*$")
_LONGEST_LABEL = 40  # characters
_GAP = 0.6  # em
_SAME_EDGE = 3  # pixels


class Sight:
    def __init__(self, document: Document) -> None:
        self.document, self._layout = document, document.layout
        self.tables = Tables(document.layout)
        self.markup = Markup(document.layout.page)
        self.cutter = Cutter(document, self.markup)
        self._look_distance = cache(look_distance)

    def agrees(self, saved: SavedField, value: Candidate, anchor: Candidate | None = None, slack: int = 0) -> bool:
        """In all but the count. `slack` is the number of features in which the look may differ."""
        block = value.block
        return (
            self._look_distance(saved.looks, value.look) <= slack
            and (anchor is None or saved.side in (None, side(value, anchor)))
            and (anchor is None or saved.line in (None, line(value, anchor)))
            and saved.bullet in (None, block.marked)
            and (saved.left is None or abs(saved.left - block.indent) <= _SAME_EDGE)
            and (saved.starts is None or saved.starts == self.starts(block))
            and (saved.opens_box is None or saved.opens_box == self.opens_box(block))
            and (saved.separator is None or saved.separator == separator(value))
            and (saved.preceded_by is None or _ends_in(self.text_before(value), saved.preceded_by))
            and (saved.followed_by is None or _begins_with(block.text[value.end :], saved.followed_by))
            and (saved.element is None or self.markup.holds(saved.element, value))
            and (saved.column is None or self._is_in_column(block, saved.column))
        )

    def may_hold(self, saved: SavedField, block: Block, slack: int = 0) -> bool:
        """A quick look, which spares most of a page its tagging."""
        return any(self._look_distance(saved.looks, fragment.look) <= slack for fragment in block.fragments)

    def _is_in_column(self, block: Block, column: int | str) -> bool:
        return self.tables.number(block) == column if isinstance(column, int) else self.tables.is_under(block, column)

    def starts(self, block: Block) -> Start:
        gap = self._layout.gaps[block.index]
        if self._layout.blocks[block.index - 1].sheet != block.sheet:
            return "after a gap"
        return "mid-line" if gap <= COLUMN_JUMP else "new line" if gap < NEXT_LINE + _GAP else "after a gap"

    def opens_box(self, block: Block) -> bool:
        """Whether it is the first text of a card, a row or another box around its own."""
        nesting, previous = self._layout.nesting, self._layout.blocks[block.index - 1]
        return not block.index or nesting.depth_of(block.unit) - nesting.shared_depth(previous.unit, block.unit) > 1

    def label_block(self, value: Candidate) -> Block | None:
        """The short block before a value that opens its own."""
        block = value.block
        if not block.index or ALPHANUMERIC.search(block.text, block.runs[0].start, value.start):
            return None
        previous = self._layout.blocks[block.index - 1]
        return previous if len(previous.text) <= _LONGEST_LABEL else None

    def leads_up_to(self, other: Candidate, value: Candidate) -> bool:
        return other.block is self.label_block(value) or (
            other.block is value.block and 0 <= value.start - other.end < 3
        )

    def text_before(self, value: Candidate) -> str:
        label = self.label_block(value)
        return label.text if label else value.block.text[max(value.start - 2 * _LONGEST_LABEL, 0) : value.start]

    def words_before(self, value: Candidate) -> str:
        if label := self.label_block(value):
            return "" if any(map(str.isdigit, label.text)) and not label.text.endswith(":") else label.text
        run = value.block.run_at(max(value.start - 2, 0))
        match = _WORDS_BEFORE.search(value.block.text, max(run.start, value.start - _LONGEST_LABEL), value.start)
        return match.group().strip() if match else ""


def counted(values: Sequence[Candidate], count: int | Literal["last"] | None) -> Sequence[Candidate]:
    return values if count is None else values[-1:] if count == "last" else values[count - 1 : count]


def side(value: Candidate, anchor: Candidate) -> Literal["before", "after"]:
    if value.block is not anchor.block and level(value.block, anchor.block):
        return "before" if value.block.left < anchor.block.left else "after"
    return "before" if value.place < anchor.place else "after"


def line(value: Candidate, anchor: Candidate) -> Literal["same", "other"]:
    return "same" if value.block is anchor.block or level(value.block, anchor.block) else "other"


def separator(value: Candidate) -> str:
    match = _SEPARATOR.search(value.text)
    return match.group(1) if match else ""


def word_after(value: Candidate) -> str:
    match = _WORD_AFTER.match(value.block.text, value.end)
    return match.group(1) if match else ""


def _ends_in(text: str, words: str) -> bool:
    return re.search(rf"(?<![a-z]){re.escape(plain(words))}\W*$", plain(text)) is not None


def _begins_with(text: str, words: str) -> bool:
    return re.match(rf"\W*{re.escape(plain(words))}(?![a-z])", plain(text[: 2 * _LONGEST_LABEL])) is not None
