"""Shared values that stand at the head of a column, such as the stop over a column of times."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import LETTER
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.layout import Block
from pagesight.layout.nesting import NO_FLOW
from pagesight.layout.rows import level, stacked
from pagesight.tagging.names.cues import ARRIVAL_WORDS
from pagesight.tagging.names.lexicon import fold

_STEP = 4  # pixels of the page's width that are tracked as one
_PLAUSIBLE = 0.25
_FIRST_VALUE_WITHIN = 40  # em; a column may start with many empty cells


def find_column_heads(
    document: Document, seeker: Seeker, anchors: Sequence[Candidate], is_free: Callable[[Candidate], bool]
) -> dict[int, Candidate]:
    """Sweeps down the page, keeping the latest head over each x."""
    heads = _heads(document, seeker, {anchor.block for anchor in anchors}, is_free)
    if len(heads) < 2:
        return {}
    over: dict[int, Candidate] = {}
    used: set[Candidate] = set()
    members = {}
    waiting = sorted(heads, key=lambda head: -head.block.top)
    for record in sorted(range(len(anchors)), key=lambda record: anchors[record].block.top):
        anchor = anchors[record]
        while waiting and waiting[-1].block.top < anchor.block.top:
            head = waiting.pop()
            _enter(head, _territory(document, head.block), over, used)
        left, right = anchor.extent()
        middle = round((left + right) / 2 / _STEP)
        steps = sorted(range(int(left // _STEP) - 1, int(right // _STEP) + 2), key=lambda step: abs(step - middle))
        owner = next((over[step] for step in steps if step in over), None)
        if owner and (owner in used or anchor.block.top - owner.block.bottom < _FIRST_VALUE_WITHIN * anchor.look.size):
            used.add(owner)
            members[record] = owner
    return members


def _heads(
    document: Document, seeker: Seeker, anchored: set[Block], is_free: Callable[[Candidate], bool]
) -> list[Candidate]:
    rows = document.layout.rows
    heads = {}
    for block in document.blocks:
        if block not in anchored and len(block.text) < 80:
            reading = seeker.readings[1 if len(seeker.readings) > 1 else 0]
            found = [c for c in document.candidates(seeker, block, reading) if c.support >= _PLAUSIBLE and is_free(c)]
            if found:
                heads[block] = found[0]
    beside = {block: rows.beside(block) for block in heads}
    in_head_row = {
        block
        for block in heads
        if anchored.isdisjoint(beside[block]) and any(other in heads for other in beside[block])
    }
    return [
        _with_last_line(document, head, anchored, heads)
        for block, head in heads.items()
        if block in in_head_row or (anchored.isdisjoint(beside[block]) and _touches(document, block, in_head_row))
    ]


def _with_last_line(
    document: Document, head: Candidate, anchored: set[Block], heads: dict[Block, Candidate]
) -> Candidate:
    """A head's second line may be no name by itself, as in "Main St" over "& 5th"."""
    block, rows = head.block, document.layout.rows
    for other in rows.between(block.bottom, block.bottom + 0.4 * block.look.size) if block.unit == NO_FLOW else ():
        is_under = other.look == block.look and stacked(other, block) and not level(other, block)
        if is_under and other not in heads and other not in anchored and _goes_on(other, rows.beside(other), anchored):
            return replace(head, below=(Candidate(other, 0, len(other.text), head.support, other.look),))
    return head


def _goes_on(line: Block, beside: list[Block], anchored: set[Block]) -> bool:
    is_marker = len(line.text) < 3 or fold(line.text.strip("().")) in ARRIVAL_WORDS
    is_words = LETTER.search(line.text) and not line.fragments[0].rotation
    return bool(is_words) and not is_marker and anchored.isdisjoint(beside)


def _touches(document: Document, block: Block, others: set[Block]) -> bool:
    margin = 0.5 * block.look.size
    near = document.layout.rows.between(block.top - margin, block.bottom + margin)
    return any(o in others and o.look == block.look and o.left < block.right and block.left < o.right for o in near)


def _territory(document: Document, block: Block) -> tuple[float, float]:
    """A head reaches a little beyond its text, but no further than halfway to its neighbours."""
    left, right, size = block.left, block.right, block.look.size
    if block.fragments[0].rotation % 90:
        # A slanted head points at its column with its lower end.
        return (left, left + size) if block.fragments[0].rotation % 180 < 90 else (right - size, right)
    beside = document.layout.rows.beside(block)
    before = min([2 * size, *((left - other.right) / 2 for other in beside if other.right <= left)])
    after = min([2 * size, *((other.left - right) / 2 for other in beside if other.left >= right)])
    return left - before, right + after


def _enter(head: Candidate, territory: tuple[float, float], over: dict[int, Candidate], used: set[Candidate]) -> None:
    block = head.block
    steps = range(int(territory[0] // _STEP) + 1, int(territory[1] // _STEP) + 1)
    middle = int((block.left + block.right) / 2 // _STEP)
    earlier = {over[step] for step in (middle - 1, middle, middle + 1) if step in over}
    if len(earlier) == 1 and earlier.isdisjoint(used):
        upper = next(iter(earlier))
        lowest = (upper.below or (upper,))[-1].block
        if upper.look == head.look and block.top - lowest.bottom < 0.6 * block.look.size and not level(lowest, block):
            head = replace(upper, below=(*upper.below, replace(head, below=()), *head.below))
            over.update({step: head for step, owner in over.items() if owner is upper})
    for step in [step for step, owner in over.items() if owner in earlier and owner in used]:
        del over[step]
    over.update(dict.fromkeys(steps, head))
