"""What a block is to its page: where it is nested, whether it is a link or a caption, and how far from another."""

from collections import Counter
from collections.abc import Hashable
from enum import Flag, auto
from itertools import accumulate

from pagesight.layout import Block, Layout
from pagesight.layout.nesting import NO_FLOW

_LINE = 24  # pixels that count as one step
_LEAP = 3  # steps
_LONG = 80  # characters; passing this much text is one more step


class Role(Flag):
    """What an element declares its content to be, as it does to a screen reader. A PDF declares nothing."""

    NONE = 0
    HEADLINE = auto()
    HEADING = auto()
    ASIDE = auto()
    FIGURE = auto()
    CONTROL = auto()
    INSET = auto()  # a list, quotation, table or listing
    QUOTE = auto()


_ROLES = {
    "h1": Role.HEADLINE | Role.HEADING,
    **dict.fromkeys(("h2", "h3", "h4", "h5", "h6"), Role.HEADING),
    **dict.fromkeys(("nav", "aside", "footer", "dialog"), Role.ASIDE),
    **dict.fromkeys(("navigation", "complementary", "contentinfo", "alertdialog"), Role.ASIDE),
    **dict.fromkeys(("figure", "figcaption"), Role.FIGURE),
    **dict.fromkeys(("button", "label", "select", "textarea"), Role.CONTROL),
    **dict.fromkeys(("ul", "ol", "dl", "table", "pre"), Role.INSET),
    "blockquote": Role.INSET | Role.QUOTE,
}


class Outline:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.blocks, self._boxes = layout, layout.blocks, layout.page.boxes
        self._roles: list[Role] = []
        for box in self._boxes:
            outer = self._roles[box.parent] if box.parent >= 0 else Role.NONE
            own = _ROLES.get(box.tag) or _ROLES.get(dict(box.attributes).get("role", ""))
            self._roles.append(outer | own if own else outer)
        self.link_share = [_link_share(block) for block in self.blocks]
        sizes: Counter[float] = Counter()
        for block, linked in zip(self.blocks, self.link_share, strict=True):
            sizes[block.look.size] += round(len(block.text) * (1 - linked))
        self.text_size = max(max(sizes, key=sizes.__getitem__, default=16.0), 1.0)
        self._steps = [0.0, *accumulate(_steps(*each) for each in zip(self.blocks, self.link_share, strict=True))]
        self._extents = self._find_extents()

    def role(self, block: Block) -> Role:
        return self._roles[block.fragments[-1].box]

    def path(self, block: Block) -> int:
        return self.layout.nesting.path(self.flow(block))

    def flow(self, block: Block) -> int:
        return block.fragments[-1].flow

    def style(self, block: Block) -> Hashable:
        return self.path(block), block.look.size

    def extent(self, unit: int) -> range:
        """The blocks inside a unit."""
        first, last = self._extents.get(unit, (0, len(self.blocks) - 1))
        return range(first, last + 1)

    def steps(self, one: Block, other: Block) -> float:
        """How far a reader goes, along the text or straight across the page. Pictures and menus are quickly passed."""
        low, high = sorted((one.index, other.index))
        along = max(self._steps[high] - self._steps[low + 1], 0)
        down = max(one.top - other.bottom, other.top - one.bottom, 0)
        # A box to the right often goes with the title, whereas a column to its left is a menu.
        across = max(3 * (one.left - other.right), (other.left - one.right) / 2, 0)
        return min(along, (down + across) / _LINE + _LEAP)

    def in_menu(self, block: Block) -> bool:
        """Whether it is one of a stack of links."""
        stack = self.link_share[max(block.index - 1, 0) : block.index + 2]
        return block.marked and all(share > 0.9 for share in stack)

    def _find_extents(self) -> dict[int, tuple[int, int]]:
        extents: dict[int, tuple[int, int]] = {}
        for block in self.blocks:
            unit = block.unit
            while unit != NO_FLOW:
                extents[unit] = (extents.get(unit, (block.index,))[0], block.index)
                unit = self.layout.nesting.outer(unit)
        return extents


def _link_share(block: Block) -> float:
    words = [fragment for fragment in block.fragments if not fragment.marker]
    total = sum(len(fragment.text) for fragment in words)
    return sum(len(fragment.text) for fragment in words if fragment.link) / total if total else 1.0


def _steps(block: Block, link_share: float) -> float:
    return 0.3 if link_share > 0.9 or len(block.text) < 3 else 1 + len(block.text) / _LONG
