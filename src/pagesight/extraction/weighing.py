"""Evidence for a slot as a whole: its labels, and how well its values fit the field."""

import re
from collections.abc import Sequence
from itertools import islice
from statistics import fmean
from zlib import crc32

from pagesight.extraction.averages import mean
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.labels import Labels
from pagesight.extraction.candidates.pieces import LETTER
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.columns import Columns
from pagesight.extraction.extents import INSIDE, Extent
from pagesight.extraction.fitness import fitness
from pagesight.extraction.slots import Slot

_HAS_ITS_VALUE = re.compile(r"[:：]\s*\S|\s\d")  # "Weight: 180 g" labels nothing further
_SHORTLIST = 16
_SAMPLE = 12
_LABELLED, _CLEARLY_LABELLED = 0.4, 0.6
_OTHER_FIELDS_LABEL = 0.3
_LABEL_IS_ELSEWHERE = 0.7
_INTERCHANGEABLE = frozenset({"number", "text", "date", "time", "boolean"})
# An optional field needs a reason to be there, since leaving it out costs nothing.
_SURE, _PLAUSIBLE, _POSSIBLE = 0.7, 0.42, 0.27


def weigh(document: Document, slot: Slot, columns: Columns) -> None:
    slot.label = _label_strength(document, slot.seeker, slot.members, columns)
    slot.weight *= fitness(document, slot.seeker, list(slot.members.values()))
    if slot.seeker.field.type == "money":
        # Of several amounts in a record, the one to pay is set largest.
        look = next(iter(slot.members.values())).look
        slot.weight *= min(1, look.prominence / 20) ** 0.15
    if slot.seeker.field.not_labels:
        sample = islice(slot.members.values(), _SAMPLE)
        refused = mean(_beside(document, slot.seeker.not_labels, member) > _CLEARLY_LABELLED for member in sample)
        slot.weight *= 1 - (1 - _OTHER_FIELDS_LABEL) * refused
    rivals = (other for other in document.seekers if other is not slot.seeker and other.family == slot.seeker.family)
    if any(_label_strength(document, other, slot.members, columns) > slot.label + _LABELLED for other in rivals):
        slot.weight *= _OTHER_FIELDS_LABEL


