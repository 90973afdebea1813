"""Shared values that stand before their records, such as the heading of a section."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean

from pagesight.extraction.candidates import Candidate, Seeker
from pagesight.extraction.document import Document
from pagesight.extraction.pieces import Reading
from pagesight.layout import Block
from pagesight.layout.layout import COLUMN_JUMP, NEXT_LINE

_PLAUSIBLE = 0.25
_NEAR = 8  # blocks between a heading and its first record: column heads, an introduction, a preface


def find_headings(
    document: Document, seeker: Seeker, anchors: Sequence[Candidate], is_free: Callable[[Candidate], bool]
) -> list[tuple[dict[int, Candidate], float]]:
    """For each look, the heading over each record, and how much the group behaves like headings."""
    places = [anchor.place for anchor in anchors]
    left, right = min(anchor.block.left for anchor in anchors), max(anchor.block.right for anchor in anchors)
    anchored = {anchor.block for anchor in anchors}
    groups: dict[tuple[int, bool], list[Candidate]] = defaultdict(list)
    for block in document.blocks[: anchors[-1].block.index + 1]:
        within_width = block.right > left - 20 * block.look.size and block.left < right + 25 * block.look.size
        if within_width and block not in anchored and len(block.text) < 200 and not block.fragments[0].rotation:
            for candidate in _opening(document, seeker, block):
                if candidate.support >= _PLAUSIBLE and is_free(candidate):
                    groups[candidate.look.key, block.marked].append(candidate)
    found = []
    for group in groups.values():
        starts = [bisect_left(places, heading.place) for heading in group]
        ends = [*starts[1:], len(anchors)]
        governing = [(h, start, end) for h, start, end in zip(group, starts, ends, strict=True) if start < end]
        if not governing:
            continue
        members = {record: heading for heading, start, end in governing for record in range(start, end)}
        weight = fmean(_closeness(document, heading, anchors[start]) for heading, start, _ in governing)
        weight *= _standing(document, seeker, [heading for heading, _, _ in governing], anchors)
        # Text in the same look that governs nothing, between the records, shows that the look is not a heading's.
        idle = sum(start == end and start > 0 for start, end in zip(starts, ends, strict=True))
        found.append((members, weight * len(governing) / (len(governing) + 0.3 * idle)))
    return found


def _opening(document: Document, seeker: Seeker, block: Block) -> Sequence[Candidate]:
    reading = Reading.BLOCK if Reading.BLOCK in seeker.readings else seeker.readings[0]
    found = document.candidates(seeker, block, reading)[:1]
    if len(block.runs) > 1 and not seeker.is_token and block.runs[0].look.prominence > block.runs[-1].look.prominence:
        return document.candidates(seeker, block, Reading.RUN)[:1]
    return found


def _closeness(document: Document, heading: Candidate, first: Candidate) -> float:
    between = first.block.index - heading.block.index
    near = 1 / (1 + 0.02 * between) if between <= _NEAR else 0.6 if between < 4 * _NEAR else 0.3
    gaps = document.layout.gaps
    index = heading.block.index
    alone = gaps[index] > COLUMN_JUMP and gaps[index + 1] > COLUMN_JUMP
    spans_rows = heading.block.bottom > first.block.top and heading.block.right <= first.block.left
    # A note that closes the previous record hangs closer to that than to the next.
    barriers = document.layout.barriers
    trails = barriers[index] < barriers[index + 1] - 0.5 and gaps[index] < min(gaps[index + 1] - 0.5, NEXT_LINE + 0.6)
    return near * (1 if alone or spans_rows else 0.6) * (0.4 if trails else 1)


def _standing(document: Document, seeker: Seeker, headings: list[Candidate], anchors: Sequence[Candidate]) -> float:
    first, body = headings[0], anchors[len(anchors) // 2].look
    stands_out = first.look.prominence > body.prominence or (first.look.bold, first.look.italic) != (False, False)
    weight = 1.0 if stands_out or seeker.is_token else 0.8 if first.look != body else 0.6
    distinct = len({heading.text for heading in headings})
    if distinct > 1:
        each_record_has_one = len(headings) > 0.8 * len(anchors) > 2
        return weight * (distinct / len(headings)) ** 0.5 * (0.5 if each_record_has_one else 1)
    if not seeker.field.optional or seeker.constrained or seeker.is_token:
        return weight * 0.75 * min(1.0, 0.75 + 0.1 * first.look.prominence / body.prominence)
    # A lone heading is the title of the list, not a section of it, unless it stands under a larger one.
    above = document.blocks[first.block.index - 1]
    is_subheading = first.block.index > 0 and above.look.size > first.look.size and len(above.text) < 40
    return weight * 0.7 if is_subheading and stands_out and len(headings) == 1 else 0.0
