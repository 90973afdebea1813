"""The search: take the best pattern, claim its text, and look again at what is left."""

from dataclasses import dataclass, field

from pagesight.extraction.anchors import AnchorSlots
from pagesight.extraction.claims import Claims
from pagesight.extraction.document import Document
from pagesight.extraction.matches import Match, apply_pattern
from pagesight.extraction.pattern import Pattern, build_pattern
from pagesight.extraction.shared import find_shared_slot
from pagesight.extraction.slots import Slot

_TRIED_FIRST, _TRIED_LATER = 14, 6
_HOPELESS = 0.12  # of the best slot's promise
_MAX_PATTERNS = 12
_FLOOR = 0.3


@dataclass(slots=True)
class Outcome:
    claims: Claims = field(default_factory=Claims)
    matches: list[Match] = field(default_factory=list)
    chosen: list[Pattern] = field(default_factory=list)
    rejected: list[tuple[Pattern, str]] = field(default_factory=list)
    shared: list[Slot] = field(default_factory=list)  # of the optional shared fields, across all patterns


def search(document: Document) -> Outcome:
    outcome = Outcome()
    proposals = AnchorSlots(document)
    while len(outcome.chosen) < _MAX_PATTERNS:
        best = _next_pattern(document, proposals, outcome)
        if best is None:
            break
        outcome.chosen.append(best)
        outcome.matches += apply_pattern(document, best, outcome.claims)
    outcome.matches.sort(key=lambda match: match.anchor.place)
    if outcome.matches:
        _attach_optional_shared_fields(document, outcome)
    return outcome


def _next_pattern(document: Document, proposals: AnchorSlots, outcome: Outcome) -> Pattern | None:
    first = outcome.chosen[0] if outcome.chosen else None
    is_free = outcome.claims.is_free
    slots = proposals.best(is_free, _TRIED_LATER if first else _TRIED_FIRST)
    tried: list[tuple[Pattern, str]] = []
    best = None
    for slot in slots:
        if best and slot.promise < _HOPELESS * slots[0].promise:
            break
        pattern = build_pattern(document, slot, is_free, first.border if first else None)
        objection = _objection(pattern, first)
        tried.append((pattern, objection))
        if not objection and (best is None or pattern.score > best.score):
            best = pattern
    if first is None or best is None:
        outcome.rejected += [(p, why or _why_it_lost(p, best)) for p, why in tried if p is not best]
    return best


def _objection(pattern: Pattern, first: Pattern | None) -> str:
    count = len(pattern.records)
    if pattern.missing:
        return f"nothing near these looks like {pattern.missing}"
    if not count:
        return "its fields never appear together"
    if first and _is_kin(pattern, first) and pattern.quality >= 0.75 * first.quality:
        return ""
    if count < 2:
        return "it does not repeat"
    # A long list vouches for its values; a short one must be convincing by itself.
    if pattern.quality * pattern.regularity**0.3 < _FLOOR + 0.65 / count:
        return "its values are too doubtful for a list of this length"
    if first and (pattern.quality < 0.9 * first.quality or count < 3):
        return "it is less convincing than the page's main pattern, and does not resemble it"
    return ""


def _is_kin(pattern: Pattern, first: Pattern) -> bool:
    """Whether it is the main pattern with one field set off, such as a title that has no link."""
    main = {slot.seeker: slot for slot in (first.anchor, *first.slots)}
    differences = 0
    for slot in (pattern.anchor, *pattern.slots):
        usual = main.get(slot.seeker)
        if usual and not slot.seeker.field.optional:
            one, other = slot.members[pattern.records[0]], usual.members[first.records[len(first.records) // 2]]
            if slot.relation != usual.relation or abs(one.look.size - other.look.size) > 0.3 * other.look.size:
                return False
            differences += one.look.distance(other.look)
            if slot.support < 0.55 * usual.support:
                return False
    if differences > 1 + (len(pattern.records) > 2) or not first.extents:
        return False
    anchors = [first.anchor.members[record].block for record in first.records]
    own = [pattern.anchor.members[record].block for record in pattern.records]
    stride = (anchors[-1].index - anchors[0].index) / max(len(anchors) - 1, 1)
    for block in own[:5]:
        nearest = min(anchors, key=lambda other: abs(other.index - block.index))
        is_among = anchors[0].index < block.index < anchors[-1].index
        adjoins = abs(nearest.index - block.index) <= (stride + 1) * len(own) + 1 and block.marked == nearest.marked
        if abs(nearest.indent - block.indent) > 1.5 * block.look.size or not (is_among or adjoins):
            return False
    return True


def _why_it_lost(pattern: Pattern, best: Pattern | None) -> str:
    if best is None or len(pattern.records) < len(best.records):
        return "it explains fewer records"
    if pattern.quality < best.quality:
        return "its values fit their types less well"
    if pattern.regularity < best.regularity:
        return "more of its records are incomplete"
    return "labels, optional fields or the schema's order favour the other"


def _attach_optional_shared_fields(document: Document, outcome: Outcome) -> None:
    anchors = [match.anchor for match in outcome.matches]
    for seeker in document.shared:
        if seeker.field.optional and (slot := find_shared_slot(document, seeker, anchors, outcome.claims.is_free)):
            outcome.shared.append(slot)
            for record, member in slot.members.items():
                outcome.matches[record].values[seeker.name] = [member]
            for member in set(slot.members.values()):
                outcome.claims.add(member)
