"""The nouns of a page's structure."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pagesight.layout.blocks import Block

Origin = Literal["grid", "transposed", "boxes", "runs", "flow"]


class Stretch(NamedTuple):
    """`block.text[start:end]`."""

    block: Block
    start: int
    end: int

    @classmethod
    def of(cls, block: Block) -> "Stretch":
        return cls(block, 0, len(block.text))

    @property
    def text(self) -> str:
        return self.block.text[self.start : self.end]


@dataclass(frozen=True, slots=True, eq=False)
class Lane:
    """A column of a grid. It is one object for all of a table's sheets and sections."""

    number: int  # from the left, starting at 0
    heads: tuple[str, ...] = ()  # the path through the levels of its head, outermost first
    head_texts: frozenset[str] = frozenset()  # of the blocks of the table's head, which may break a path's names


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    """Text that stands in one place of an entry. A wrapped cell has several stretches, in reading order."""

    stretches: tuple[Stretch, ...]
    lane: Lane | None = None
    # "spanning": a merged cell that also covers other rows. "repeated": this row's is blank; it is the last one above.
    source: Literal["own", "spanning", "repeated", "heading"] = "own"


@dataclass(slots=True, eq=False)
class Entry:
    """What may be one record: a row, a card or a run of lines."""

    cells: list[Cell]
    boxes: range = range(0)  # of the page's tree, where it has any of its own
    is_total: bool = False  # it adds up other rows

    def stretches(self) -> Iterator[Stretch]:
        """Its own text, in reading order."""
        return (stretch for cell in self.cells if cell.source == "own" for stretch in cell.stretches)


@dataclass(slots=True, eq=False)
class Group:
    """Like entries in reading order. Heads, section rows and headings stand between them, and are in none."""

    origin: Origin
    entries: list[Entry]
    traits: dict[str, float] = field(default_factory=dict)  # what its proposer measured, each from about 0 to 1
