"""Reading order.

The order in which a document was written is the best guide across columns and cards, so it is kept wherever a reader
could have followed it. A sheet that was written in no such order is read by position, column by column.
"""

from itertools import groupby, pairwise

from pagesight.layout.blocks import Block
from pagesight.layout.nesting import NO_FLOW
from pagesight.layout.rows import level

_MAX_DISORDER = 0.25
_MIN_COLUMN_SHARE = 0.3  # of the sheet's text width; a narrower column belongs to a table


def reading_order(blocks: list[Block]) -> list[Block]:
    ordered: list[Block] = []
    for _, group in groupby(sorted(blocks, key=lambda block: block.sheet), key=lambda block: block.sheet):
        sheet = list(group)
        flat = sheet[0].unit == NO_FLOW
        ordered += _by_position(sheet) if flat and _is_disordered(sheet) else sheet
    return ordered


def _is_disordered(blocks: list[Block]) -> bool:
    backwards = sum(
        after.right <= before.left if level(before, after) else after.top < before.top and after.left < before.right
        for before, after in pairwise(blocks)
    )
    return backwards > max(1, _MAX_DISORDER * len(blocks))


def _by_position(blocks: list[Block]) -> list[Block]:
    rows: list[list[Block]] = []
    for block in sorted(blocks, key=lambda block: block.top):
        if rows and level(rows[-1][0].lines[0], block.lines[0]):
            rows[-1].append(block)
        else:
            rows.append([block])
    left, right = min(block.left for block in blocks), max(block.right for block in blocks)
    middle, narrowest = (left + right) / 2, _MIN_COLUMN_SHARE * (right - left)
    ordered: list[Block] = []
    for spanning, group in groupby(rows, key=lambda row: any(block.left < middle < block.right for block in row)):
        band = [block for row in group for block in sorted(row, key=lambda block: block.left)]
        halves = [[block for block in band if (block.left >= middle) == side] for side in (False, True)]
        in_columns = not spanning and all(any(b.right - b.left > narrowest for b in half) for half in halves)
        ordered += halves[0] + halves[1] if in_columns else band
    return ordered
