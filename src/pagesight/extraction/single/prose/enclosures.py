"""The elements around each block, and what their tags and names say. A PDF has only its sheets, which say nothing."""

import re
from functools import lru_cache

import numpy as np

from pagesight.extraction.matching.arrays import Floats, Ints
from pagesight.layout import Layout
from pagesight.model import Box

_LEVELS = 4  # of the elements around a block that hold more than it
_TAGS = {
    "paragraph": "p",
    "h1": "h1",
    "h2": "h2",
    "lesser_heading": "h3 h4 h5 h6 summary",
    "list": "ul ol dl",
    "table": "table",
    "listing": "pre",
    "quotation": "blockquote",
    "figure": "figure",
    "caption": "figcaption",
    "article": "article",
    "main": "main",
    "header": "header banner",
    "footer": "footer contentinfo",
    "menu": "nav navigation",
    "aside": "aside complementary dialog alertdialog",
    "form": "form",
    "control": "button label select textarea",
}
# The words that authors of markup use in any language.
_WORDS = {
    "comment": "comment comments reply replies respond discussion",
    "share": "share sharing social follow",
    "related": "related recommended recommendations popular trending more similar latest recent next prev previous",
    "teaser": "teaser card cards excerpt",
    "side": "sidebar widget aside rail",
    "foot": "footer copyright disclaimer disclosure legal",
    "menu": "nav navigation menu breadcrumb breadcrumbs toc pagination tags",
    "plea": "newsletter subscribe subscription signup cta promo banner paywall cookie consent modal popup",
    "advert": "ad ads advert advertisement sponsor sponsored",
    "credit": "author byline bio meta date",
    "picture": "caption credit image img photo gallery video figure",
    "head": "header hero title headline",
    "lead": "lead intro standfirst summary subtitle description",
    "text": "body content text prose richtext entry",
    "story": "article post story",
}
MARKS = (*(f"in_{name}" for name in _TAGS), *(f"called_{name}" for name in _WORDS))
_BY_TAG = {tag: mark for mark, tags in enumerate(_TAGS.values()) for tag in tags.split()}
_BY_WORD = {word: mark for mark, words in enumerate(_WORDS.values(), len(_TAGS)) for word in words.split()}
_WORD = re.compile(r"[A-Z]?[a-z]+")


class Enclosures:
    """Elements are numbered from 1, outer ones first. Number 0 is the page."""

    def __init__(self, layout: Layout) -> None:
        boxes, count = layout.page.boxes, len(layout.blocks)
        numbers, self._parents = {-1: 0}, [0]
        kinds, own = [0], []
        marked, rows = [[0] * len(MARKS)], [0]  # elements without marks share their parent's row
        for block in layout.blocks:
            box, unknown = block.fragments[-1].flow, []
            innermost = box
            while box not in numbers:
                unknown.append(box)
                box = boxes[box].parent
            parent = numbers[box]
            for box in reversed(unknown):
                numbers[box] = number = len(kinds)
                marks, kind = _read(boxes[box])
                rows.append(len(marked) if marks else rows[parent])
                if marks:
                    marked.append(inner := marked[rows[parent]].copy())
                    for mark in marks:
                        inner[mark] = number
                kinds.append(hash((kinds[parent], kind)))
                self._parents.append(parent)
                parent = number
            own.append(numbers[innermost])
        self._own = own
        self.starts, self.stops = self._extents()
        self.marked: Ints = np.array(marked)[np.array(rows)[own]]  # the innermost element with each mark
        self.kinds = [kinds[each] for each in own]  # equal for blocks within the same tags and classes
        self.wider = wider = self._wider()
        level = np.where(self.stops[own] - self.starts[own] > 1, own, wider[own])
        self.levels: list[Ints] = [level]
        while len(self.levels) < _LEVELS:
            self.levels.append(wider[self.levels[-1]])
        self.depths: Floats = np.array([layout.nesting.depth_of(block.fragments[-1].flow) for block in layout.blocks])
        self.places: Ints = np.arange(count)

    def sums(self, values: Floats) -> Floats:
        """For each element, over its blocks."""
        running = np.concatenate([[0], np.cumsum(values, dtype=float)])
        return np.asarray(running[self.stops] - running[self.starts])

    def shared_with(self, index: int) -> tuple[Ints, Ints]:
        """For each block, the innermost element that holds this one too, and how many smaller ones hold this one."""
        chain = [self._own[index]]
        while chain[-1]:
            chain.append(int(self.wider[chain[-1]]))
        elements = np.array(chain)
        climbs = np.maximum(
            np.searchsorted(-self.starts[elements], -self.places),
            np.searchsorted(self.stops[elements], self.places, "right"),
        )
        return elements[climbs], climbs

    def _extents(self) -> tuple[Ints, Ints]:
        starts, stops = [len(self._own)] * len(self._parents), [0] * len(self._parents)
        for index, element in enumerate(self._own):
            starts[element], stops[element] = min(starts[element], index), index + 1
        for element in range(len(starts) - 1, 0, -1):
            parent = self._parents[element]
            starts[parent], stops[parent] = min(starts[parent], starts[element]), max(stops[parent], stops[element])
        return np.array(starts), np.array(stops)

    def _wider(self) -> Ints:
        """For each element, the innermost around it that holds more blocks."""
        sizes, wider = (self.stops - self.starts).tolist(), [0]
        for element, parent in enumerate(self._parents[1:], 1):
            wider.append(parent if sizes[parent] > sizes[element] else wider[parent])
        return np.array(wider)


def _read(box: Box) -> tuple[tuple[int, ...], int]:
    if not box.attributes:
        return _marks(box.tag, "", "", "")
    said = dict(box.attributes).get
    return _marks(box.tag, said("role", ""), said("class", ""), f"{said('id', '')} {said('itemprop', '')}")


@lru_cache(maxsize=1 << 12)
def _marks(tag: str, role: str, classes: str, names: str) -> tuple[tuple[int, ...], int]:
    """An element's marks, and a number for its kind."""
    words = () if tag in ("html", "body") else _WORD.findall(f"{classes} {names}")
    marks = {_BY_TAG.get(tag), _BY_TAG.get(role), *(_BY_WORD.get(word.lower()) for word in words)}
    return tuple(mark for mark in marks if mark is not None), hash((tag, classes.partition(" ")[0]))
