"""Trying anchor slots against each other, without building a whole pattern for each."""

from dataclasses import replace
from itertools import accumulate

from pagesight.extraction.anchors import AnchorSlot
from pagesight.extraction.claims import Claims
from pagesight.extraction.document import Document
from pagesight.extraction.objections import objection, why_it_lost
from pagesight.extraction.pattern import Pattern, build_pattern

_HOPELESS = 0.15  # of the best slot's promise
_SAMPLE = 12  # anchors on which a long slot is screened
_CONTENDER = 0.75  # of the best score, which a sample must foretell
_CLEAN = 0.9


class Trial:
    def __init__(self, document: Document, claims: Claims, first: Pattern | None) -> None:
        self._document, self._claims, self._first = document, claims, first
        self._tried: list[tuple[Pattern, str]] = []
        self._promise = 0.0
        self.best: Pattern | None = None

    def consider(self, slots: list[AnchorSlot]) -> None:
        self._promise = max([self._promise, *(slot.promise for slot in slots)])
        for slot in slots:
            if self.best and (slot.promise < _HOPELESS * self._promise or self._adds_nothing(slot, self.best)):
                continue
            if len(slot.members) > 2 * _SAMPLE and self._document.own and not self._passes_screening(slot):
                continue
            pattern = self._build(slot)
            reason = objection(pattern, self._first)
            self._tried.append((pattern, reason))
            if not reason and (self.best is None or _beats(pattern, self.best)):
                self.best = pattern

    def losers(self) -> list[tuple[Pattern, str]]:
        return [(p, reason or why_it_lost(p, self.best)) for p, reason in self._tried if p is not self.best]

    def _build(self, slot: AnchorSlot) -> Pattern:
        return build_pattern(self._document, slot, self._claims.is_free, self._first.border if self._first else None)

    def _adds_nothing(self, slot: AnchorSlot, best: Pattern) -> bool:
        """Whether a slot holds no likely anchor that a clean pattern has not tried."""
        if best.regularity < 1 or len(best.records) < _CLEAN * len(best.anchor.members):
            return False
        known = set(best.anchor.members.values())
        first, last = best.anchor.members[best.records[0]], best.anchor.members[best.records[-1]]
        likely = 0.5 * max(slot.hopes)
        return not any(
            hope > likely or (member.look == last.look and first.place < member.place < last.place)
            for member, hope in zip(slot.members, slot.hopes, strict=True)
            if member not in known
        )

    def _passes_screening(self, slot: AnchorSlot) -> bool:
        """Builds the pattern for the slot's most hopeful stretch, and scales its score up."""
        sums = [0.0, *accumulate(slot.hopes)]
        start = max(range(len(slot.hopes) - _SAMPLE + 1), key=lambda at: round(sums[at + _SAMPLE] - sums[at], 1))
        pattern = self._build(replace(slot, members=slot.members[start : start + _SAMPLE]))
        pattern.score *= sums[-1] / (sums[start + _SAMPLE] - sums[start])
        is_hopeless = pattern.quality < 0.25 or len(pattern.records) < 2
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
