"""Slots for a record's other fields: one candidate in each extent, all in the same place relative to the anchor."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from pagesight.extraction.averages import mean
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import LETTER, Reading
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.columns import Columns
from pagesight.extraction.extents import INSIDE, OPEN, REMOTE, Extent

_DEEPEST = 12  # candidates of one kind on one side of the anchor
_RECURRING = 0.4  # the share of records in which a word must stand beside a value to be part of the template
_CLEARLY_BETTER = 0.35
_TOKEN_BEFORE = re.compile(r"([^\W\d]+\W{0,2}|[^\w\s])\s*$")
_TOKEN_AFTER = re.compile(r"\s*([^\W\d]+|[^\w\s])")
_LAST = -1
_FAINT = 0.2
_LEAST_SUPPORT = 0.15  # of the best place's, for a required field; a label can make up for the rest
BEYOND_DOUBT = 0.8  # with such a slot, finer readings are not tried
_SHORTLIST = 24  # places, by the support in them


@dataclass(slots=True, eq=False)
class Entry:
    """A candidate as one record sees it."""

    record: int
    candidate: Candidate
    side: int  # -1 before the anchor, 1 after it
    lane: int
    hold: float
    cue: tuple[str, str] = ("", "")  # the template's words on either side
    role: Hashable = None  # all that is known of its place
    peers: list[Entry] = field(default_factory=list)  # in the same look and lane, leading away from the anchor


@dataclass(slots=True, eq=False)
class Slot:
    seeker: Seeker
    members: dict[int, Candidate]  # by record
    relation: str
    reading: Reading = Reading.BLOCK
    entries: dict[int, Entry] = field(default_factory=dict)
    support: float = 0.0  # pooled over the members
    weight: float = 1.0  # all other evidence for the slot as a whole
    label: float = 0.0

    @property
    def belief(self) -> float:
        """The pooled support. A label halves the tagger's doubt."""
        return 1 - (1 - self.support) * (1 - 0.5 * self.label)

    @property
    def quality(self) -> float:
        """How likely the slot is the field's, from 0 to 1."""
        return self.belief * self.weight

    @property
    def preference(self) -> float:
        """For choosing among slots, where a label must decide even if the tagger had no doubt."""
        return self.quality * (1 + 0.5 * self.label)


def find_slots(
    document: Document,
    seeker: Seeker,
    extents: Sequence[Extent],
    columns: Columns,
    is_free: Callable[[Candidate], bool],
) -> list[Slot]:
    slots: dict[tuple[Candidate, ...], Slot] = {}
    seen: list[list[Candidate]] = []
    blocks = {reach.block for extent in extents for reach in (*extent.before, *extent.after)}
    plain = seeker.is_token or all(map(document.is_plain, blocks))
    for reading in seeker.readings[: 1 if plain else None]:
        entries = _entries(document, seeker, reading, extents, columns, is_free)
        candidates = [entry.candidate for entry in entries]
        if not entries or candidates in seen or (seeker.field.optional and max(c.support for c in candidates) < _FAINT):
            continue
        seen.append(candidates)
        _add_cues(document, entries, len(extents))
        for members in _Places(entries).slots(0 if seeker.field.optional else _LEAST_SUPPORT):
            slot = _slot(seeker, reading, members)
            key = tuple(slot.members.values())
            if key not in slots or slot.weight > slots[key].weight:
                slots[key] = slot
        if any(slot.quality > BEYOND_DOUBT and len(slot.members) > 0.9 * len(extents) for slot in slots.values()):
            break
    return list(slots.values())


def _entries(
    document: Document,
    seeker: Seeker,
    reading: Reading,
    extents: Sequence[Extent],
    columns: Columns,
    is_free: Callable[[Candidate], bool],
) -> list[Entry]:
    entries = []
    for record, extent in enumerate(extents):
        for side, reaches in ((1, extent.after), (-1, extent.before)):
            for block, low, high, hold in reaches:
                found = document.candidates(seeker, block, reading) if low < high else ()
                for candidate in found[::side] if len(found) > 1 else found:
                    if low <= candidate.start and candidate.end <= high and is_free(candidate):
                        entries.append(Entry(record, candidate, side, columns.lane(record, block), hold))
    return entries


