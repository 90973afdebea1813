"""A pattern: an anchor slot, and for each other field the slot that goes best with it."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from itertools import combinations, islice
from math import prod

from pagesight.extraction.anchors import AnchorSlot
from pagesight.extraction.averages import mean
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import Reading
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.columns import Columns
from pagesight.extraction.extents import Extent, find_extents
from pagesight.extraction.fitness import naming_power
from pagesight.extraction.shared import find_shared_slot
from pagesight.extraction.slots import Slot, find_slots
from pagesight.extraction.strays import in_grid, intruders, without_strays
from pagesight.extraction.weighing import poll_slots, shortlist, weigh

_BEAM = 6
_SAMPLE = 60
_OPTIONAL_GAIN = 0.3  # an optional field speaks for a pattern, but less than a required one
_SCHEMA_ORDER = 0.1  # decides between fields of one type where nothing else does
_DISTANCE = 0.004  # a block between a value and its anchor; decides where even order does not
_WELL_EXPLAINED, _NEEDLESS_CUT = 0.5, 0.7
_TIE = 0.97
_UNCONFIRMED = 0.01  # the worth of a record with no field but its anchor


@dataclass(slots=True, eq=False)
class Pattern:
    anchor: Slot
    traits: str
    slots: list[Slot] = field(default_factory=list)  # of the other fields
    extents: list[Extent] = field(default_factory=list)
    records: list[int] = field(default_factory=list)  # the anchors that have every required field
    border: float | None = None
    quality: float = 0.0  # how likely a record is one, from 0 to 1
    regularity: float = 0.0  # the share of the list's anchors that are records
    score: float = 0.0
    missing: str = ""  # a required field for which there was no slot
    ties: list[Slot] = field(default_factory=list)  # slots that would have served as well as a chosen one


def build_pattern(
    document: Document,
    proposed: AnchorSlot,
    is_free: Callable[[Candidate], bool],
    border: float | None,
    *,
    may_repair: bool = True,
) -> Pattern:
    anchors = proposed.members
    if not document.own and document.anchor.is_token:
        anchors = in_grid(anchors) or anchors[:1]
    anchor = Slot(document.anchor, dict(enumerate(anchors)), "anchor", proposed.reading)
    anchor.support = mean(member.support for member in anchors)
    anchor.weight = 1 if document.anchor.is_token else proposed.reading.cost
    pattern = Pattern(anchor, proposed.traits)
    if document.own or not document.anchor.is_token:
        _attach_own_fields(document, pattern, is_free, border)
        if may_repair and (false := intruders(anchor, pattern.slots, _complete(anchor, pattern.slots))):
            kept = replace(proposed, members=[member for member in anchors if member not in false])
            return build_pattern(document, kept, is_free, border, may_repair=False)
    _attach_required_shared_fields(document, pattern, is_free)
    if not pattern.missing:
        _judge(document, pattern)
    return pattern


def _attach_own_fields(
    document: Document, pattern: Pattern, is_free: Callable[[Candidate], bool], border: float | None
) -> None:
    anchors = list(pattern.anchor.members.values())
    pattern.extents, pattern.border = find_extents(document.layout, anchors, border)
    columns = Columns(document, pattern.extents)
    weigh(document, pattern.anchor, columns)
    poll_slots(document, [pattern.anchor])
    beam: list[list[Slot]] = [[]]
    options = {}
    for seeker in sorted(document.own, key=lambda seeker: (seeker.field.optional, not seeker.is_token)):
        slots = find_slots(document, seeker, pattern.extents, columns, is_free)
        options[seeker] = shortlist(document, slots, columns)
        grown = [[*chosen, slot] for chosen in beam for slot in options[seeker] if not _collides(slot, chosen)]
        beam = sorted(grown + beam * seeker.field.optional, key=lambda c: -_merit(document, pattern.anchor, c))[:_BEAM]
        if not beam:
            pattern.missing = seeker.name
            return
    pattern.slots = beam[0]
    pattern.ties = [tie for slot in beam[0] if (tie := _tie(slot, options[slot.seeker], beam[0]))]


def _attach_required_shared_fields(document: Document, pattern: Pattern, is_free: Callable[[Candidate], bool]) -> None:
    for seeker in document.shared:
        if seeker.field.optional or pattern.missing:
            continue
        slot = find_shared_slot(
            document, seeker, list(pattern.anchor.members.values()), _besides(pattern.slots, is_free)
        )
        if slot is None:
            pattern.missing = seeker.name
            return
        # A head may look like an anchor, as an hour does like a minute.
        heads = {head.place for head in slot.members.values()}
        slot.members = {r: head for r, head in slot.members.items() if pattern.anchor.members[r].place not in heads}
        pattern.slots.append(slot)


def _besides(slots: list[Slot], is_free: Callable[[Candidate], bool]) -> Callable[[Candidate], bool]:
    taken = {member.place for slot in slots for member in slot.members.values()}
    return lambda candidate: is_free(candidate) and candidate.place not in taken


def _collides(slot: Slot, chosen: list[Slot]) -> bool:
    sample = list(islice(slot.members.items(), _SAMPLE))
    for other in chosen:
        shared = sum(
            member.overlaps(other.members[near])
            for record, member in sample
            for near in (record - 1, record, record + 1)
            if near in other.members
        )
        if shared > 0.3 * min(len(sample), len(other.members)):
            return True
    return False


def _complete(anchor: Slot, slots: list[Slot]) -> set[int]:
    required = [slot.members.keys() for slot in slots if not slot.seeker.field.optional]
    return set(anchor.members).intersection(*required)


def pillars(anchor: Slot, slots: list[Slot]) -> list[Slot]:
    """The slots that a pattern rests on. Where the schema requires the anchor alone, the best optional field stands
    in, since every menu is a list of titles."""
    required = [slot for slot in slots if not slot.seeker.field.optional]
    if required or not slots:
        return [anchor, *required]
    return [anchor, max(slots, key=lambda slot: len(slot.members) * slot.quality)]


def _merit(document: Document, anchor: Slot, slots: list[Slot], records: Collection[int] | None = None) -> float:
    """The number of records, times the square of how likely each is, so that many doubtful ones lose to a few sure."""
    records = _complete(anchor, slots) if records is None else records
    bearing = pillars(anchor, slots)
    count: float = len(records)
    if len(bearing) == 1 and document.own:
        count *= _UNCONFIRMED
    elif bearing[-1].seeker.field.optional:
        confirmed = len(set().union(*(slot.members for slot in slots)).intersection(records))
        count = confirmed + _UNCONFIRMED * (count - confirmed)
    merit = count * prod(slot.preference for slot in bearing) ** (2 / len(bearing))
    for slot in slots:
        if slot.seeker.field.optional:
            merit *= 1 + _OPTIONAL_GAIN * slot.preference * (len(slot.members) / len(anchor.members)) ** 0.5
        if slot.entries:
            sample = islice(slot.members.items(), 10)
            distance = mean(abs(member.block.index - anchor.members[r].block.index) for r, member in sample)
            merit *= 1 - _DISTANCE * min(distance, 10)
    in_schema_order = sorted([anchor, *slots], key=lambda slot: document.seekers.index(slot.seeker))
    for first, second in combinations(in_schema_order, 2):
        if first.seeker.family == second.seeker.family:
            one, other = first.seeker.field, second.seeker.field
            are_twins = one.type == other.type and not (one.optional or other.optional)
            merit *= 1 - _SCHEMA_ORDER * (1 if are_twins else 0.3) * _share_reversed(first, second)
    return float(merit)


def _share_reversed(first: Slot, second: Slot) -> float:
    both = [r for r in islice(first.members, _SAMPLE) if r in second.members]
    if both:
        return mean(first.members[record].place > second.members[record].place for record in both)
    # Columns that are never filled together, such as debit and credit.
    one, other = (next(iter(slot.members.values()), None) for slot in (first, second))
    return float(bool(one and other and one.block.left > other.block.left))


def _tie(slot: Slot, options: list[Slot], chosen: list[Slot]) -> Slot | None:
    for other in options:
        as_good = len(other.members) * other.preference >= _TIE * len(slot.members) * slot.preference
        if as_good and other is not slot and not _collides(other, chosen):
            differing = sum(
                member.text != slot.members[r].text for r, member in other.members.items() if r in slot.members
            )
            if differing > 0.3 * len(slot.members) and not slot.seeker.field.many:
                return other
    return None


def _wholeness(anchor: Slot, slots: list[Slot], records: list[int]) -> float:
    """Whether cutting the anchor's block paid. Any paragraph holds a clause that could pass for a title, and a link or
    a bold line is one thing unless other fields are found in it."""
    factors = []
    for record in records[:_SAMPLE]:
        own = anchor.members[record]
        values = [
            value for slot in (anchor, *slots) if (value := slot.members.get(record)) and value.block is own.block
        ]
        share = sum(value.end - value.start for value in values) / len(own.block.text)
        is_one_thing = len(values) == 1 and (own.look.linked or own.look.bold)
        factors.append(min(1, share / _WELL_EXPLAINED) ** 0.5 * (_NEEDLESS_CUT if is_one_thing else 1))
    return mean(factors)


def _judge(document: Document, pattern: Pattern) -> None:
    anchor = pattern.anchor
    records = sorted(_complete(anchor, pattern.slots))
    if pattern.extents:
        records = without_strays(document, anchor, pattern.slots, pattern.extents, records)
    pattern.records = records
    if not records:
        return
    bearing = pillars(anchor, pattern.slots)
    for slot in bearing:
        slot.support = mean([slot.members[record].support for record in records if record in slot.members] or [0])
    if anchor.reading > Reading.PEELED_BLOCK and not anchor.seeker.is_token:
        anchor.weight *= _wholeness(anchor, pattern.slots, records)
    pattern.quality = prod(slot.quality for slot in bearing) ** (1 / len(bearing))
    pattern.regularity = len(records) / (records[-1] - records[0] + 1)
    if bearing[-1].seeker.field.optional or (len(bearing) == 1 and document.own):
        confirmed = mean(any(record in slot.members for slot in pattern.slots) for record in records)
        pattern.regularity *= min(1, 1.5 * confirmed) ** 3
    pattern.score = _merit(document, anchor, pattern.slots, records) * pattern.regularity**0.3 * pattern.quality**0.5
    pattern.score *= naming_power(anchor.seeker, [anchor.members[record] for record in records])
