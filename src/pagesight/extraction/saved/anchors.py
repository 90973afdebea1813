"""The values that place a pattern's records. They are what the file describes, so no others are tried."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from statistics import fmean

from pagesight.extraction.candidates.claims import Claims
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.saved.fields import with_fallback
from pagesight.extraction.saved.format import SavedField
from pagesight.extraction.saved.sight import Sight, counted
from pagesight.layout import Block
from pagesight.layout.rows import stacked

_WEAK = 0.6  # of the mean support
_CELL = 0.5  # the share of a block that its values fill, if it is a cell and not a remark
_COLUMN_REACH = 8  # em between two values of one column


def find_anchors(sight: Sight, seeker: Seeker, saved: SavedField, claims: Claims, slack: int = 0) -> list[Candidate]:
    found = (_agreeing(sight, seeker, variant, slack) for variant in with_fallback(saved))
    return list(filter(claims.is_free, next(filter(None, found), [])))


def _agreeing(sight: Sight, seeker: Seeker, saved: SavedField, slack: int) -> list[Candidate]:
    anchors: list[Candidate] = []
    joined: set[Block] = set()
    for block in sight.document.blocks:
        if block in joined or not sight.may_hold(saved, block, slack):
            continue
        openings = [v for v in sight.cutter.openings(seeker, saved, block) if sight.agrees(saved, v, slack=slack)]
        for opening in counted(openings, saved.count):
            if anchor := sight.cutter.finished(seeker, saved, opening, partial(_goes_on, sight, saved, block)):
                anchors.append(anchor)
                joined.update(piece.block for piece in anchor.below)
    return anchors


def _goes_on(sight: Sight, saved: SavedField, first: Block, block: Block) -> bool:
    """In a table with tight rows, a line that is as full as the first begins the next record."""
    beside = sight.document.layout.rows.beside
    return saved.joins != "lines" or len(beside(block)) < max(len(beside(first)), 1)


def set_off(sight: Sight, regular: Sequence[Candidate], others: Sequence[Candidate]) -> list[Candidate]:
    """Those few of some other anchors that stand in a list as the regular ones do, in their size and at their edge."""

    def standing(anchor: Candidate) -> tuple[object, ...]:
        block = anchor.block
        return anchor.look.size, block.marked, sight.opens_box(block), anchor.start > block.runs[0].start

    blocks = [anchor.block for anchor in regular]
    stride = (blocks[-1].index - blocks[0].index) / max(len(blocks) - 1, 1)
    lefts, rights = {round(block.indent) for block in blocks}, {round(block.right) for block in blocks}
    usual, known = set(map(standing, regular)), set(blocks)
    found = [
        anchor
        for anchor in others
        if anchor.block not in known and blocks[0].index - stride <= anchor.block.index <= blocks[-1].index + stride
        if standing(anchor) in usual and (round(anchor.block.indent) in lefts or round(anchor.block.right) in rights)
    ]
    return found if len(found) <= len(blocks) else []


def in_cells(sight: Sight, anchors: Sequence[Candidate]) -> list[Candidate]:
    """In a cross table no other field confirms an anchor, so its neighbours must: one in a remark has none."""
    floor = _WEAK * fmean(anchor.support for anchor in anchors)
    sure = [anchor for anchor in anchors if anchor.support >= floor]
    filled: Counter[Block] = Counter()
    for anchor in sure:
        filled[anchor.block] += anchor.end - anchor.start + 1
    cells = {block for block, length in filled.items() if length >= _CELL * len(block.text)}
    rows = sight.document.layout.rows

    def has_neighbour(block: Block) -> bool:
        if block in cells and (
            filled[block] > len(block.text.split()[0]) + 1 or not cells.isdisjoint(rows.beside(block))
        ):
            return True
        reach = _COLUMN_REACH * block.look.size
        near = rows.between(block.top - reach, block.bottom + reach)
        return any(
            o is not block and o in filled and o.look.size == block.look.size and stacked(o, block) for o in near
        )

    kept = set(filter(has_neighbour, filled))
    return [anchor for anchor in sure if anchor.block in kept] or sure[:1]
