"""Why a pattern is not taken. A page with no such records must give none."""

from pagesight.extraction.pattern import Pattern

_FLOOR = 0.3


def objection(pattern: Pattern, first: Pattern | None) -> str:
    count = len(pattern.records)
    if pattern.missing:
        return f"nothing near these looks like {pattern.missing}"
    if not count:
        return "its fields never appear together"
    if first and pattern.regularity and pattern.quality >= 0.75 * first.quality and _is_kin(pattern, first):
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


def why_it_lost(pattern: Pattern, best: Pattern | None) -> str:
    if best is None or len(pattern.records) < len(best.records):
        return "it explains fewer records"
    if pattern.quality < best.quality:
        return "its values fit their types less well"
    if pattern.regularity < best.regularity:
        return "more of its records are incomplete"
    return "labels, optional fields or the schema's order favour the other"