def shortlist(document: Document, slots: list[Slot], columns: Columns) -> list[Slot]:
    """One field's slots that are worth trying, weighed."""
    slots = sorted(slots, key=lambda slot: -len(slot.members) * slot.quality)[:_SHORTLIST]
    for slot in slots:
        weigh(document, slot, columns)
    if not slots:
        return []
    poll_slots(document, slots)
    slots = _without_parts(slots)
    seeker = slots[0].seeker
    has_head = any(strength == 1 for _, _, strength in columns.named_heads(seeker))
    if seeker.family in _INTERCHANGEABLE and (has_head or any(slot.label > _CLEARLY_LABELLED for slot in slots)):
        for slot in slots:
            if slot.label <= _LABELLED:
                slot.weight *= 0 if seeker.field.optional else _LABEL_IS_ELSEWHERE
    if seeker.field.optional:
        slots = [slot for slot in slots if _is_convincing(document, slot, columns.extents)]
    return sorted(slots, key=lambda slot: -len(slot.members) * slot.preference)[: _SHORTLIST // 2]


def _without_parts(slots: list[Slot]) -> list[Slot]:
    """A slot is no better than one that has a few more members, which fit as well."""
    members = {slot: set(slot.members.values()) for slot in slots}
    return [
        part
        for part in slots
        if not any(
            0.8 * len(whole.members) < len(part.members) < len(whole.members)
            and whole.support * whole.weight > 0.98 * part.support * part.weight
            and whole.label > part.label - 0.5
            and members[part] < members[whole]
            for whole in slots
        )
    ]


def _is_convincing(document: Document, slot: Slot, extents: Sequence[Extent]) -> bool:
    coverage = len(slot.members) / len(extents)
    if coverage < 0.5 and not _is_sure_though_rare(document, slot, extents):
        return False
    if slot.label > _LABELLED:
        return slot.quality > _POSSIBLE
    if slot.quality >= _SURE or (slot.quality >= _PLAUSIBLE and coverage >= 0.3):
        return True
    members = slot.members.values()
    varied = len({member.text for member in members}) > 0.5 * len(members)
    ends_line = all(member.end == len(member.block.text) and not _follows_a_word(member) for member in members)
    return slot.quality >= _POSSIBLE and coverage >= 0.8 and slot.relation == "after" and ends_line and varied


def _follows_a_word(candidate: Candidate) -> bool:
    return candidate.start < 12 and bool(LETTER.search(candidate.block.text, 0, candidate.start))


def _is_sure_though_rare(document: Document, slot: Slot, extents: Sequence[Extent]) -> bool:
    holds = [entry.hold for entry in slot.entries.values()]
    if slot.support < 0.5 or (len(holds) == 1 and holds[0] < INSIDE):
        return False
    if slot.label > _LABELLED:
        return True
    record, member = next(iter(slot.members.items()))
    if member.text.isalpha():
        # A word in a column of other words, such as one given name that is a country's too, is one of them.
        offset = member.block.index - extents[record].anchor.block.index
        indexes = (extent.anchor.block.index + offset for extent in extents[: 2 * _SAMPLE])
        others = [document.blocks[index] for index in indexes if 0 <= index < len(document.blocks)]
        if (
            offset
            and mean(other.look == member.look and abs(other.left - member.block.left) < 2 for other in others) > 0.8
        ):
            return False
    return all(map(_stands_apart, slot.members.values()))


def _stands_apart(candidate: Candidate) -> bool:
    """A value that few records have must not be a mere word of a phrase, as a country is of a team's name."""
    text, run = candidate.block.text, candidate.block.run_at(candidate.start)
    following = text[candidate.end : min(run.end, candidate.end + 2)]
    return not (following[:1] == " " and following[1:].isupper())


def _label_strength(document: Document, seeker: Seeker, members: dict[int, Candidate], columns: Columns) -> float:
    beside = mean(label_beside(document, seeker, member) for member in islice(members.values(), _SAMPLE))
    return max(beside * (beside > _LABELLED), columns.head_strength(seeker, members))


def label_beside(document: Document, seeker: Seeker, candidate: Candidate) -> float:
    return _beside(document, seeker.labels, candidate)


def _beside(document: Document, labels: Labels, candidate: Candidate) -> float:
    block = candidate.block
    strength = labels.beside(block.text, candidate.start, candidate.end)
    if not strength and candidate.start <= block.runs[0].start + 1 and block.index:
        before = document.blocks[block.index - 1].text
        strength = 0.0 if _HAS_ITS_VALUE.search(before) else labels.name(before)
    if not strength and candidate.end >= len(block.text) - 1 and block.index + 1 < len(document.blocks):
        barriers, caption = document.layout.barriers, document.blocks[block.index + 1]
        is_closer = caption.index + 1 == len(barriers) or barriers[caption.index] < barriers[caption.index + 1] - 0.1
        strength = 0.9 * labels.name(caption.text) if is_closer and not caption.text.endswith(":") else 0.0
    return strength


_POLLED, _CONTENDER, _LOWERED = 6, 0.3, 0.6


def poll_slots(document: Document, slots: Sequence[Slot]) -> None:
    """Weigh one field's slots by the votes on a sample of each, all asked for at once."""
    if not slots or not document.adviser.has_voters(field := slots[0].seeker.field):
        return
    least = _CONTENDER * max(len(slot.members) * slot.weight * (1 + slot.quality) for slot in slots)
    samples = {slot: _polled(slot) for slot in slots if len(slot.members) * slot.weight * (1 + slot.quality) >= least}
    votes = iter(document.adviser.votes(field, [member for sample in samples.values() for member in sample]))
    for slot, sample in samples.items():
        vote = fmean([next(votes) for _ in sample])
        if vote < 0:
            slot.weight *= 1 + _LOWERED * vote
        elif slot.quality:
            # The tagger's doubt is what a vote can take away, and no more.
            slot.weight *= 1 + vote * (slot.weight / slot.quality - 1)


def _polled(slot: Slot) -> list[Candidate]:
    """Chosen by a hash of the text, so that overlapping slots share most of their samples and the answers to them."""
    distinct = {member.text: member for member in slot.members.values()}
    return [distinct[text] for text in sorted(distinct, key=lambda text: crc32(text.encode()))[:_POLLED]]
