"""Slots for the field that identifies a record: groups of candidates that may play that one role."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from pagesight.extraction.candidates.claims import Claims
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import Reading
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.fitness import fitness, naming_power
from pagesight.layout import Block
from pagesight.layout.lanes import cluster
from pagesight.layout.layout import COLUMN_JUMP, NEXT_LINE

_NEIGHBOURHOOD = 12  # blocks on either side in which the other fields are looked for at first sight
_REACH = 30
_FAINT = 0.15  # they may yet be found further away, on the same line
_ALIGNED = 2.0  # pixels
_RIVAL_LEAD = 0.2
_DIGIT_SEPARATOR = re.compile(r"\d(\D)\d+\D*$")


@dataclass(slots=True, eq=False)
class AnchorSlot:
    members: list[Candidate]
    reading: Reading
    traits: str  # what the members have in common
    promise: float = 0.0
    hopes: list[float] = field(default_factory=list)  # each member's support, times that of other fields near it


@dataclass(slots=True, eq=False)
class _Group:
    """Stands for a nested key, which would be hashed anew at each use."""

    traits: str


class AnchorSlots:
    """Proposes slots from coarse to fine. Look alone is often enough, but a page may set two fields in one look, or
    one field in several, and then position or nesting must tell them apart."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._supports = _supports_of_other_fields(document)
        self._blocks = blocks = [block for block in document.blocks if block not in document.skipped]
        self._lefts = cluster((block.indent for block in blocks), _ALIGNED)
        self._rights = cluster((block.right for block in blocks), _ALIGNED)
        self._centres = cluster(((block.left + block.right) / 2 for block in blocks), _ALIGNED)
        self._positions: dict[Block, list[tuple[str, Hashable]]] = {}
        self._outdone: dict[Candidate, bool] = {}
        self._memberships: dict[tuple[Candidate, ...], list[tuple[_Group, Candidate]]] = {}
        self._groups: dict[tuple[str, Hashable], _Group] = {}

    def best(
        self, readings: Iterable[Reading], claims: Claims, limit: int, least_hope: float = 0.0
    ) -> list[AnchorSlot]:
        """The most promising slots in the text that is still free."""
        document, anchor = self._document, self._document.anchor
        if self._supports is None:
            return []
        free = [
            [0 if claims.touches(block) else support for block, support in zip(document.blocks, each, strict=True)]
            for each in self._supports
        ]
        nearby = _nearby(free, len(document.blocks))
        blocks = [block for block in self._blocks if nearby[block.index] > least_hope and block not in claims.enclosed]
        groups: dict[tuple[Candidate, ...], tuple[Reading, str]] = {}
        seen = []
        for reading in readings:
            found = [
                [c for c in document.candidates(anchor, block, reading) if claims.is_free(c)]
                if claims.touches(block)
                else document.candidates(anchor, block, reading)
                for block in blocks
            ]
            if found not in seen:
                seen.append(found)
                for members, traits in self._grouped(found):
                    groups.setdefault(members, (reading, traits))
        slots = []
        for members, (reading, traits) in groups.items():
            hopes = _hopes(members, free)
            if sum(hopes) > least_hope * len(hopes):
                slots.append(
                    AnchorSlot(list(members), reading, traits, sum(hopes) * (sum(hopes) / len(hopes)) ** 1.5, hopes)
                )
        slots = sorted(slots, key=lambda slot: -slot.promise * slot.members[-1].look.prominence)[: 4 * limit]
        for slot in slots:
            slot.promise *= naming_power(anchor, slot.members) ** 2
            slot.promise *= fitness(document, anchor, slot.members) * (1 if anchor.is_token else slot.reading.cost)
        return sorted(slots, key=lambda slot: -slot.promise)[:limit]

    def _grouped(self, found: list[Sequence[Candidate]]) -> Iterator[tuple[tuple[Candidate, ...], str]]:
        groups: dict[_Group, list[Candidate]] = defaultdict(list)
        for candidates in filter(None, found):
            for group, candidate in self._memberships_of(tuple(candidates)):
                groups[group].append(candidate)
        for members, traits in {tuple(members): group.traits for group, members in reversed(groups.items())}.items():
            yield members, traits
            if len(members) > 3 and not self._document.anchor.is_token:
                kept = tuple(member for member in members if not self._is_outdone(member))
                if 1 < len(kept) <= 0.85 * len(members):
                    yield kept, traits

    def _memberships_of(self, candidates: tuple[Candidate, ...]) -> list[tuple[_Group, Candidate]]:
        """Most blocks give the same candidates in every reading and every round."""
        if candidates not in self._memberships:
            self._memberships[candidates] = [
                (self._groups.get(key) or self._groups.setdefault(key, _Group(key[0])), candidate)
                for key, candidate in self._keyed(candidates)
            ]
        return self._memberships[candidates]

    def _is_outdone(self, candidate: Candidate) -> bool:
        if candidate not in self._outdone:
            self._outdone[candidate] = candidate.support < 1 - 1.5 * _RIVAL_LEAD and self._reads_better_otherwise(
                candidate
            )
        return self._outdone[candidate]

    def _keyed(self, candidates: Sequence[Candidate]) -> Iterator[tuple[tuple[str, Hashable], Candidate]]:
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
            if candidate.start and self._document.anchor.labels.beside(
                candidate.block.text, candidate.start, candidate.end
            ):
                yield ("label", True), candidate
            for trait, position in self._position(candidate.block):
                yield (f"look and {trait}", (look, nth, position)), candidate
                if order < 3:
                    yield (trait, (order, position)), candidate

    def _position(self, block: Block) -> list[tuple[str, Hashable]]:
        if block not in self._positions:
            layout = self._document.layout
            gap = layout.gaps[block.index]
            previous = layout.blocks[block.index - 1]
            gap = gap if previous.sheet == block.sheet else NEXT_LINE + 1
            opening = 0 if gap <= COLUMN_JUMP else 1 if gap < NEXT_LINE + 0.6 else 2
            left, path = self._lefts[block.indent], layout.nesting.path(block.unit)
            positions: list[tuple[str, Hashable]] = [
                ("left edge", (left, path)),
                ("spacing", (block.marked, opening, path, block.look.size)),
                ("left edge and spacing", (left, block.marked or opening)),
            ]
            if path:
                opened = layout.nesting.depth_of(block.unit) - layout.nesting.shared_depth(previous.unit, block.unit)
                positions.append(("nesting", (path, min(opened, 2))))
            else:
                ahead = enumerate(layout.blocks[block.index : block.index + 5])
                change = next(
                    ((step, other.look.key) for step, other in ahead if other.look.key != block.look.key), None
                )
                positions.append(("what follows", (left, change)))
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
                rivals = [other for other in found if other.end - other.start > 0.3 * (piece[1] - piece[0])]
            else:
                rivals = [other] if (other := rival.phrase(candidate.block, piece)) else []
            if any(other.support > candidate.support + _RIVAL_LEAD for other in rivals):
                return True
        return False


