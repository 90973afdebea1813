"""Trying anchor slots against each other, without building a whole pattern for each."""

from collections import Counter
from dataclasses import replace
from itertools import accumulate

from pagesight.extraction.anchors import AnchorSlot
from pagesight.extraction.candidates.claims import Claims
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.objections import is_in_list, objection, why_it_lost
from pagesight.extraction.pattern import Pattern, build_pattern, pillars

_HOPELESS, _CLOSE = 0.2, 0.8  # the promise that a rival needs, beside that of a doubtful and of a sure pattern
_SURE = 0.75
_SAMPLE = 12  # anchors on which a long slot is screened
_CONTENDER = 0.75  # of the best score, which a sample must foretell
_LIKELY = 0.6  # of the hope that a record of the main pattern had
_CLEAN = 0.9


class Trial:
    def __init__(self, document: Document, claims: Claims, first: Pattern | None) -> None:
        self._document, self._claims, self._first = document, claims, first
        self._tried: list[tuple[Pattern, str]] = []
        self._passed_over: list[AnchorSlot] = []
        self._promise = 0.0  # of the best pattern's slot
        self.best: Pattern | None = None

    def consider(self, slots: list[AnchorSlot]) -> None:
        for slot in slots:
            if self._cannot_win(slot):
                self._passed_over.append(slot)
                continue
            if len(slot.members) > 2 * _SAMPLE and self._document.own and not self._passes_screening(slot):
                continue
            pattern = self._build(slot)
            reason = objection(self._document, pattern, self._first)
            self._tried.append((pattern, reason))
            if not reason and (self.best is None or _beats(pattern, self.best)):
                self.best, self._promise = pattern, slot.promise

    def losers(self) -> list[tuple[Pattern, str]]:
        if self.best and not self._first and len(self._tried) == 1:
            # An explanation should show what else the page offers, even if nothing came close.
            chosen = {member.block for member in self.best.anchor.members.values()}
            others = [slot for slot in self._passed_over if chosen.isdisjoint(m.block for m in slot.members)]
            for slot in (others or self._passed_over)[:1]:
                pattern = self._build(replace(slot, members=slot.members[:_SAMPLE]))
                self._tried.append((pattern, objection(self._document, pattern, None)))
        return [(p, reason or why_it_lost(p, self.best)) for p, reason in self._tried if p is not self.best]

    def _build(self, slot: AnchorSlot) -> Pattern:
        return build_pattern(self._document, slot, self._claims.is_free, self._first.border if self._first else None)

    def _cannot_win(self, slot: AnchorSlot) -> bool:
        first, best = self._first, self.best
        if first and first.extents and not is_in_list(self._document, [member.block for member in slot.members], first):
            # Apart from the main list, it must be a list in its own right.
            likely = _LIKELY * first.quality ** len(pillars(first.anchor, first.slots))
            looks = Counter(m.look.key for m, hope in zip(slot.members, slot.hopes, strict=True) if hope > likely)
            if max(looks.values(), default=0) < 3:
                return True
        if best is None:
            return False
        is_clean = best.regularity >= _CLEAN and len({m.look.key for m in best.anchor.members.values()}) == 1
        if self._fills_a_gap(slot, best):
            return False
        if slot.promise < (_CLOSE if is_clean and best.quality > _SURE else _HOPELESS) * self._promise:
            return True
        known = set(best.anchor.members.values())
        blocks = {member.block for member in known}
        likely = 0.5 * max(slot.hopes)
        new = [m for m, hope in zip(slot.members, slot.hopes, strict=True) if m not in known and hope > likely]
        is_reread = len(new) < 0.15 * len(known) and all(member.block in blocks for member in new)
        return is_clean and best.regularity == 1 and is_reread

    def _fills_a_gap(self, slot: AnchorSlot, best: Pattern) -> bool:
        """Whether a slot has the best pattern's anchors, and one more like them in their midst or at their end."""
        first, last = best.anchor.members[best.records[0]], best.anchor.members[best.records[-1]]
        middle = first.block.index + last.block.index
        span = (last.block.index - first.block.index) * (1 + 2.5 / max(len(best.records) - 1, 1))
        blocks = {member.block for member in best.anchor.members.values()}
        inside = [member for member in slot.members if abs(2 * member.block.index - middle) <= span]
        extra = [member for member in inside if member.block not in blocks]
        return 0 < len(extra) < 0.3 * len(inside) and all(member.look == last.look for member in extra)

    def _passes_screening(self, slot: AnchorSlot) -> bool:
        """Builds the pattern for the slot's most hopeful stretch, and scales its score up."""
        sums = [0.0, *accumulate(slot.hopes)]
        start = max(range(len(slot.hopes) - _SAMPLE + 1), key=lambda at: round(sums[at + _SAMPLE] - sums[at], 1))
        pattern = self._build(replace(slot, members=slot.members[start : start + _SAMPLE]))
        pattern.score *= sums[-1] / (sums[start + _SAMPLE] - sums[start])
        is_hopeless = pattern.quality < 0.25 or len(pattern.records) < _SAMPLE / 3
        if is_hopeless or (self.best and pattern.score < _CONTENDER * self.best.score):
            self._tried.append((pattern, f"a sample of it is {'unconvincing' if is_hopeless else 'less convincing'}"))
            return False
        return True


def _beats(pattern: Pattern, best: Pattern) -> bool:
    """A pattern is not the better for leaving out one of its own records that the taggers doubt."""
    ours, theirs = ({each.anchor.members[record] for record in each.records} for each in (pattern, best))
    for more, fewer, includes in ((pattern, best, ours > theirs), (best, pattern, theirs > ours)):
        if includes and more.quality > 0.95 * fewer.quality and more.regularity > 0.95 * fewer.regularity:
            return more is pattern
    return pattern.score > best.score
