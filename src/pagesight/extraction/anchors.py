"""Slots for the field that identifies a record: groups of candidates that may play that one role."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass

from pagesight.extraction.candidates import Candidate
from pagesight.extraction.document import Document
from pagesight.extraction.pieces import Reading
from pagesight.layout import Block
from pagesight.layout.lanes import cluster
from pagesight.layout.layout import COLUMN_JUMP, NEXT_LINE

_NEIGHBOURHOOD = 12  # blocks on either side in which the other fields are looked for at first sight
_FAINT = 0.15  # they may yet be found further away, on the same line
_ALIGNED = 2.0  # pixels
_RIVAL_LEAD = 0.2
_DIGIT_SEPARATOR = re.compile(r"\d(\D)\d+\D*$")


@dataclass(slots=True, eq=False)
class AnchorSlot:
    members: list[Candidate]
    reading: Reading
    traits: str  # what the members have in common
    promise: float


class AnchorSlots:
    """Proposes slots from coarse to fine. Look alone is often enough, but a page may set two fields in one look, or
    one field in several, and then position or nesting must tell them apart."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._nearby = _nearby_support(document)
        blocks = [block for block in document.blocks if self._nearby[block.index]]
        self._lefts = cluster((block.indent for block in blocks), _ALIGNED)
        self._rights = cluster((block.right for block in blocks), _ALIGNED)
        self._centres = cluster(((block.left + block.right) / 2 for block in blocks), _ALIGNED)
        self._positions: dict[Block, list[tuple[str, Hashable]]] = {}
        self._groups: dict[tuple[Candidate, ...], tuple[Reading, str]] = {}
        seen = []
        for reading in document.anchor.readings:
            found = [document.candidates(document.anchor, block, reading) for block in blocks]
            if found not in seen:
                seen.append(found)
                self._group(reading, found)

    def best(self, is_free: Callable[[Candidate], bool], limit: int) -> list[AnchorSlot]:
        slots: dict[tuple[Candidate, ...], AnchorSlot] = {}
        for group, (reading, traits) in self._groups.items():
            members = tuple(filter(is_free, group))
            if members and members not in slots:
                total = sum(member.support * self._nearby[member.block.index] for member in members)
                mean = total / len(members)
                slots[members] = AnchorSlot(list(members), reading, traits, total * mean * reading.cost)
        return sorted(slots.values(), key=lambda slot: -slot.promise)[:limit]

    def _group(self, reading: Reading, found: list) -> None:
        groups: dict[tuple[str, Hashable], list[Candidate]] = defaultdict(list)
        for candidates in found:
            for key, candidate in self._keyed(candidates):
                groups[key].append(candidate)
        for (traits, _), members in groups.items():
            self._groups.setdefault(tuple(members), (reading, traits))
            if len(members) > 3 and not self._document.anchor.is_token:
                kept = [member for member in members if not self._reads_better_otherwise(member)]
                if 1 < len(kept) <= 0.75 * len(members):
                    self._groups.setdefault(tuple(kept), (reading, traits))

    def _keyed(self, candidates: list[Candidate]) -> Iterator[tuple[tuple[str, Hashable], Candidate]]:
        if not self._document.own and self._document.anchor.is_token:
            for candidate in candidates:
                shape = _DIGIT_SEPARATOR.search(candidate.text)
                yield ("spelling", shape and shape.group(1)), candidate
                yield ("look", candidate.look.key), candidate
            return
        counts: dict[int, int] = {}
        for order, candidate in enumerate(candidates):
            look = candidate.look.key
            nth = counts[look] = counts.get(look, 0) + 1
            yield ("look", (look, 0)), candidate
            yield ("look", (look, nth)), candidate
            for trait, position in self._position(candidate.block):
                yield (f"look and {trait}", (look, nth, position)), candidate
                if order < 3:
                    yield (trait, (order, position)), candidate

    def _position(self, block: Block) -> list[tuple[str, Hashable]]:
        if block not in self._positions:
            layout = self._document.layout
            gap = layout.gaps[block.index]
            opening = 0 if gap <= COLUMN_JUMP else 1 if gap < NEXT_LINE + 0.6 else 2
            left, path = self._lefts[block.indent], layout.nesting.path(block.unit)
            previous = layout.blocks[block.index - 1]
            positions: list[tuple[str, Hashable]] = [
                ("left edge", (left, path)),
                ("spacing", (block.marked, opening, path, block.look.size)),
                ("left edge and spacing", (left, block.marked or opening)),
            ]
            if path:
                positions.append(("nesting", (path, layout.nesting.shared_depth(previous.unit, block.unit))))
            if len(block.text) < 40:
                positions += [("right edge", self._rights[block.right])]
                positions += [("centre", self._centres[(block.left + block.right) / 2])]
            if len(previous.text) < 30 and self._document.anchor.labels.name(previous.text):
                positions.append(("label", True))
            self._positions[block] = positions
        return self._positions[block]

    def _reads_better_otherwise(self, candidate: Candidate) -> bool:
        piece = (candidate.start, candidate.end)
        for rival in self._document.own:
            if rival.is_token:
                found = self._document.candidates(rival, candidate.block, Reading.BLOCK)
                rivals = [other for other in found if other.end - other.start > 0.6 * (piece[1] - piece[0])]
            else:
                rivals = [other] if (other := rival.phrase(candidate.block, piece)) else []
            if any(other.support > candidate.support + _RIVAL_LEAD for other in rivals):
                return True
        return False


def _nearby_support(document: Document) -> list[float]:
    """For each block, how well the other required fields are supported around it. Zero if one is missing altogether."""
    blocks = document.blocks
    nearby = [float(block not in document.skipped) for block in blocks]
    required = [seeker for seeker in (document.anchor, *document.own) if not seeker.field.optional]
    groups = [[seeker] for seeker in sorted(required, key=lambda seeker: not seeker.is_token)]
    if len(groups) == 1 and document.own:
        groups.append(document.own)
    for group in groups:
        is_anchor, is_token = group[0] is document.anchor, all(seeker.is_token for seeker in group)
        if is_anchor and not is_token:
            continue
        supports = [max(document.best_support(seeker, block) for seeker in group) for block in blocks]
        if is_token and not any(supports):
            return [0.0] * len(blocks)
        for index in range(0 if is_anchor else len(blocks)):
            nearby[index] *= max(_FAINT, *supports[max(0, index - _NEIGHBOURHOOD) : index + _NEIGHBOURHOOD + 1])
    return nearby
