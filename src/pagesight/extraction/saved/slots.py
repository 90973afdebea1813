"""The slot of each field other than the anchor, as a saved pattern describes it."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from statistics import fmean

from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.columns import Columns
from pagesight.extraction.extents import Extent
from pagesight.extraction.headings import find_headings
from pagesight.extraction.matching.crosstab.column_heads import find_column_heads
from pagesight.extraction.matching.crosstab.row_heads import find_row_heads
from pagesight.extraction.saved.format import SavedField
from pagesight.extraction.saved.sight import Sight, counted, reading_of
from pagesight.extraction.shared import find_shared_slot
from pagesight.extraction.slots import Slot, find_slots
from pagesight.extraction.weighing import shortlist, weigh

IsFree = Callable[[Candidate], bool]

_DISSENT = 0.2  # the worth of a value that stands among the others but is not quite as described
_COLLIDING = 0.3  # the share of its values that a slot may have in common with another field's
_CLOSE = 0.8  # of the best agreement


class OwnSlots:
    """Chooses one field after another for a series of records."""

    def __init__(self, sight: Sight, extents: Sequence[Extent], is_free: IsFree, slack: int) -> None:
        self._sight, self._document, self._extents = sight, sight.document, extents
        self._is_free, self._slack = is_free, slack
        self._columns = Columns(sight.document, extents)
        self.chosen: list[Slot] = []

    def described(self, seeker: Seeker, saved: SavedField) -> Slot | None:
        narrowed = seeker
        if not seeker.is_token:
            narrowed = copy(seeker)
            narrowed.readings = (reading_of(seeker, saved),)
        agreement: dict[Slot, float] = {}
        verdicts: dict[tuple[int, Candidate], bool] = {}
        for slot in self._slots(narrowed):
            for member in slot.members.items():
                if member not in verdicts:
                    verdicts[member] = self._agrees(seeker, saved, *member)
            if agreeing := {record for record, value in slot.members.items() if verdicts[record, value]}:
                kept = self._without_outsiders(replace(slot, seeker=seeker), saved, agreeing)
                agreement[kept] = len(agreeing) + _DISSENT * (len(kept.members) - len(agreeing))
        close = [slot for slot, worth in agreement.items() if worth >= _CLOSE * max(agreement.values())]
        for slot in close:
            weigh(self._document, slot, self._columns)
        return max(close, key=lambda slot: agreement[slot] * (slot.preference + 0.01), default=None)

    def undescribed(self, seeker: Seeker) -> Slot | None:
        """Where a search would see an optional field."""
        return next(iter(shortlist(self._document, self._slots(seeker), self._columns)), None)

    def _slots(self, seeker: Seeker) -> list[Slot]:
        slots = find_slots(self._document, seeker, self._extents, self._columns, self._is_free)
        return [slot for slot in slots if not any(_collide(slot, other) for other in self.chosen)]

    def _agrees(self, seeker: Seeker, saved: SavedField, record: int, value: Candidate) -> bool:
        extent = self._extents[record]
        if not self._sight.agrees(saved, value, extent.anchor, self._slack):
            return False
        return saved.count is None or value in counted(self._sight.fellows(seeker, saved, extent, value), saved.count)

    def _without_outsiders(self, slot: Slot, saved: SavedField, agreeing: set[int]) -> Slot:
        """A few values may be highlighted or pushed aside, if they are in their column and next to regular ones."""
        essentials = SavedField(looks=saved.looks, column=saved.column)
        is_regular = len(agreeing) > len(slot.members) / 2
        members = {
            record: value
            for record, value in slot.members.items()
            if record in agreeing
            or (is_regular and self._adjoins(record, agreeing) and self._sight.agrees(essentials, value, slack=2))
        }
        entries = {record: slot.entries[record] for record in members}
        return replace(slot, members=members, entries=entries, support=fmean(v.support for v in members.values()))

    def _adjoins(self, record: int, agreeing: set[int]) -> bool:
        section = self._extents[record].section
        return any(
            near in agreeing and self._extents[near].section == section for near in range(record - 3, record + 4)
        )


def _collide(slot: Slot, other: Slot) -> bool:
    shared = sum(
        value.overlaps(other.members[near])
        for record, value in slot.members.items()
        for near in (record - 1, record, record + 1)
        if near in other.members
    )
    return shared > _COLLIDING * min(len(slot.members), len(other.members))


def shared_slot(
    sight: Sight, seeker: Seeker, saved: SavedField, anchors: Sequence[Candidate], is_free: IsFree
) -> Slot | None:
    def is_eligible(head: Candidate) -> bool:
        return is_free(head) and sight.agrees(saved, head)

    document = sight.document
    if saved.heads is None:
        return find_shared_slot(document, seeker, anchors, is_eligible)
    if saved.heads == "section":
        ranks = [(each.members(), each.weight) for each in find_headings(document, seeker, anchors, is_eligible)]
        members, _ = max(ranks, key=lambda rank: len(rank[0]) * (rank[1] + 0.01), default=({}, 0))
    else:
        find = find_row_heads if saved.heads == "row" else find_column_heads
        members = find(document, seeker, anchors, is_eligible)
    relation = "heading" if saved.heads == "section" else saved.heads
    return Slot(seeker, members, relation, support=fmean(v.support for v in members.values())) if members else None
