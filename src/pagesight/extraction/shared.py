"""Slots for shared fields, where one value governs many records."""

from collections.abc import Callable, Sequence

from pagesight.extraction.averages import mean
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.headings import find_headings
from pagesight.extraction.matching.crosstab.column_heads import find_column_heads
from pagesight.extraction.matching.crosstab.row_heads import find_row_heads
from pagesight.extraction.slots import Slot

_COLUMN_PRIOR = 0.9  # nearly every table has words over its columns, whatever they are
_CONVINCING = 0.3


def find_shared_slot(
    document: Document, seeker: Seeker, anchors: Sequence[Candidate], is_free: Callable[[Candidate], bool]
) -> Slot | None:
    slots = []
    if seeker.field.type != "heading":
        slots.append(_head_slot(seeker, find_row_heads(document, seeker, anchors, is_free), "row", 1))
    if not slots or len(slots[0].members) * slots[0].quality < 0.45 * len(anchors) or slots[0].weight < 0.8:
        if seeker.field.type != "heading" or not document.own:
            heads = find_column_heads(document, seeker, anchors, is_free)
            slots.append(_head_slot(seeker, heads, "column", _COLUMN_PRIOR))
        for headings in find_headings(document, seeker, anchors, is_free):
            members = headings.members()
            slots.append(Slot(seeker, members, "heading", support=_pooled(members), weight=headings.weight))
    for slot in slots:
        values = set(slot.members.values())
        slot.label = mean(seeker.labels.beside(v.block.text, v.start, v.end) for v in values) if values else 0
    if seeker.field.optional:
        slots = [slot for slot in slots if slot.quality >= _CONVINCING]
    return max((slot for slot in slots if slot.members), key=lambda s: len(s.members) * s.preference, default=None)


def _pooled(members: dict[int, Candidate]) -> float:
    return mean(member.support for member in members.values()) if members else 0.0


def _head_slot(seeker: Seeker, members: dict[int, Candidate], relation: str, prior: float) -> Slot:
    """Heads are the likelier the more different ones there are: a table has many stops, but few kinds of day."""
    distinct = len({head.text for head in set(members.values())})
    return Slot(
        seeker, members, relation, support=_pooled(members), weight=prior * min(1, 1.1 * distinct / (distinct + 1))
    )
