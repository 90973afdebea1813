"""What a page's elements say of the text in them, and how near two texts are in their tree."""

import re
from collections.abc import Iterator
from functools import lru_cache

from pagesight.extraction.matching.meaning import concepts_in
from pagesight.layout import Block, Layout
from pagesight.model import Box

_NAMING = ("class", "id", "itemprop")
_WORDY = re.compile(r"[A-Za-z][\w -]{1,40}")
_MOST_NAMES = 24  # of one element; the rest are utility classes


class Markup:
    """A box is named by its index. A PDF's tree is flat and has no words, so there all texts are alike."""

    def __init__(self, layout: Layout) -> None:
        self.boxes = layout.page.boxes
        count = len(self.boxes)
        self._last = list(range(count))  # of each box's descendants
        self._texts = [0] * count
        self._pictures = [box.kind == "image" and box.tag != "svg" for box in self.boxes]
        self._links = [box.link is not None for box in self.boxes]
        for block in layout.blocks:
            self._texts[block.fragments[0].box] += 1
        for index in reversed(range(count)):
            if (parent := self.boxes[index].parent) >= 0:
                self._last[parent] = max(self._last[parent], self._last[index])
                self._texts[parent] += self._texts[index]
                self._pictures[parent] |= self._pictures[index]
                self._links[parent] |= self._links[index]
        self._names: dict[int, tuple[str, ...]] = {}

    def ancestors(self, box: int) -> Iterator[int]:
        while (box := self.boxes[box].parent) >= 0:
            yield box

    def holds(self, element: int, box: int) -> bool:
        return element <= box <= self._last[element]

    def apart_from(self, box: int, other: int) -> list[int]:
        """The elements around a box that do not hold the other, from the inside."""
        return [element for element in self.ancestors(box) if not self.holds(element, other)]

    def texts_around(self, box: int, other: int) -> int:
        """How many blocks the smallest element has that holds both."""
        return next((max(self._texts[each], 1) for each in self.ancestors(box) if self.holds(each, other)), 1)

    def texts_in(self, element: int) -> int:
        return self._texts[element]

    def is_teaser(self, element: int) -> bool:
        """Whether it has what a card for another page has: a picture and a link."""
        return self._pictures[element] and self._links[element]

    def kind(self, element: int) -> tuple[int, str]:
        """Equal for the like children of one element."""
        return self.boxes[element].parent, self.boxes[element].tag

    def names(self, element: int) -> tuple[str, ...]:
        if element not in self._names:
            self._names[element] = tuple(_names(self.boxes[element]))[:_MOST_NAMES]
        return self._names[element]

    def concepts(self, element: int) -> frozenset[str]:
        """The things of the glossary that its names mention."""
        return _concepts(self.names(element))


def box_of(block: Block, offset: int = 0) -> int:
    return block.fragment_at(offset).box


def _names(box: Box) -> Iterator[str]:
    for name, value in box.attributes:
        if name in _NAMING:
            yield from value.split()
        elif name.startswith("data-") and _WORDY.fullmatch(word := value or name.removeprefix("data-")):
            yield word


@lru_cache(maxsize=1 << 12)
def _concepts(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset().union(*map(concepts_in, names))
