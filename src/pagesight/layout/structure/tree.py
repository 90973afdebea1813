"""What markup says about a box: its role among its likes, and the words that describe it."""

import re
from functools import cache, lru_cache

from pagesight.model import Page

_DIGITS = re.compile(r"\d+")
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_DESCRIBING = frozenset({"class", "id", "itemprop", "property", "aria-label", "role", "rel", "name", "headers"})
_DESCRIBING_DATA = re.compile(r"data-(?:.*-)?(?:label|th|title|test|testid|qa|cy|field|type|role|name|col|column|id)")
_TAG_WORDS = {"del": "old", "s": "old", "strike": "old", "ins": "current", "address": "address", "nav": "navigation"}
_TAG_WORDS |= {"footer": "footer", "aside": "sidebar", "main": "main", "button": "button"}
_LONGEST_WORDS = 120  # characters of one attribute
_HINT_REACH = 6  # boxes


@lru_cache(maxsize=4096)
def class_names(attribute: str) -> tuple[str, ...]:
    """Numbers are left out, as they tell one record from another."""
    return tuple(dict.fromkeys(_DIGITS.sub("", attribute).split()))


class Tree:
    """Boxes are in document order, so the subtree of `box` is `range(box, ends[box])`."""

    def __init__(self, page: Page) -> None:
        self.boxes = boxes = page.boxes
        self.parents = [box.parent for box in boxes]
        self.ends = list(range(1, len(boxes) + 1))
        for index in range(len(boxes) - 1, 0, -1):
            if (parent := self.parents[index]) >= 0 and self.ends[index] > self.ends[parent]:
                self.ends[parent] = self.ends[index]
        self.has_markup = any(box.tag not in ("", "br") for box in boxes)
        self.classes, self.kind = cache(self._classes), cache(self._kind)
        self.role, self.words, self.hint = cache(self._role), cache(self._words), cache(self._hint)
        self.path = cache(self._path)

    def attribute(self, box: int, name: str) -> str:
        for key, value in self.boxes[box].attributes:
            if key == name:
                return value
        return ""

    def is_heading(self, box: int) -> bool:
        return self.boxes[box].tag in _HEADINGS

    def holder(self, first: int, last: int) -> int:
        """The innermost element around two boxes."""
        first, last = min(first, last), max(first, last)
        box = self.parents[first]
        while box > 0 and self.ends[box] <= last:
            box = self.parents[box]
        return max(box, 0)

    def ancestors(self, box: int) -> list[int]:
        """The box and those around it, innermost first."""
        chain = []
        while box >= 0:
            chain.append(box)
            box = self.parents[box]
        return chain

    def _classes(self, box: int) -> tuple[str, ...]:
        return class_names(self.attribute(box, "class"))

    def _kind(self, box: int) -> tuple[str, ...]:
        """Later classes tend to be states, such as `active`."""
        return self.boxes[box].tag, *self.classes(box)[:1]

    def _role(self, box: int) -> int:
        """Equal for elements that play one part in different records."""
        parent = max(self.parents[box], 0)
        outer = self.boxes[parent].tag
        is_striped = outer in ("tr", "li")
        return hash((self.kind(box), outer if is_striped else self.kind(parent)))

    def _path(self, box: int) -> int:
        """Equal for elements that are nested alike."""
        return hash(tuple(self.boxes[outer].tag for outer in self.ancestors(box)))

    def _words(self, box: int) -> str:
        element = self.boxes[box]
        words = [
            value
            for name, value in element.attributes
            if len(value) < _LONGEST_WORDS and (name in _DESCRIBING or _DESCRIBING_DATA.fullmatch(name))
        ]
        return _DIGITS.sub("", " ".join([*words, _TAG_WORDS.get(element.tag, "")])).strip()

    def _hint(self, text: int) -> str:
        """What icons and text for screen readers say just before a box of text."""
        words = []
        for index in range(text - 1, max(text - 1 - _HINT_REACH, 0), -1):
            box = self.boxes[index]
            if box.kind == "text" and box.visible and any(map(str.isalnum, box.text)):
                break
            if self.ends[index] <= text and len(box.text) < _LONGEST_WORDS / 4:
                words += [box.text, self.words(index) if box.tag in ("i", "svg", "span", "use") else ""]
        return " ".join(filter(None, map(str.strip, words)))