def _nearby(supports: list[list[float]], count: int) -> list[float]:
    """For each block, how well the other required fields are supported around it."""
    nearby = [1.0] * count
    for each in supports:
        around = (each[max(0, index - _NEIGHBOURHOOD) : index + _NEIGHBOURHOOD + 1] for index in range(count))
        nearby = [so_far * max(_FAINT, *window) for so_far, window in zip(nearby, around, strict=True)]
    return nearby


def _hopes(members: Sequence[Candidate], supports: list[list[float]]) -> list[float]:
    """Only what stands before the next anchor can be a record's, so a slot of all plain text has little hope."""
    hopes = [member.support for member in members]
    indexes = [member.block.index for member in members]
    for each in supports:
        ends = [*indexes[1:], len(each)]
        starts = [-1, *indexes[:-1]]
        after = [max(each[i : max(min(end, i + _REACH), i + 1)]) for i, end in zip(indexes, ends, strict=True)]
        before = [
            max(each[min(max(start + 1, i - _REACH, 0), i) : i + 1]) for i, start in zip(indexes, starts, strict=True)
        ]
        side = after if sum(after) >= sum(before) else before
        hopes = [hope * (support if support > _FAINT else _FAINT) for hope, support in zip(hopes, side, strict=True)]
    return hopes


def _supports_of_other_fields(document: Document) -> list[list[float]] | None:
    """For each field that a record needs, its best support in each block. None if one is missing altogether."""
    required = [seeker for seeker in (document.anchor, *document.own) if not seeker.field.optional]
    groups = [[seeker] for seeker in sorted(required, key=lambda seeker: not seeker.is_token)]
    if len(groups) == 1 and document.own:
        groups.append(document.own)
    found = []
    for group in groups:
        is_anchor, is_token = group[0] is document.anchor, all(seeker.is_token for seeker in group)
        if is_token or not is_anchor:
            supports = [max(document.best_support(seeker, block) for seeker in group) for block in document.blocks]
            if is_token and not any(supports):
                return None
            found += [] if is_anchor else [supports]
    return found
