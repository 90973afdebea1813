"""Saved patterns → the records of a list. The anchors are what the file says, so no others are tried."""

from collections.abc import Sequence
from math import prod
from statistics import fmean

from msgspec.structs import replace

from pagesight.extraction.candidates.claims import Claims
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.extents import INSIDE, Extent, Reach, find_extents
from pagesight.extraction.matches import apply_pattern
from pagesight.extraction.pattern import Pattern
from pagesight.extraction.saved.format import SavedField, SavedPattern
from pagesight.extraction.saved.sight import Sight, counted, reading_of
from pagesight.extraction.saved.slots import OwnSlots, shared_slot
from pagesight.extraction.search import Findings
from pagesight.extraction.shared import find_shared_slot
from pagesight.extraction.slots import Slot
from pagesight.extraction.strays import in_grid, without_strays

_FEW = 3  # fewer records do not show where one ends, nor vouch for each other
_DOUBTFUL = 0.3  # the support below which what is found by its look alone is something else
_VARIANT = 0.75  # of the main pattern's quality, which a record in a slightly different look must reach


class ListReader:
    """After `read`, `drift` says why the patterns do not fit, if they do not."""

    def __init__(self, sight: Sight) -> None:
        self._sight, self._document = sight, sight.document
        self.outcome = Findings()
        self.drift = ""
        self._lacking = ""

    def read(self, patterns: Sequence[SavedPattern]) -> Findings:
        first = None
        for saved in patterns:
            pattern = self._fit(saved, self._anchors(saved))
            if self._take(pattern) and first is None:
                first = saved
        if first is None:
            self.drift = self._lacking
            return self.outcome
        if self.outcome.chosen[0].extents:
            self._add_variants(first)
        self.outcome.matches.sort(key=lambda match: match.anchor.place)
        for seeker in self._document.shared:
            if seeker.field.optional:
                self._share(seeker, next((p.fields[seeker.name] for p in patterns if seeker.name in p.fields), None))
        return self.outcome

    def _take(self, pattern: Pattern | None) -> bool:
        matches = apply_pattern(self._document, pattern, self.outcome.claims) if pattern else []
        if pattern and matches:
            self.outcome.chosen.append(pattern)
            self.outcome.matches += matches
        return bool(matches)

    def _anchors(self, saved: SavedPattern, slack: int = 0) -> list[Candidate]:
        document, seeker = self._document, self._document.anchor
        described = saved.fields[seeker.name]
        if slack:
            described = replace(described, bullet=None, starts=None, opens_box=None)
        anchors: list[Candidate] = []
        reading = reading_of(seeker, described)
        for variant in _with_fallback(described):
            for block in document.blocks:
                if self._sight.may_hold(variant, block, slack):
                    found = document.candidates(seeker, block, reading)
                    agreeing = [anchor for anchor in found if self._sight.agrees(variant, anchor, slack=slack)]
                    anchors += counted(agreeing, described.count)
            if anchors:
                break
        anchors = list(filter(self.outcome.claims.is_free, anchors))
        return in_grid(anchors) or anchors[:1] if anchors and seeker.is_token and not document.own else anchors

    def _add_variants(self, saved: SavedPattern) -> None:
        """Records that are set off in a way that the file has not seen, as a title with no link is."""
        document, chosen, drift = self._document, self.outcome.chosen, self.drift
        main, regular = chosen[0], self.outcome
        # A list of values may have run on into such a record, so only each record's first values stay claimed.
        self.outcome = Findings()
        for pattern in chosen:
            for slot in (pattern.anchor, *pattern.slots):
                for value in {slot.members[record] for record in pattern.records if record in slot.members}:
                    self.outcome.claims.add(value)
        variants = []
        for anchor in _among(main, self._anchors(saved, slack=1), self.outcome.claims):
            extents, _ = find_extents(document.layout, [anchor], main.border)
            variant = self._build(saved, [anchor], extents, slack=1) if self.outcome.claims.is_free(anchor) else None
            if variant and variant.slots and variant.quality >= _VARIANT * main.quality and self._take(variant):
                variants.append(variant)
        self.outcome, self.drift = Findings() if variants else regular, drift
        for pattern in (*variants, *chosen) if variants else ():
            self._take(pattern)
        self.outcome.chosen.sort(key=lambda pattern: pattern in variants)

    def _fit(self, saved: SavedPattern, anchors: list[Candidate]) -> Pattern | None:
        document = self._document
        if not anchors:
            self._lacking = self._lacking or f"no {document.anchor.name} is as it describes"
            return None
        if document.anchor.is_token and not document.own:
            return self._build(saved, anchors, [])
        main = next(iter(self.outcome.chosen), None)
        extents, border = find_extents(document.layout, anchors, main.border if main else None)
        pattern = self._build(saved, anchors, extents)
        if main is None and (pattern is None or len(pattern.records) < _FEW):
            by_spread = self._build(saved, anchors, self._spread(saved, anchors))
            pattern = max(pattern, by_spread, key=_values)
        if pattern:
            pattern.border = border
        return pattern

    def _spread(self, saved: SavedPattern, anchors: list[Candidate]) -> list[Extent]:
        """Each anchor with as many blocks around it as a record had when the pattern was saved."""
        blocks, extents = self._document.blocks, []
        indexes = [-1, *(anchor.block.index for anchor in anchors), len(blocks)]
        for number, anchor in enumerate(anchors):
            (previous, index, following), own = indexes[number : number + 3], anchor.block
            before = blocks[max(previous + 1, index - saved.blocks_before) : index][::-1]
            after = blocks[index + 1 : min(following, index + 1 + saved.blocks_after)]
            extent = Extent(anchor, section=number)
            extent.before = [Reach(own, 0, anchor.start, INSIDE), *(Reach(b, 0, len(b.text), INSIDE) for b in before)]
            extent.after = [Reach(b, anchor.end * (b is own), len(b.text), INSIDE) for b in (own, *after)]
            extents.append(extent)
        return extents

    def _build(
        self, saved: SavedPattern, anchors: list[Candidate], extents: list[Extent], slack: int = 0
    ) -> Pattern | None:
        seeker = self._document.anchor
        anchor = Slot(seeker, dict(enumerate(anchors)), "anchor", reading_of(seeker, saved.fields[seeker.name]))
        pattern = Pattern(anchor, "what the saved pattern describes", extents=extents)
        own = OwnSlots(self._sight, extents, self.outcome.claims.is_free, slack) if extents else None
        if own:
            pattern.slots = own.chosen
            self._attach_described(saved, pattern, own)
        self._attach_required_shared(saved, pattern)
        if pattern.missing:
            self._lacking = self._lacking or f"no {pattern.missing} is as it describes"
            return None
        self._judge(pattern)
        if not pattern.records or (pattern.quality < _DOUBTFUL and not _is_named(saved)):
            self._lacking = self._lacking or "what it describes here does not make a record"
            return None
        if own and len(pattern.records) > 1:
            self._attach_undescribed(saved, pattern, own)
        return pattern

    def _attach_described(self, saved: SavedPattern, pattern: Pattern, own: OwnSlots) -> None:
        for seeker in sorted(
            self._document.own, key=lambda s: (s.name not in saved.fields, s.field.optional, not s.is_token)
        ):
            if seeker.name in saved.fields:
                slots = (own.described(seeker, variant) for variant in _with_fallback(saved.fields[seeker.name]))
                slot = next(filter(None, slots), None)
            else:
                slot = None if seeker.field.optional else own.undescribed(seeker)
            if slot:
                pattern.slots.append(slot)
            elif not seeker.field.optional:
                pattern.missing = seeker.name
                return

    def _attach_undescribed(self, saved: SavedPattern, pattern: Pattern, own: OwnSlots) -> None:
        """An optional field that the file does not know is looked for. One that it knows elsewhere has moved."""
        for seeker in self._document.own:
            if any(slot.seeker is seeker for slot in pattern.slots):
                continue
            described = saved.fields.get(seeker.name)
            if described and isinstance(described.column, str) and self._sight.tables.has_head(described.column):
                continue
            slot = own.undescribed(seeker)
            found = len(slot.members.keys() & pattern.records) if slot else 0
            if slot and found and not described:
                pattern.slots.append(slot)
            elif found >= max(_FEW, len(pattern.records) / 2):
                self.drift = f"{seeker.name} is no longer as it describes"

    def _attach_required_shared(self, saved: SavedPattern, pattern: Pattern) -> None:
        anchors = list(pattern.anchor.members.values())
        taken = {member.place for slot in pattern.slots for member in slot.members.values()}

        def is_free(head: Candidate) -> bool:
            return head.place not in taken and self.outcome.claims.is_free(head)

        for seeker in self._document.shared:
            if seeker.field.optional or pattern.missing:
                continue
            if slot := shared_slot(self._sight, seeker, saved.fields.get(seeker.name, SavedField()), anchors, is_free):
                heads = {head.place for head in slot.members.values()}
                slot.members = {r: head for r, head in slot.members.items() if anchors[r].place not in heads}
                pattern.slots.append(slot)
                taken |= heads
            else:
                pattern.missing = seeker.name

    def _judge(self, pattern: Pattern) -> None:
        required = [pattern.anchor, *(slot for slot in pattern.slots if not slot.seeker.field.optional)]
        records = [record for record in pattern.anchor.members if all(record in slot.members for slot in required)]
        if pattern.extents:
            records = without_strays(self._document, pattern.anchor, pattern.slots, pattern.extents, records)
        if records:
            for slot in required:
                slot.support = fmean(slot.members[record].support for record in records)
            pattern.records = records
            pattern.quality = prod(slot.support for slot in required) ** (1 / len(required))
            pattern.regularity = len(records) / (records[-1] - records[0] + 1)
            pattern.score = len(records) * pattern.quality**2

    def _share(self, seeker: Seeker, described: SavedField | None) -> None:
        outcome = self.outcome
        anchors, is_free = [match.anchor for match in outcome.matches], outcome.claims.is_free
        slot = described and shared_slot(self._sight, seeker, described, anchors, is_free)
        if not slot:
            slot = find_shared_slot(self._document, seeker, anchors, is_free)
            if slot and described:
                if len(set(slot.members.values())) > 1:
                    self.drift = f"{seeker.name} is no longer as it describes"
                return
        if slot:
            outcome.shared.append(slot)
            for record, member in slot.members.items():
                outcome.matches[record].values[seeker.name] = [member]
            for member in set(slot.members.values()):
                outcome.claims.add(member)


