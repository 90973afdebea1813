"""Values that govern several records, from the head of their section, their row or their column."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import get_args

from pagesight.extraction.candidates.pieces import Reading
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.matching.crosstab.column_heads import find_column_heads
from pagesight.extraction.matching.crosstab.row_heads import find_row_heads
from pagesight.extraction.saved.format import Heads, SavedField
from pagesight.extraction.saved.sight import Sight, counted
from pagesight.layout import Block

IsFree = Callable[[Candidate], bool]

_PLAUSIBLE = 0.25  # the support of a heading whose cut is not described
_LONGEST_HEADING = 200  # characters
_MARGIN = 25  # em beside the anchors; what stands further out is in another column


def find_heads(
    sight: Sight, seeker: Seeker, saved: SavedField, anchors: Sequence[Candidate], is_free: IsFree
) -> dict[int, Candidate]:
    """By the number of the anchor. A description that does not say what they head takes the kind that governs most."""

    def is_eligible(head: Candidate) -> bool:
        return is_free(head) and sight.agrees(saved, head)

    def find(kind: Heads) -> dict[int, Candidate]:
        if kind == "section":
            return _sections(sight, seeker, saved, anchors, is_eligible)
        return (find_row_heads if kind == "row" else find_column_heads)(sight.document, seeker, anchors, is_eligible)

    return max(map(find, [saved.heads] if saved.heads else get_args(Heads)), key=len)


def _sections(
    sight: Sight, seeker: Seeker, saved: SavedField, anchors: Sequence[Candidate], is_eligible: IsFree
) -> dict[int, Candidate]:
    """A heading governs up to the next of its kind, or to a larger one."""
    blocks = _blocks_in_column(sight, anchors)
    headings = list(_headings(sight, seeker, saved, blocks, is_eligible))
    if not headings:
        return {}
    size = max(anchors[len(anchors) // 2].look.size, *(heading.look.size for heading in headings))
    superiors = [] if seeker.is_token or saved.fills else [(b.index, 0) for b in blocks if b.look.size > size]
    places = [heading.place for heading in headings]
    governed = {}
    for number, anchor in enumerate(anchors):
        if before := bisect_left(places, anchor.place):
            heading = headings[before - 1]
            if bisect_right(superiors, heading.place) == bisect_right(superiors, anchor.place):
                governed[number] = heading
    return governed


def _blocks_in_column(sight: Sight, anchors: Sequence[Candidate]) -> list[Block]:
    left, right = min(anchor.block.left for anchor in anchors), max(anchor.block.right for anchor in anchors)
    anchored = {anchor.block for anchor in anchors}
    return [
        block
        for block in sight.document.blocks[: anchors[-1].block.index]
        if max(left - block.right, block.left - right) < _MARGIN * block.look.size
        if block not in anchored and len(block.text) < _LONGEST_HEADING and not block.fragments[0].rotation
    ]


def _headings(
    sight: Sight, seeker: Seeker, saved: SavedField, blocks: list[Block], is_eligible: IsFree
) -> Iterator[Candidate]:
    joined: set[Block] = set()
    for block in (block for block in blocks if sight.may_hold(saved, block) and block not in joined):
        if saved.cut or seeker.is_token:
            openings = sight.cutter.openings(seeker, saved, block)
        else:
            is_led = block.runs[0].look.prominence > block.runs[-1].look.prominence
            openings = sight.document.candidates(seeker, block, Reading.RUN if is_led else Reading.BLOCK)[:1]
        openings = [each for each in openings if (saved.cut or each.support >= _PLAUSIBLE) and is_eligible(each)]
        for opening in counted(openings, saved.count or 1):
            if heading := sight.cutter.finished(seeker, saved, opening, lambda _: True):
                joined.update(piece.block for piece in heading.below)
                yield heading
