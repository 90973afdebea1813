"""Walls: upright rules in the gutters of a table that has no rules between its rows."""

from itertools import pairwise

from pagesight.layout.structure.grids.lanes import Lanes
from pagesight.layout.structure.grids.phrases import Phrase, Tier
from pagesight.layout.structure.grids.rulings import SNAP, Rule, between

_BOX_HEIGHT = 2.0  # times that of its text; taller sides may be those of several heads


class Walls:
    def __init__(self, lanes: Lanes, row: Tier, upright: list[Rule]) -> None:
        self._lanes, self._upright = lanes, upright
        gutters = [between(upright, left[1] - 1, right[0] + 1) for left, right in pairwise(lanes.extents)]
        found = [[at for at, start, end in rules if start < row.middle < end] for rules in gutters]
        self._at = [own[0] if len(own) == 1 else None for own in found]

    def lanes(self) -> Lanes:
        """From wall to wall, as a head may stand anywhere between them."""
        lefts = [None, *self._at]
        return Lanes(
            [
                (left if before is None else min(left, before + 1), right if after is None else max(right, after - 1))
                for (left, right), before, after in zip(self._lanes.extents, lefts, [*self._at, None], strict=True)
            ]
        )

    def span(self, phrase: Phrase, lane: int) -> range:
        """The lanes between the walls that reach up to a head, or else those under a box of its own."""
        if None in self._at[1:] or len(self._at) < 2:
            return self._boxed(phrase)
        stands = [
            at is None
            or any(start < phrase.middle < end for _, start, end in between(self._upright, at - SNAP, at + SNAP))
            for at in self._at
        ]
        if not any(stand for stand, at in zip(stands, self._at, strict=True) if at is not None):
            return range(0)
        first = max((gutter + 1 for gutter in range(lane) if stands[gutter]), default=0)
        return range(first, next((gutter for gutter in range(lane, len(stands)) if stands[gutter]), len(stands)) + 1)

    def _boxed(self, phrase: Phrase) -> range:
        reach = _BOX_HEIGHT * (phrase.bottom - phrase.top)
        sides = [at for at, start, end in self._upright if start < phrase.middle < end < start + reach]
        left = max((at for at in sides if at < phrase.left), default=None)
        right = min((at for at in sides if at > phrase.right), default=None)
        return range(0) if left is None or right is None else self._lanes.under(left + SNAP, right - SNAP)
