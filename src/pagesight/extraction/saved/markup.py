"""The elements around a value, named as CSS names them: `li.offer > h3 > a`."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from pagesight.extraction.candidates.pieces import Piece
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.layout import Block
from pagesight.model import Page

_DEEPEST = 6  # elements in a selector that is learned
_MOST_CLASSES = 3  # of each of them
_SERIAL = 3  # digits in a class that make it the name of one thing, not of a role


class _Step(NamedTuple):
    tag: str  # `*` for any
    classes: frozenset[str]

    def __str__(self) -> str:
        return ".".join([self.tag, *sorted(self.classes)[:_MOST_CLASSES]])


class Markup:
    def __init__(self, page: Page) -> None:
        self._boxes = page.boxes
        self._step = cache(self._step_of)
        self.closest = cache(self._closest)

    def _closest(self, selector: str, box: int) -> int | None:
        """The innermost element around a box that a selector names."""
        steps = _parse(selector)
        return next((element for element in self._around(box) if self._matches(steps, element)), None)

    def holds(self, selector: str, value: Candidate) -> bool:
        return self.closest(selector, _box_of(value)) is not None

    def texts(self, selector: str, block: Block) -> list[Piece]:
        """What each element that a selector names holds of a block."""
        spans: dict[int, Piece] = {}
        for start, fragment in zip(block.starts, block.fragments, strict=True):
            if not fragment.marker and (element := self.closest(selector, fragment.box)) is not None:
                spans[element] = (spans[element][0] if element in spans else start, start + len(fragment.text))
        return list(spans.values())

    def attributes(self, value: Candidate) -> dict[str, str]:
        """Those of the elements around a value. Of two with one name, the inner holds."""
        elements = list(self._around(_box_of(value)))[:_DEEPEST]
        return {name: " ".join(text.split()) for box in elements[::-1] for name, text in self._boxes[box].attributes}

    def selectors(self, values: Sequence[Candidate]) -> list[str]:
        """Selectors that name an element around each of the values, the shortest first."""
        chains = [[self._step(box) for box in self._around(_box_of(value))] for value in values]
        found: list[str] = []
        for step in dict.fromkeys(chains[0][:_DEEPEST]):
            rests = [_from_closest(step, chain) for chain in chains]
            shared = [_shared(steps) for steps in list(zip(*rests, strict=False))[:_DEEPEST]]
            found += (" > ".join(map(str, shared[depth::-1])) for depth in range(len(shared)))
        return sorted(dict.fromkeys(found), key=lambda selector: selector.count(">"))

    def _around(self, box: int) -> Iterator[int]:
        while box >= 0:
            if self._boxes[box].kind == "element" and self._boxes[box].tag:
                yield box
            box = self._boxes[box].parent

    def _step_of(self, element: int) -> _Step:
        box = self._boxes[element]
        return _Step(box.tag, frozenset(dict(box.attributes).get("class", "").split()))

    def _matches(self, steps: Sequence[_Step], element: int) -> bool:
        chain = map(self._step, self._around(element))
        for step in reversed(steps):
            found = next(chain, None)
            if found is None or step.tag not in ("*", found.tag) or not step.classes <= found.classes:
                return False
        return True


def _box_of(value: Candidate) -> int:
    return value.block.fragment_at(value.start).box


@cache
def _parse(selector: str) -> list[_Step]:
    parts = (part.strip().split(".") for part in selector.split(">"))
    return [_Step(tag.lower() or "*", frozenset(classes)) for tag, *classes in parts]


def _from_closest(step: _Step, chain: list[_Step]) -> list[_Step]:
    """A chain of elements from the innermost one that is most like a step."""
    alike = [depth for depth, other in enumerate(chain) if other.tag == step.tag]
    return chain[max(alike, key=lambda depth: len(chain[depth].classes & step.classes)) :] if alike else []


def _shared(steps: Sequence[_Step]) -> _Step:
    tags = {step.tag for step in steps}
    classes = frozenset.intersection(*(step.classes for step in steps))
    roles = frozenset(name for name in classes if sum(map(str.isdigit, name)) < _SERIAL and not {".", ">"} & set(name))
    return _Step(steps[0].tag if len(tags) == 1 and "." not in steps[0].tag else "*", roles)
