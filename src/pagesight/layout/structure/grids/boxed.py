"""The parts of a web page in which geometry may show a table that no markup declares.

Boxes show the records there, so geometry adds only heads and typewritten columns. Few pages have either, and a quick
look for them spares the search of the whole page.
"""

from collections.abc import Iterator
from itertools import pairwise

from pagesight.layout.blocks import Block
from pagesight.layout.nesting import NO_FLOW, Nesting
from pagesight.layout.structure.grids.figures import is_figure

_LONGEST_HEAD = 60  # characters
_FEWEST_ROWS = 2
_BLOCKS_TO_A_CELL = 4  # at most, on average
_LEVEL = 2.0  # pixels
_OVER = 12  # blocks before a line of heads, which may be its upper levels


def worth_a_search(blocks: list[Block], nesting: Nesting) -> list[Block]:
    if all(block.unit == NO_FLOW for block in blocks):
        return blocks
    looks = {block.look: block.fragments[0] for block in blocks}
    typed = {look for look, fragment in looks.items() if fragment.typewritten}
    chosen = {at for at, block in enumerate(blocks) if block.look in typed or block.unit == NO_FLOW}
    chosen.update(at for columns in _column_runs(blocks) for at in columns)
    end = 0
    for line in _lines(blocks):
        if line.start >= end and (row := _last_row(blocks, line)):
            depth = nesting.shared_depth(blocks[line.start].unit, blocks[row].unit)
            outside = (
                at
                for at in range(row, len(blocks))
                if nesting.shared_depth(blocks[line.start].unit, blocks[at].unit) < depth
            )
            end = next(outside, len(blocks))
            over = range(max(line.start - _OVER, 0), line.start)
            chosen.update(at for at in over if nesting.shared_depth(blocks[at].unit, blocks[row].unit) >= depth)
            chosen.update(range(line.start, end))
    return [blocks[at] for at in sorted(chosen)]


def _lines(blocks: list[Block]) -> Iterator[range]:
    """Runs of short blocks that were written side by side, as heads are."""
    start = 0
    for end, (before, block) in enumerate(pairwise(blocks), 1):
        if not (block.top < before.bottom and before.top < block.bottom and _stand_apart(before, block)):
            if end - start > 1 and all(len(head.text) <= _LONGEST_HEAD for head in blocks[start:end]):
                yield range(start, end)
            start = end


def _column_runs(blocks: list[Block]) -> Iterator[range]:
    """Columns that were written one after the other, level line by line. Unlike cards, one is a head over figures."""
    end = 0
    for second, (before, block) in enumerate(pairwise(blocks), 1):
        if second <= end or block.bottom > before.top:
            continue
        start = second - 1
        while start > end and block.top - _LEVEL < blocks[start - 1].top < blocks[start].top:
            start -= 1
        height, stop = second - start, second
        while stop < len(blocks) and abs(blocks[stop].top - blocks[stop - height].top) < _LEVEL:
            stop += 1
        columns = [blocks[at : at + height] for at in range(start, stop - height + 1, height)]
        if height > _FEWEST_ROWS and len(columns) > 1:
            end = start + height * len(columns)
            if any(all(is_figure(cell.text) == (cell is not own[0]) for cell in own) for own in columns):
                yield range(start, end)


def _stand_apart(one: Block, other: Block) -> bool:
    return one.right <= other.left or other.right <= one.left


def _last_row(blocks: list[Block], line: range) -> int | None:
    """If what is written next fills the lanes of a line again and again, the block that completes the proof."""
    heads = blocks[line.start : line.stop]
    if len({head.look.size for head in heads}) > 1 or 0 < sum(head.text[-1] in ":：" for head in heads) < len(heads):
        return None
    floor, needed = max(head.top for head in heads), max(2, (len(heads) + 1) // 2)
    rows, last, lanes = 0, 0, set[int]()
    for at in range(line.stop, min(line.stop + (_FEWEST_ROWS + 1) * _BLOCKS_TO_A_CELL * len(heads), len(blocks))):
        before, block = blocks[at - 1], blocks[at]
        if block.top <= floor:
            return None
        offsets = [_offset(head, block) for head in heads]
        lane = offsets.index(min(offsets))
        if lane < last:
            lanes = set()
        # A row goes on beside its last cell, and not under it.
        if lane not in lanes and (not lanes or (block.top < before.bottom and _stand_apart(before, block))):
            lanes.add(lane)
            rows += len(lanes) == needed
        if rows == _FEWEST_ROWS:
            return at
        last = lane
    return None


def _offset(head: Block, block: Block) -> float:
    left, right = head.left - block.left, head.right - block.right
    return min(abs(left), abs(right), abs(left + right) / 2)
