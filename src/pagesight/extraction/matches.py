"""A pattern → matches: for each record, the candidates that are its values."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pagesight.extraction.averages import mean
from pagesight.extraction.borders import mend_borders
from pagesight.extraction.candidates.claims import Claims
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import Reading
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.confidence import rate
from pagesight.extraction.extents import INSIDE, OPEN, Extent
from pagesight.extraction.pattern import Pattern
from pagesight.extraction.slots import Entry, Slot
from pagesight.model import Box

_SURE_ITEM = 0.7


@dataclass(slots=True, eq=False)
class Match:
    anchor: Candidate
    values: dict[str, list[Candidate]] = field(default_factory=dict)
    confidence: float = 0.0
    extent: Extent | None = None
    addresses: dict[str, list[Box]] = field(default_factory=dict)  # where links and pictures are already chosen


def apply_pattern(document: Document, pattern: Pattern, claims: Claims) -> list[Match]:
    anchors = pattern.anchor
    matches = {record: Match(anchors.members[record]) for record in pattern.records}
    for record, match in matches.items():
        match.values[anchors.seeker.name] = [match.anchor]
        match.extent = pattern.extents[record] if pattern.extents else None
        claims.add(match.anchor)
        if match.extent and len(matches) > 2:
            claims.enclosed.update(reach.block for reach in match.extent.held() if reach.hold == INSIDE)
    for slot in pattern.slots:
        _take(slot, matches, claims)
    for slot in (anchors, *pattern.slots):
        if not slot.seeker.field.shared:
            held = [match.values[slot.seeker.name] for match in matches.values() if slot.seeker.name in match.values]
            mended = mend_borders(document, slot.seeker, [values[0] for values in held], claims) if held else []
            for values, value in zip(held, mended, strict=True):
                values[0] = value
    for slot in pattern.slots:
        if slot.seeker.field.many:
            _extend_lists(document, slot, matches, claims)
        elif slot.seeker.field.type == "person" and not slot.seeker.field.shared:
            _join_name_parts(document, slot, matches, claims)
    required = [slot.seeker.name for slot in pattern.slots if not slot.seeker.field.optional]
    for record, rating in rate(pattern, {record: match.values for record, match in matches.items()}, claims).items():
        matches[record].confidence = rating
    # A record that the schema rules out still claims its values, or they would be taken for another's.
    wanted = (match for match in matches.values() if anchors.seeker.not_labels.name(match.anchor.text) < 1)
    return [match for match in wanted if all(name in match.values for name in required)]


def _take(slot: Slot, matches: dict[int, Match], claims: Claims) -> None:
    shared = slot.seeker.field.shared
    for record, match in matches.items():
        member = slot.members.get(record)
        if member and (shared or claims.is_free(member)):
            match.values[slot.seeker.name] = [member]
            if not shared:
                claims.add(member)


def _extend_lists(document: Document, slot: Slot, matches: dict[int, Match], claims: Claims) -> None:
    """The items of a list may be separate pieces, in the same look and lane as the one that the slot found."""
    seeker = slot.seeker
    for record, entry in slot.entries.items():
        values = matches[record].values.get(seeker.name) if record in matches else None
        if not values:
            continue
        for peer in (*entry.peers, *_runs_alike(document, slot, entry, matches[record].extent)):
            if claims.is_free(peer.candidate) and _goes_on(slot, entry, peer, values):
                values.append(peer.candidate)
                claims.add(peer.candidate)
        values.sort(key=lambda value: value.place)


def _runs_alike(document: Document, slot: Slot, entry: Entry, extent: Extent | None) -> Iterator[Entry]:
    """The runs in an item's look, in its block or opening the blocks beside it, whichever reading found the item."""
    own = entry.candidate
    if extent is None or Reading.RUN not in slot.seeker.readings:
        return
    for block, _, _, hold in extent.after if entry.side > 0 else extent.before:
        is_aligned = block.runs[0].look == own.look and abs(block.left - own.block.left) < 2 and not own.start
        if block is own.block or (is_aligned and len(block.runs) > 1):
            runs = document.candidates(slot.seeker, block, Reading.RUN)
            yield from (replace(entry, candidate=run, hold=hold) for run in runs if _is_item_like(run, own))


def _is_item_like(run: Candidate, item: Candidate) -> bool:
    """One item of a list may be stressed or linked, as a page's owner is among the authors."""
    is_stressed = (run.look.size, run.look.italic) == (item.look.size, item.look.italic) and run.block is item.block
    return run.look == item.look or (is_stressed and run.support >= _SURE_ITEM)


def _goes_on(slot: Slot, entry: Entry, peer: Entry, values: list[Candidate]) -> bool:
    candidate = peer.candidate
    if peer.cue[0].endswith(":") and peer.cue[0] != entry.cue[0]:
        return False
    distance = min(abs(candidate.block.index - value.block.index) for value in values)
    if distance == 0:
        return candidate.support >= 0.3 * slot.support
    support = max(candidate.support, candidate.items[0].support if len(candidate.text) < 120 and candidate.items else 0)
    if support < (0.35 if peer.hold == INSIDE else 0.6) * slot.support or peer.hold < min(entry.hold, OPEN):
        return False
    return peer.hold == INSIDE or (entry.hold < INSIDE and distance == 1)


def _join_name_parts(document: Document, slot: Slot, matches: dict[int, Match], claims: Claims) -> None:
    """Given and family names may stand in two lines or two columns."""
    seeker = slot.seeker
    held = [match.values[seeker.name] for match in matches.values() if seeker.name in match.values]
    if not held or mean(" " not in values[0].text for values in held) < 0.6:
        return
    for step in (1, -1):
        joined = []
        for values in held:
            index = values[0].block.index + step
            neighbour = document.blocks[index] if 0 <= index < len(document.blocks) else None
            if (
                neighbour
                and not claims.touches(neighbour)
                and (part := seeker.phrase(neighbour, (0, len(neighbour.text))))
            ):
                first, second = (values[0], part)[::step]
                joined.append((values, replace(first, below=(second,)), part))
        supports = [max((span.support for span in seeker.tag(name.text)), default=0) for _, name, _ in joined]
        is_name_part = mean([part.support for _, _, part in joined] or [0]) > 0.25
        if len(joined) > 0.8 * len(held) and is_name_part and mean(supports) > max(0.7, slot.support + 0.15):
            for values, name, part in joined:
                values[0] = name
                claims.add(part)
            return
