"""Shared values that stand before their records, such as the heading of a section."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pagesight.extraction.averages import mean
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import Reading
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.layout import Block, Look
from pagesight.layout.layout import COLUMN_JUMP, NEXT_LINE

_PLAUSIBLE = 0.25
_NEAR = 8  # blocks between a heading and its first record: column heads, an introduction, a preface
_OUTER_LEVEL = 0.6  # the weight of headings that have subheadings


@dataclass(slots=True)
class Headings:
    """Headings of one rank."""

    sections: list[tuple[Candidate, int, int]]  # each with the range of the records that it governs
    weight: float  # how much they behave like headings

    @property
    def look(self) -> Look:
        return self.sections[0][0].look

    def members(self) -> dict[int, Candidate]:
        return {record: heading for heading, start, end in self.sections for record in range(start, end)}


def find_headings(
    document: Document, seeker: Seeker, anchors: Sequence[Candidate], is_free: Callable[[Candidate], bool]
) -> list[Headings]:
    body = anchors[len(anchors) // 2].look
    blocks = _blocks_in_column(document, anchors)
    groups: dict[object, list[Candidate]] = defaultdict(list)
    for block in blocks:
        for candidate in _opening(document, seeker, block):
            if candidate.support >= _PLAUSIBLE and is_free(candidate):
                look = candidate.look
                groups[look.key if look.size <= body.size else (look.size, look.bold), block.marked].append(candidate)
    places = [anchor.place for anchor in anchors]
    larger = [block for block in blocks if block.look.size > body.size]
    found = []
    for group in groups.values():
        size = group[0].look.size
        superiors = [(block.index, 0) for block in larger if block.look.size > size and not seeker.is_token]
        sections, idle = _sections(group, places, superiors)
        if sections:
            weight = mean(_closeness(document, heading, anchors[start]) for heading, start, _ in sections)
            weight *= _standing(document, seeker, [heading for heading, _, _ in sections], body, len(anchors))
            # Text in the same look that governs nothing, between the records, shows that the look is not a heading's.
            found.append(Headings(sections, weight * len(sections) / (len(sections) + 0.3 * idle)))
    for outer in found:
        if any(_is_subordinate(inner, outer, body) for inner in found):
            outer.weight *= _OUTER_LEVEL
    return found


def _blocks_in_column(document: Document, anchors: Sequence[Candidate]) -> list[Block]:
    left, right = min(anchor.block.left for anchor in anchors), max(anchor.block.right for anchor in anchors)
    anchored = {anchor.block for anchor in anchors}
    return [
        block
        for block in document.blocks[: anchors[-1].block.index + 1]
        if block.right > left - 20 * block.look.size and block.left < right + 25 * block.look.size
        if block not in anchored and len(block.text) < 200 and not block.fragments[0].rotation
    ]


def _opening(document: Document, seeker: Seeker, block: Block) -> Sequence[Candidate]:
    if len(block.runs) > 1 and not seeker.is_token and block.runs[0].look.prominence > block.runs[-1].look.prominence:
        return document.candidates(seeker, block, Reading.RUN)[:1]
    reading = Reading.BLOCK if Reading.BLOCK in seeker.readings else seeker.readings[0]
    return document.candidates(seeker, block, reading)[:1]


def _sections(
    group: list[Candidate], places: list[tuple[int, int]], superiors: list[tuple[int, int]]
) -> tuple[list[tuple[Candidate, int, int]], int]:
    """A heading governs up to the next of its rank, or to a larger one. Also counts those that govern nothing."""
    starts = [bisect_left(places, heading.place) for heading in group]
    sections, idle = [], 0
    for heading, start, end in zip(group, starts, [*starts[1:], len(places)], strict=True):
        superior = bisect_right(superiors, heading.place)
        if superior < len(superiors):
            end = min(end, bisect_left(places, superiors[superior]))
        if start < end:
            sections.append((heading, start, end))
        else:
            idle += start > 0
    return sections, idle


def _is_subordinate(inner: Headings, outer: Headings, body: Look) -> bool:
    if inner is outer or inner.weight < 0.6 or inner.look.prominence <= body.prominence:
        return False
    governed = [sum(end - start for _, start, end in headings.sections) for headings in (inner, outer)]
    return inner.look.prominence < outer.look.prominence and governed[0] >= 0.8 * governed[1]


def _closeness(document: Document, heading: Candidate, first: Candidate) -> float:
    between = first.block.index - heading.block.index
    near = 1 / (1 + 0.02 * between) if between <= _NEAR else 0.6 if between < 4 * _NEAR else 0.3
    gaps, barriers = document.layout.gaps, document.layout.barriers
    index = heading.block.index
    alone = gaps[index] > COLUMN_JUMP and gaps[index + 1] > COLUMN_JUMP
    spans_rows = heading.block.bottom > first.block.top and heading.block.right <= first.block.left
    # A note that closes the previous record hangs closer to that than to the next.
    trails = barriers[index] < barriers[index + 1] - 0.5 and gaps[index] < min(gaps[index + 1] - 0.5, NEXT_LINE + 0.6)
    trails = trails and document.blocks[index - 1].look.size <= heading.look.size
    return near * (1 if alone or spans_rows else 0.6) * (0.4 if trails else 1)


def _standing(document: Document, seeker: Seeker, headings: list[Candidate], body: Look, records: int) -> float:
    first = headings[0]
    stands_out = first.look.prominence > body.prominence or first.look.bold or first.look.italic
    is_set_off = first.text.isupper() or first.look.underline or first.look.color not in (body.color, "#000000")
    weight = 1.0 if stands_out or seeker.is_token else 0.35 if first.look == body else 0.8 if is_set_off else 0.37
    distinct = len({heading.text for heading in headings})
    if distinct > 1:
        each_record_has_one = len(headings) > (0.8 if stands_out else 0.5) * records > 2
        return float(weight * (distinct / len(headings)) ** 0.5 * (0.35 if each_record_has_one else 1))
    if not seeker.field.optional or seeker.constrained or seeker.is_token:
        return weight * 0.75 * min(1.0, 0.75 + 0.1 * first.look.prominence / body.prominence)
    # A lone heading is the title of the list, not a section of it, unless it stands right under a larger one.
    above = document.blocks[first.block.index - 1]
    is_subheading = first.block.index > 0 and above.look.size > first.look.size and len(above.text) < 40
    return weight * 0.7 if is_subheading and stands_out and len(headings) == 1 else 0.0
