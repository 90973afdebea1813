"""Why a pattern is not taken. A page with no such records must give none."""

from collections import Counter
from itertools import pairwise
from math import prod
from statistics import median_low

from pagesight.extraction.averages import mean
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.pattern import Pattern, pillars
from pagesight.layout import Block

_FLOOR, _SHORT_LIST = 0.45, 0.68
# What a tagger gives to true values of its type. Free text has no shape that could earn more.
_USUAL_SUPPORT = {"text": 0.5, "organization": 0.45, "place": 0.45, "title": 0.7, "person": 0.8}
_POINTED_OUT = 0.4
_USUAL_FOR_OTHERS = 0.7
_MAIN_CONTENT = 0.1  # of the page's text, as the values of one list
_SAMPLE = 60
_FAR, _LONGEST_RECORD = 12, 120  # blocks


def objection(document: Document, pattern: Pattern, first: Pattern | None) -> str:
    count = len(pattern.records)
    if pattern.missing:
        return f"nothing near these looks like {pattern.missing}"
    if not count:
        return "its fields never appear together"
    if first and pattern.regularity and pattern.quality >= 0.75 * first.quality and _is_kin(document, pattern, first):
        return ""
    if count < 2:
        return "it does not repeat"
    # A long list vouches for its values; a short one must be convincing by itself.
    belief = credibility(pattern, is_first=first is None)
    if first is None:
        # A large page has something like any list in some corner. There, doubts weigh more.
        obscurity = 1 - min(1, _characters(pattern) / document.length / _MAIN_CONTENT)
        belief *= min(1, belief) ** (2 * obscurity) * (1 - 0.12 * obscurity)
    # A schema that says where to look has answered the doubt whether this is the list that was meant.
    if belief < _FLOOR + _SHORT_LIST / count**0.5 * (_POINTED_OUT if document.schema.within else 1):
        return "its values are too doubtful for a list of this length"
    if first and not document.own and not document.anchor.is_token:
        return "it has no other field to show that it is of the main pattern's kind"
    if first and (pattern.quality < 0.9 * first.quality or count < 3):
        return "it is less convincing than the page's main pattern, and does not resemble it"
    return ""


def credibility(pattern: Pattern, *, is_first: bool) -> float:
    slots = pillars(pattern.anchor, pattern.slots)
    fits = [min(1, s.belief / _USUAL_SUPPORT.get(s.seeker.field.type, _USUAL_FOR_OTHERS)) * s.weight for s in slots]
    fit = prod(fits) ** (1 / len(fits))
    if not any(slot.seeker.field.ordered or (slot.seeker.is_token and slot.support > 0.9) for slot in slots):
        fit = (fit * min(fits)) ** 0.5  # only a sorted or unmistakable column can vouch for values that fit badly
    value: float = fit * pattern.regularity**0.6 * _uniformity(pattern) ** 0.5
    if is_first:
        # Two values are always in order, and ten hardly ever by chance.
        significance = min(1.2, 0.55 + 0.09 * len(pattern.records), 1 + 0.015 * len(pattern.records))
        value *= significance ** sum(bool(slot.seeker.field.ordered) for slot in slots)
    return value


def _characters(pattern: Pattern) -> int:
    slots = [slot for slot in (pattern.anchor, *pattern.slots) if not slot.seeker.field.shared]
    values = (slot.members[record] for slot in slots for record in pattern.records if record in slot.members)
    return sum(value.end - value.start + 1 for value in values)


def _uniformity(pattern: Pattern) -> float:
    """The share of records that follow each other closely, times the share whose fields stand as another's do."""
    if not pattern.extents:
        return 1.0
    records = pattern.records[:_SAMPLE]
    blocks = [pattern.anchor.members[record].block for record in records]
    own = [slot for slot in pattern.slots if slot.entries and not slot.seeker.field.optional]
    offsets = [
        tuple(max(-_FAR, min(_FAR, slot.members[record].block.index - block.index)) for slot in own)
        for record, block in zip(records, blocks, strict=True)
    ]
    counts = Counter(offsets)
    strides = [after.index - before.index for before, after in pairwise(blocks)]
    longest = min(3 * median_low(strides or [0]) + 8, _LONGEST_RECORD)
    return mean([stride <= longest for stride in strides] or [1]) * mean(
        0.5 + 0.5 * (counts[offset] > 1) for offset in offsets
    )


def _is_kin(document: Document, pattern: Pattern, first: Pattern) -> bool:
    """Whether it is the main pattern with one field set off, such as a title that has no link."""
    main = {slot.seeker: slot for slot in (first.anchor, *first.slots)}
    differences = 0
    for slot in (pattern.anchor, *pattern.slots):
        usual = main.get(slot.seeker)
        if usual and not slot.seeker.field.optional:
            one, other = slot.members[pattern.records[0]], usual.members[first.records[len(first.records) // 2]]
            if slot.relation != usual.relation or abs(one.look.size - other.look.size) > 0.3 * other.look.size:
                return False
            differences += one.look.distance(other.look)
            if slot.support < 0.55 * usual.support:
                return False
    own = [pattern.anchor.members[record].block for record in pattern.records]
    return differences <= 1 + (len(own) > 2) and is_in_list(document, own, first)


def is_in_list(document: Document, own: list[Block], first: Pattern) -> bool:
    """Whether these blocks stand among a pattern's anchors, or go on from them."""
    if not first.extents:
        return False
    anchors = [first.anchor.members[record].block for record in first.records]
    stride = (anchors[-1].index - anchors[0].index) / max(len(anchors) - 1, 1)
    for block in own[:5]:
        nearest = min(anchors, key=lambda other: abs(other.index - block.index))
        is_among = anchors[0].index < block.index < anchors[-1].index
        adjoins = abs(nearest.index - block.index) <= (stride + 1) * len(own) + 1 and block.marked == nearest.marked
        adjoins = adjoins and document.layout.nesting.path(block.unit) == document.layout.nesting.path(nearest.unit)
        if abs(nearest.indent - block.indent) > 1.5 * block.look.size or not (is_among or adjoins):
            return False
    return True


def why_it_lost(pattern: Pattern, best: Pattern | None) -> str:
    if best is None or len(pattern.records) < len(best.records):
        return "it explains fewer records"
    if pattern.quality < best.quality:
        return "its values fit their types less well"
    if pattern.regularity < best.regularity:
        return "more of its records are incomplete"
    return "labels, optional fields or the schema's order favour the other"
