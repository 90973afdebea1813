"""Rectangles in CSS pixels, with y growing downwards."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct


class Rect(Struct, frozen=True, array_like=True, gc=False):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @classmethod
    def around(cls, rects: Iterable[Rect]) -> Rect:
        """The smallest rectangle that holds all of at least one."""
        lefts, tops, rights, bottoms = zip(*((r.x, r.y, r.x + r.width, r.y + r.height) for r in rects), strict=True)
        left, top = min(lefts), min(tops)
        return cls(left, top, max(rights) - left, max(bottoms) - top)
