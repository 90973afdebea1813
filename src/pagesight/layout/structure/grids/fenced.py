"""Heads that rules fence in, over rows that only white space parts. The rules show their levels and spans."""

from dataclasses import replace
from typing import NamedTuple

from pagesight.layout.structure.grids.phrases import Tier
from pagesight.layout.structure.grids.tables import Extent, Row, Slot

_FARTHEST = 3.0  # em, from a head to what follows it


class FencedHead(NamedTuple):
    rows: list[Row]
    extents: list[Extent]
    top: float
    bottom: float

    def holds(self, tier: Tier) -> bool:
        left, right = self.extents[0][0], self.extents[-1][1]
        return self.top < tier.middle < self.bottom and all(left < phrase.centre < right for phrase in tier.phrases)

    def rows_over(self, tiers: list[Tier], extents: list[Extent]) -> list[Row]:
        """Its rows in the lanes of a table, if it stands right over these tiers and tells their lanes apart."""
        first = next((tier for tier in tiers if tier.middle > self.bottom), None)
        if not first or tiers[0].middle < self.top or first.top - self.bottom > _FARTHEST * first.size:
            return []
        places = [sum(start < (left + right) / 2 for start, _ in self.extents) - 1 for left, right in extents]
        slots = dict.fromkeys(slot for row in self.rows for slot in row.slots)
        if set(places) != set(range(len(self.extents))) or len(set(places[1:])) < len(places) - 1:
            return []

        def placed(slot: Slot) -> Slot:
            lanes = [lane for lane, place in enumerate(places) if slot.first <= place <= slot.last]
            return replace(slot, first=lanes[0], last=lanes[-1])

        moved = {slot: placed(slot) for slot in slots}
        return [Row([moved[slot] for slot in row.slots]) for row in self.rows]
