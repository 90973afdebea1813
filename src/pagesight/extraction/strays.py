"""Matches that fit a pattern by chance, such as a line in the footer, and stand outside its list."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median

from pagesight.extraction.averages import mean
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.extents import Extent
from pagesight.extraction.slots import Slot
from pagesight.layout.rows import level

_MINOR_SECTION = 0.45  # of all records
_WEAK = 0.55  # of the usual support
_COLUMN_REACH = 8  # em between two values of one column
_LOOSE_SPAN = 0.5  # of its block; the rest is other text


def without_strays(
    document: Document, anchor: Slot, slots: list[Slot], extents: Sequence[Extent], records: list[int]
) -> list[int]:
    """A record among its like may be odd. Apart from them or at their end, two oddities mark a stray."""
    if len(records) < 3:
        return records
    oddness = _oddness(document, anchor, slots, records)
    kept: list[int] = []
    for _, group in groupby(records, key=lambda record: extents[record].section):
        section = list(group)
        if len(section) <= _MINOR_SECTION * len(records) and mean(oddness[r] for r in section) >= 1.5:
            continue
        for end in (0, -1):
            while len(section) > 1 and oddness[section[end]] >= 2.5:
                section.pop(end)
        kept += section
    return kept


def intruders(anchor: Slot, slots: list[Slot], records: set[int]) -> set[Candidate]:
    """Anchors that part a record from its own values: another field that was taken for one, or a link beside it."""
    false: set[Candidate] = set()
    looks = Counter(anchor.members[record].look.key for record in records)

    def is_unusual(member: Candidate) -> bool:
        return looks[member.look.key] < 0.3 * len(records)

    usual = median([anchor.members[record].support for record in records] or [0])
    for record, member in anchor.members.items():
        if record not in records and (is_unusual(member) or member.support < 0.3 * usual):
            neighbours = (anchor.members[near].block for near in (record - 1, record + 1) if near in records)
            false.update(member for block in neighbours if abs(block.index - member.block.index) <= 3)
    for slot in slots:
        step = 1 if slot.relation == "after" else -1
        for record, member in anchor.members.items() if not slot.seeker.field.optional else ():
            other = anchor.members.get(record + step)
            if record in slot.members or other is None or abs(other.block.index - member.block.index) > 3:
                continue
            is_a_value = record + step not in records and other.support < member.support
            is_lesser = other.support < _WEAK * member.support and level(other.block, member.block)
            if is_a_value or is_lesser or (is_unusual(other) and not is_unusual(member)):
                false.add(other)
    return false if len(records) > 1 else set()


def _oddness(document: Document, anchor: Slot, slots: list[Slot], records: list[int]) -> dict[int, float]:
    oddness = dict.fromkeys(records, 0.0)
    path = document.layout.nesting.path
    blocks = {record: anchor.members[record].block for record in records}
    traits: list[dict[int, object]] = [
        {record: path(block.unit) for record, block in blocks.items()},
        {record: block.marked for record, block in blocks.items()},
        {record: round(block.indent / 24) for record, block in blocks.items()},
        {record: anchor.seeker.is_token or round(block.right / 24) for record, block in blocks.items()},
        {record: block.text.endswith((".", "。")) for record, block in blocks.items()},
    ]
    weights = [1.0, 0.5, 0.5, 0.5, 0.5]
    required = [slot for slot in (anchor, *slots) if not slot.seeker.field.optional and not slot.seeker.field.shared]
    for slot in required:
        members = {record: slot.members[record] for record in records}
        traits += [{record: member.look.size for record, member in members.items()}]
        traits += [{record: member.look.key for record, member in members.items()}]
        traits += [{record: member.block is blocks[record] for record, member in members.items()}]
        weights += [0.5, 0.5, 0.5]
        usual = median(member.support for member in members.values())
        for record, member in members.items():
            oddness[record] += 1.5 * (member.support < _WEAK * usual and usual > 0.4)
    if len(required) == 1 and slots:
        traits.append({record: any(record in slot.members for slot in slots) for record in records})
        weights.append(1.5)
    for slot in slots:
        if slot.seeker.field.optional and len(required) > 1:
            traits.append({record: record in slot.members for record in records})
            weights.append(0.5)
    for trait, weight in zip(traits, weights, strict=True):
        counts = Counter(trait.values())
        commonest = max(counts.values())
        for record, value in trait.items():
            oddness[record] += weight * (counts[value] < 0.5 * commonest and commonest > 0.3 * len(trait))
    return oddness


def in_grid(anchors: list[Candidate]) -> list[Candidate]:
    """With no other field to confirm an anchor, its neighbours must: a value in a remark lines up with none."""
    floor = 0.6 * mean(anchor.support for anchor in anchors)
    anchors = [anchor for anchor in anchors if anchor.support >= floor]
    covered: dict[object, int] = defaultdict(int)
    rows: Counter[int] = Counter()
    for anchor in anchors:
        covered[anchor.block] += anchor.end - anchor.start + 1
        rows[round(anchor.block.bottom / 3)] += 1
    doubtful = {
        anchor
        for anchor in anchors
        if covered[anchor.block] < _LOOSE_SPAN * len(anchor.block.text) or rows[round(anchor.block.bottom / 3)] < 2
    }
    if doubtful:
        doubtful -= _aligned(anchors)
    return [anchor for anchor in anchors if anchor not in doubtful]


def _aligned(anchors: list[Candidate]) -> set[Candidate]:
    columns: dict[tuple[int, int], list[Candidate]] = defaultdict(list)
    for anchor in anchors:
        left, right = anchor.extent()
        for edge, x in enumerate((left, right, (left + right) / 2)):
            columns[edge, int(x // 6)].append(anchor)
            columns[edge + 3, int((x + 3) // 6)].append(anchor)
    aligned: set[Candidate] = set()
    for column in columns.values():
        column.sort(key=lambda anchor: anchor.block.top)
        for upper, lower in pairwise(column):
            alike = upper.look.size == lower.look.size
            if alike and 0 < lower.block.top - upper.block.top < _COLUMN_REACH * lower.look.size:
                aligned.update((upper, lower))
    return aligned
