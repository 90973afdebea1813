"""How sure a record is: its pattern's credibility, lowered for each way in which it differs from the other records."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from statistics import median

from pagesight.extraction.candidates.claims import Claims
from pagesight.extraction.candidates.pieces import LETTER
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.objections import credibility
from pagesight.extraction.pattern import Pattern
from pagesight.extraction.slots import Slot

Values = Mapping[str, list[Candidate]]
_TIE = 0.9
_RARE_TRAIT = 0.2  # what a trait that no other record has costs
_ODD_LENGTH = 0.9
_OFF_LINE = 0.4
_UNSHARED = 0.85  # a shared field whose values each serve one record


def rate(pattern: Pattern, records: Mapping[int, Values], claims: Claims) -> dict[int, float]:
    count = len(records)
    overall = min(1, credibility(pattern, is_first=False)) ** 0.5 * count / (count + 0.5) * _TIE ** len(pattern.ties)
    ratings = dict.fromkeys(records, 0.99 * overall)
    for slot in (pattern.anchor, *pattern.slots):
        held = {record: values[slot.seeker.name] for record, values in records.items() if slot.seeker.name in values}
        typical_length = median([len(values[0].text) for values in held.values()] or [1])
        for record, values in held.items():
            weakest = min(min([item.support for item in value.items] or [value.support]) for value in values)
            ratings[record] *= min(1, 0.7 + 0.3 * weakest / slot.support)
            if not slot.seeker.field.many and not 0.3 < len(values[0].text) / typical_length < 3:
                ratings[record] *= _ODD_LENGTH
    for slot in pattern.slots:
        if slot.relation == "row":
            for record in records:
                ratings[record] *= _in_line(pattern.anchor.members[record], slot.members[record])
        if slot.seeker.field.shared and len(set(slot.members.values())) > 0.9 * len(slot.members):
            ratings = {record: rating * _UNSHARED for record, rating in ratings.items()}
    if pattern.extents:
        for trait in _traits(pattern, records, claims):
            counts = Counter(trait.values())
            commonest = max(counts.values())
            for record, value in trait.items():
                ratings[record] *= 1 - _RARE_TRAIT * (1 - counts[value] / commonest) ** 2
    return {record: round(rating, 3) for record, rating in ratings.items()}


def _in_line(anchor: Candidate, head: Candidate) -> float:
    """A value that is off its head's line may belong to the next row."""
    offset = min(abs(anchor.block.bottom - line.bottom) for part in (head, *head.below) for line in part.block.lines)
    return 1 - _OFF_LINE * min(1, 2 * max(offset - 0.5, 0) / anchor.look.size)


def _traits(pattern: Pattern, records: Mapping[int, Values], claims: Claims) -> Iterator[dict[int, Hashable]]:
    """Text that is left over, or a value in an unusual place, often shows that a border was missed."""
    yield {r: sum(not claims.touches(reach.block) for reach in pattern.extents[r].held()) for r in records}
    for slot in (pattern.anchor, *pattern.slots):
        if not slot.seeker.field.shared:
            yield {record: _place(slot, record, values, claims) for record, values in records.items()}


def _place(slot: Slot, record: int, values: Values, claims: Claims) -> Hashable:
    if slot.seeker.name not in values:
        return None
    first, last = values[slot.seeker.name][0], values[slot.seeker.name][-1]
    before = LETTER.search(first.block.text, claims.room(first)[0], first.start)
    after = LETTER.search(last.block.text, last.end, claims.room(last)[1])
    entry = slot.entries.get(record)
    return bool(before), bool(after), first.look.key, entry and (entry.lane, entry.hold)
