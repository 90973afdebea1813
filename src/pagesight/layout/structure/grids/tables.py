"""A table as markup, rules or white space give it, before it is read as a group."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from pagesight.layout.look import Look
from pagesight.layout.structure.grids.figures import is_figure, is_nil, numbers_lanes
from pagesight.layout.structure.groups import Stretch

FIGURE_SHARE = 0.6  # of a lane's cells, for it to be a lane of figures
_SORT_SIGNS = re.compile("[↑↓↕⇅▲▼△▽▴▾]")
_BROKEN_WORD = re.compile(r"(?<=[^\W\d_]{2})-\n(?=[a-zß-ÿа-я])(?!(?:und|and|oder|or|en|og|och) )")
Extent = tuple[float, float]  # a left and a right edge


@dataclass(slots=True, eq=False)
class Slot:
    """The text of one cell, and the lanes that it covers. One that spans rows is the same object in each."""

    stretches: tuple[Stretch, ...]
    text: str
    first: int
    last: int
    spans_rows: bool = False

    @classmethod
    def of(cls, stretches: Iterable[Stretch], first: int, last: int, spans_rows: bool = False) -> "Slot":
        joined: list[Stretch] = []
        for stretch in stretches:
            if joined and _reads_on(joined[-1], stretch):
                joined[-1] = Stretch(stretch.block, joined[-1].start, stretch.end)
            else:
                joined.append(stretch)
        return cls(tuple(joined), " ".join([stretch.text for stretch in joined]), first, last, spans_rows)

    @property
    def look(self) -> Look:
        block, start, _ = self.stretches[0]
        return block.fragment_at(start).look

    @property
    def dress(self) -> tuple[float, bool, bool, str, str]:
        """What may set a head off from the cells under it."""
        block, start, _ = self.stretches[0]
        fragment = block.fragment_at(start)
        look = fragment.look
        return look.size, look.bold, look.italic, "" if look.linked else look.color, fragment.background


def _reads_on(before: Stretch, stretch: Stretch) -> bool:
    return before.block is stretch.block and 0 <= stretch.start - before.end <= 1


@dataclass(slots=True, eq=False)
class Row:
    slots: list[Slot]  # from the left, without blank ones
    boxes: range = range(0)
    is_head: bool = False  # markup says so
    is_foot: bool = False


@dataclass(slots=True, eq=False)
class Table:
    rows: list[Row]
    extents: list[Extent]  # of each lane
    heads: list[tuple[str, ...]]  # of each lane; empty where there are none
    sheets: tuple[int, int]  # the first and the last
    traits: dict[str, float] = field(default_factory=dict)
    head_rows: list[Row] = field(default_factory=list)
    rivals: list["Table"] = field(default_factory=list)  # other readings of the same text

    @property
    def width(self) -> int:
        return len(self.extents)

    @property
    def is_headed(self) -> bool:
        return any(self.heads)


def figure_lanes(rows: Iterable[Row]) -> set[int]:
    filled: Counter[int] = Counter()
    figures: Counter[int] = Counter()
    for row in rows:
        for slot in row.slots if len(row.slots) > 1 else ():
            if is_figure(slot.text):
                figures[slot.first] += 1
                filled[slot.first] += 1
            elif not is_nil(slot.text):
                filled[slot.first] += 1
    return {lane for lane, count in figures.items() if count >= FIGURE_SHARE * filled[lane]}


def head_paths(rows: list[Row], width: int) -> list[tuple[str, ...]]:
    """For each lane, the heads that cover it, from the top."""
    paths: list[list[str]] = [[] for _ in range(width)]
    if len(rows) > 1 and _numbers_lanes(rows[-1]):
        rows = rows[:-1]
    for slot in dict.fromkeys(slot for row in rows for slot in row.slots):
        for path in paths[slot.first : slot.last + 1]:
            if (name := " ".join(_SORT_SIGNS.sub("", _unhyphenated(slot)).split())) and name not in path[-1:]:
                path.append(name)
    return [tuple(path) for path in paths]


def _numbers_lanes(row: Row) -> bool:
    return numbers_lanes([slot.text for slot in row.slots], row.slots[0].first)


def _unhyphenated(slot: Slot) -> str:
    """Narrow heads break their words, as in "Popu-" over "lation"."""
    if "-" not in slot.text:
        return slot.text
    lines = [
        block.text[low:high].strip()
        for block, start, end in slot.stretches
        for low, high in pairwise([start, *(at for at in block.line_ends() if start < at < end), end])
    ]
    text = "\n".join(lines)
    return _BROKEN_WORD.sub("", text) if _BROKEN_WORD.search(text) else slot.text
