"""A search's result → saved patterns, made more exact until they give that result again."""

from msgspec.structs import replace

from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.pattern import Pattern
from pagesight.extraction.saved.describing import (
    NEARLY_ALL,
    by_look,
    differing,
    further_traits,
    usual,
    usual_count,
    with_words,
)
from pagesight.extraction.saved.format import READINGS, Heads, SavedField, SavedPattern
from pagesight.extraction.saved.lists import ListReader
from pagesight.extraction.saved.sight import Sight, line, reading_of, side
from pagesight.extraction.search import Findings
from pagesight.extraction.slots import Slot

_CUTS = {reading: cut for cut, reading in READINGS.items()}
_HEADS: dict[str, Heads] = {"heading": "section", "row": "row", "column": "column"}


def learn_list(sight: Sight, outcome: Findings) -> tuple[list[SavedPattern], int]:
    """The patterns, and the number of records that they do not give as the search did."""
    patterns = [
        _describe(sight, pattern, outcome.shared * (pattern is outcome.chosen[0])) for pattern in outcome.chosen
    ]
    name = sight.document.anchor.name
    faults = _faults(sight, patterns, outcome)
    for number, pattern in enumerate(outcome.chosen):
        for trait in further_traits([(sight, pattern.anchor.members[record]) for record in pattern.records]):
            saved = patterns[number]
            if not any(faults) or any(getattr(saved.fields[name], key) is not None for key in trait):
                continue
            tried = list(patterns)
            tried[number] = replace(saved, fields=saved.fields | {name: replace(saved.fields[name], **trait)})
            if (remaining := _faults(sight, tried, outcome)) < faults:
                patterns, faults = tried, remaining
    return patterns, faults[0]


def _faults(sight: Sight, patterns: list[SavedPattern], wanted: Findings) -> tuple[int, int]:
    """Wrong records, and then false anchors inside the list, which would be reported as dropped rows."""
    reader = ListReader(sight)
    found = reader.read(patterns)
    idle = [sum(p.records[-1] - p.records[0] + 1 - len(p.records) for p in each.chosen) for each in (found, wanted)]
    return differing([] if reader.drift else found.matches, wanted.matches), max(idle[0] - idle[1], 0)


def _describe(sight: Sight, pattern: Pattern, shared: list[Slot]) -> SavedPattern:
    fields = {pattern.anchor.seeker.name: _anchor(sight, pattern)}
    offsets = [0]
    for slot in (*pattern.slots, *shared):
        if slot.relation in _HEADS:
            heads = list(dict.fromkeys(slot.members.values()))
            fields[slot.seeker.name] = replace(by_look(heads), heads=_HEADS[slot.relation])
        elif pattern.extents and (records := [record for record in pattern.records if record in slot.members]):
            fields[slot.seeker.name] = _own_field(sight, pattern, slot, records)
            offsets += [slot.members[r].block.index - pattern.anchor.members[r].block.index for r in records]
    # In a table that is written column by column, a value is many blocks away but on the anchor's line.
    near = [offset for offset in offsets if abs(offset) <= 30]
    in_order = {seeker.name: fields[seeker.name] for seeker in sight.document.seekers if seeker.name in fields}
    return SavedPattern(
        records_seen=len(pattern.records), blocks_before=-min(near), blocks_after=max(near), fields=in_order
    )


def _anchor(sight: Sight, pattern: Pattern) -> SavedField:
    slot, document = pattern.anchor, sight.document
    values = [slot.members[record] for record in pattern.records]
    saved = _printed(slot, values)
    if not pattern.extents:
        return saved
    is_row = any(_is_cell(pattern, other, pattern.records) for other in pattern.slots if other.entries)
    saved = _in_column(sight, pattern, saved, values) if is_row else saved
    if saved.column is None and not any(map(sight.label_block, values)):
        saved = with_words(saved, [(sight, value) for value in values], 1)
    if all(value.block.marked for value in values):
        saved = replace(saved, bullet=True)
    found = (document.candidates(slot.seeker, value.block, reading_of(slot.seeker, saved)) for value in values)
    fellows = [[other for other in others if sight.agrees(saved, other)] for others in found]
    # Another page may have a second link on the line, even if this one has none.
    return replace(saved, count=usual_count(list(zip(values, fellows, strict=True)), 1))


def _own_field(sight: Sight, pattern: Pattern, slot: Slot, records: list[int]) -> SavedField:
    values = [slot.members[record] for record in records]
    pairs = [(slot.members[record], pattern.anchor.members[record]) for record in records]
    saved = _printed(slot, values)
    if _is_cell(pattern, slot, records):
        saved = _in_column(sight, pattern, saved, values)
    if saved.column is None:
        saved = replace(saved, side=usual(side(*pair) for pair in pairs), line=usual(line(*pair) for pair in pairs))
        if not _follows_a_value(sight, pattern, slot, records):
            saved = with_words(saved, [(sight, value) for value in values], NEARLY_ALL)
    if slot.seeker.field.many:
        return saved
    fellows = [sight.fellows(slot.seeker, saved, pattern.extents[r], slot.members[r]) for r in records]
    has_choice = sum(len(others) > 1 for others in fellows) >= len(fellows) / 2
    return (
        replace(saved, count=usual_count(list(zip(values, fellows, strict=True)), NEARLY_ALL)) if has_choice else saved
    )


def _printed(slot: Slot, values: list[Candidate]) -> SavedField:
    return replace(by_look(values), cut=None if slot.seeker.is_token else _CUTS[slot.reading])


def _follows_a_value(sight: Sight, pattern: Pattern, slot: Slot, records: list[int]) -> bool:
    """Another field's value may be the same all down one page, and yet it is no label."""
    value = slot.members[records[0]]
    others = (other.members.get(records[0]) for other in (pattern.anchor, *pattern.slots) if other is not slot)
    return any(other and sight.leads_up_to(other, value) for other in others)


def _is_cell(pattern: Pattern, slot: Slot, records: list[int]) -> bool:
    pairs = [(slot.members[r], pattern.anchor.members[r]) for r in records if r in slot.members]
    return bool(usual(value.block is not anchor.block and line(value, anchor) == "same" for value, anchor in pairs))


def _in_column(sight: Sight, pattern: Pattern, saved: SavedField, values: list[Candidate]) -> SavedField:
    tables, blocks = sight.tables, [value.block for value in values]
    slots = [pattern.anchor, *pattern.slots]
    taken = {slot.members[record].block for slot in slots for record in pattern.records if record in slot.members}
    head = tables.head(
        min(blocks, key=lambda block: block.top), pattern.anchor.members[pattern.records[0]].block, taken
    )
    if head and all(tables.is_under(block, head) for block in blocks):
        return replace(saved, column=head)
    is_table = all(map(tables.is_cell, blocks)) or len(sight.document.layout.rows.beside(blocks[0])) > 1
    return replace(saved, column=usual(map(tables.number, blocks), 1)) if is_table else saved
