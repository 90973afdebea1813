"""Patterns in plain words."""

from collections import Counter

from pagesight.extraction.candidates.pieces import Reading
from pagesight.extraction.pattern import Pattern
from pagesight.extraction.slots import Slot
from pagesight.layout.rows import level
from pagesight.model import PatternSummary

_READINGS = {
    Reading.PEELED_RUN: "without the values at its ends",
    Reading.PEELED_BLOCK: "without the values at its ends",
    Reading.SEPARATED: "between separators",
    Reading.CLAUSE: "between full stops, colons or quotation marks",
    Reading.COMMA: "between commas or brackets",
}
_SHARED = {
    "row": "at the head of the record's row",
    "column": "at the head of the record's column",
    "heading": "before the records that share it",
    "footnote": "in the note that its mark names",
    "page": "the best of its kind on the page",
}


def summarise(pattern: Pattern, shared: list[Slot], lost_because: str = "") -> PatternSummary:
    slots = [slot for slot in (pattern.anchor, *pattern.slots, *shared) if slot.members]
    fields = tuple((slot.seeker.name, _describe(slot, pattern)) for slot in slots)
    return PatternSummary(fields, len(pattern.records), round(pattern.score, 2), lost_because)


def _describe(slot: Slot, pattern: Pattern) -> str:
    members = list(slot.members.values())
    look = Counter(member.look for member in members[:200]).most_common(1)[0][0]
    words = [look.describe(), _READINGS.get(slot.reading, ""), _place(slot, pattern), "labelled" * (slot.label > 0.4)]
    example = members[len(members) // 2].text
    return f"{', '.join(filter(None, words))}, such as “{example[:50]}{'…' * (len(example) > 50)}”"


def _place(slot: Slot, pattern: Pattern) -> str:
    if slot.relation == "anchor":
        return f"alike in {pattern.traits}"
    if slot.relation in _SHARED:
        return _SHARED[slot.relation]
    record = list(slot.members)[len(slot.members) // 2]
    block, anchor = slot.members[record].block, pattern.anchor.members[record].block
    name = pattern.anchor.seeker.name
    if level(block, anchor):
        side = slot.relation if block is anchor else "right of" if block.left > anchor.left else "left of"
        return f"{side} the {name}, on its line"
    return f"{'below' if block.top > anchor.top else 'above'} the {name}"