def _add_cues(document: Document, entries: list[Entry], records: int) -> None:
    cues = [_neighbouring_words(document, entry.candidate) for entry in entries]
    sightings = {
        (entry.record, side, word) for entry, cue in zip(entries, cues, strict=True) for side, word in enumerate(cue)
    }
    counts = Counter(sighting[1:] for sighting in sightings)
    enough = max(2, _RECURRING * records)
    for entry, (before, after) in zip(entries, cues, strict=True):
        is_label = before.endswith(":") and counts[0, before] > 1
        entry.cue = (
            before if is_label or counts[0, before] >= enough else "",
            after if counts[1, after] >= enough else "",
        )


def _neighbouring_words(document: Document, candidate: Candidate) -> tuple[str, str]:
    block, start, end = candidate.block, candidate.start, candidate.end
    text = block.text
    if start > block.runs[0].start:
        match = _TOKEN_BEFORE.search(text, max(0, start - 24), start)
        before = match.group(1).strip() if match else ""
    else:
        previous = document.blocks[block.index - 1].text
        before = previous if len(previous) < 30 and block.index and LETTER.search(previous) else ""
    match = _TOKEN_AFTER.match(text, end) if end < len(text) else None
    return before, match.group(1) if match else ""


class _Places:
    """Groups entries by place. A place is a side, a lane and a count from the anchor, where the count may be of all
    candidates, of those in one look, or of those in one look and beside the same words. The last is an entry's role."""

    def __init__(self, entries: list[Entry]) -> None:
        self._groups: dict[tuple[tuple[Hashable, ...], int], dict[int, Entry]] = defaultdict(dict)
        self._roles: dict[Hashable, list[Entry]] = defaultdict(list)
        series: dict[tuple[int, tuple[Hashable, ...]], list[Entry]] = defaultdict(list)
        for entry in entries:
            side, lane, look = entry.side, entry.lane, entry.candidate.look.key
            alike = series[entry.record, ("role", side, lane, look, entry.cue)]
            entry.role = (side, lane, look, entry.cue, len(alike))
            self._roles[entry.role].append(entry)
            alike.append(entry)
            entry.peers = series[entry.record, ("look", side, lane, look)]
            entry.peers.append(entry)
            series[entry.record, ("lane", side, lane)].append(entry)
            series[entry.record, ("flow", side, look)].append(entry)
        for (record, kind), alike in series.items():
            for count, entry in enumerate(alike[:_DEEPEST]):
                self._groups[kind, count][record] = entry
            held = alike if len(alike) == 1 else [e for e in alike if e.hold >= min(OPEN, alike[0].hold)]
            self._groups[kind, _LAST][record] = held[-1]

    def slots(self, least: float) -> list[dict[int, Entry]]:
        largest = max(map(len, self._groups.values()))
        slots: dict[tuple[Entry, ...], dict[int, Entry]] = {}
        distinct: dict[tuple[Entry, ...], dict[int, Entry]] = {}
        for (kind, _), group in self._groups.items():
            identity = tuple(group.values())
            if identity not in distinct and (kind[0] != "flow" or not _is_in_columns(identity)):
                distinct[identity] = group
        totals = {identity: sum([entry.candidate.support * entry.hold for entry in identity]) for identity in distinct}
        best = max(totals.values())
        for identity in sorted(totals, key=totals.__getitem__, reverse=True)[:_SHORTLIST]:
            if totals[identity] < least * best:
                break
            group = distinct[identity]
            members = self._cleaned(group)
            if len(members) > 0.3 * largest:
                self._complete(members)
            if members:
                ordered = dict(sorted(members.items()))
                slots.setdefault(tuple(ordered.values()), ordered)
        return list(slots.values())

    def _cleaned(self, group: dict[int, Entry]) -> dict[int, Entry]:
        """Where a record lacks a value, something else moves up into its place, and must be turned away."""
        roles = Counter(entry.role for entry in group.values())
        shares = {role: count / len(self._roles[role]) for role, count in roles.items()}
        settled = [role for role, count in roles.most_common() if shares[role] >= 0.8 and count >= 0.3 * len(group)]
        usual = next(entry for entry in group.values() if entry.role == (settled or [roles.most_common(1)[0][0]])[0])
        pooled = mean(entry.candidate.support for entry in group.values() if entry.role == usual.role)
        hold = sorted(entry.hold for entry in group.values())[len(group) // 2]
        in_role = {entry.record: entry for entry in self._roles[usual.role]} if settled else {}
        members = {}
        for record, entry in group.items():
            entry = in_role.get(record, entry)
            if settled and shares[entry.role] < 0.7:
                continue
            if entry.candidate.support < min(pooled - _CLEARLY_BETTER, 0.25 if entry.candidate.items else 1):
                entry = _better_peer(entry, group, self._roles, usual) or entry
            if _belongs(entry, usual, pooled, hold):
                members[record] = entry
        return members

    def _complete(self, members: dict[int, Entry]) -> None:
        """A value may be highlighted, or stand beside other words. It never appears along with the usual one."""
        role = Counter(entry.role for entry in members.values()).most_common(1)[0][0]
        usual = next(entry for entry in members.values() if entry.role == role)
        pooled = mean(entry.candidate.support for entry in members.values())
        hold = sorted(entry.hold for entry in members.values())[len(members) // 2]
        for entries in self._roles.values():
            first = entries[0]
            if (first.side, first.lane) != (usual.side, usual.lane) or first.role == role:
                continue
            missing = [entry for entry in entries if entry.record not in members]
            if len(missing) >= 0.9 * len(entries) and not (first.cue[0].endswith(":") and first.cue[0] != usual.cue[0]):
                members.update({entry.record: entry for entry in missing if _belongs(entry, usual, pooled, hold)})


def _better_peer(
    entry: Entry, group: dict[int, Entry], roles: dict[Hashable, list[Entry]], usual: Entry
) -> Entry | None:
    """An extra line in the same look, such as a note or a subtitle, pushes the real value one place on."""
    for peer in entry.peers:
        is_rare = len(roles[peer.role]) < 0.5 * len(group) or peer.role == usual.role
        if is_rare and peer.hold >= entry.hold and peer.candidate.support > entry.candidate.support + _CLEARLY_BETTER:
            return peer
    return None


def _belongs(entry: Entry, usual: Entry, pooled: float, hold: float) -> bool:
    candidate = entry.candidate
    is_doubtful = entry.hold < REMOTE or (entry.hold == OPEN and candidate.support < pooled - 0.2)
    if entry.hold < hold and (is_doubtful or entry.role != usual.role):
        return False
    if entry.role == usual.role:
        return True
    distance = candidate.look.distance(usual.candidate.look)
    if entry.cue != usual.cue and usual.cue[0].endswith(":"):
        return False
    return distance == 0 or (distance <= 2 and candidate.support >= 0.6 * pooled)


def _is_in_columns(entries: Sequence[Entry]) -> bool:
    """Counting along the line is for text that flows. In a table it would mix two half-empty columns."""
    lanes = Counter(entry.lane for entry in entries)
    if len(lanes) == 1:
        return True
    blocks = [entry.candidate.block for entry in entries if entry.lane == lanes.most_common(1)[0][0]]
    edges = (
        [block.left for block in blocks],
        [block.right for block in blocks],
        [(b.left + b.right) / 2 for b in blocks],
    )
    return any(Counter(round(x / 2) for x in edge).most_common(1)[0][1] >= 0.7 * len(blocks) for edge in edges)


def _slot(seeker: Seeker, reading: Reading, entries: dict[int, Entry]) -> Slot:
    members = {record: entry.candidate for record, entry in entries.items()}
    side = next(iter(entries.values())).side
    purity = Counter(entry.role for entry in entries.values()).most_common(1)[0][1] / len(entries)
    weight = mean(entry.hold for entry in entries.values()) / INSIDE * (0.9 + 0.1 * purity)
    support = mean(member.support for member in members.values())
    weight *= 1 if seeker.is_token else reading.cost
    return Slot(seeker, members, "after" if side > 0 else "before", reading, entries, support, weight)