def _among(main: Pattern, anchors: list[Candidate], claims: Claims) -> list[Candidate]:
    """The few further anchors that stand in a list, in its size and at its edge."""
    blocks = [main.anchor.members[record].block for record in main.records]
    stride = (blocks[-1].index - blocks[0].index) / max(len(blocks) - 1, 1)
    lefts, rights = {round(block.indent) for block in blocks}, {round(block.right) for block in blocks}
    known, size = set(main.anchor.members.values()), main.anchor.members[main.records[0]].look.size
    found = [
        anchor
        for anchor in anchors
        if anchor not in known and blocks[0].index - stride <= anchor.block.index <= blocks[-1].index + stride
        if blocks[0].index < anchor.block.index < blocks[-1].index or anchor.block.marked == blocks[0].marked
        if anchor.look.size == size and not claims.touches(anchor.block)
        if round(anchor.block.indent) in lefts or round(anchor.block.right) in rights
    ]
    return found if len(found) <= len(blocks) else []


def _with_fallback(saved: SavedField) -> list[SavedField]:
    """A column's head names it well enough where its look is another, as it is after an edit or a change of sorting."""
    return [saved, replace(saved, looks=())] if isinstance(saved.column, str) and saved.looks else [saved]


def _is_named(saved: SavedPattern) -> bool:
    return any(isinstance(field.column, str) or field.preceded_by for field in saved.fields.values())


def _values(pattern: Pattern | None) -> int:
    slots = [pattern.anchor, *pattern.slots] if pattern else []
    return sum(record in slot.members for slot in slots for record in (pattern.records if pattern else ()))
