"""Layout → the sequences in which records may be found.

A PDF is mostly written record by record. But a browser paints floats and positioned boxes apart from the rest of a
sheet, so where the writing jumps about, blocks are also put in order by position, in one strand for each column of
cards.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import attrgetter

from pagesight.layout.blocks import Block
from pagesight.layout.lanes import find_gutters, lane_of
from pagesight.layout.layout import Layout
from pagesight.layout.nesting import NO_FLOW
from pagesight.layout.rows import level
from pagesight.layout.structure.tree import class_names
from pagesight.model import Box

Strands = list[tuple[float, list[Block]]]  # each with its left margin

_FLAT = 4  # blocks that one box must hold side by side
_IN_STEP = 0.5  # the share of the markers beside which a column without markers must have something
_OFFSET = 6.0  # pixels within which two heights agree
_left, _top, _index = attrgetter("left"), attrgetter("top"), attrgetter("index")


def flat_text(layout: Layout) -> tuple[Strands, dict[Block, int]]:
    """Of a web page, the lines that one box holds many of, or many like paragraphs, and that box for each."""
    boxes, nesting = layout.page.boxes, layout.nesting
    flows = [block.lines[0].first.flow for block in layout.blocks]
    lines = Counter(flows)
    holders = {}
    flat = {flow for flow, count in lines.items() if count >= _FLAT}
    paragraphs: dict[int, list[Box]] = defaultdict(list)
    for block, flow in zip(layout.blocks, flows, strict=True):
        if flow == NO_FLOW or flow in flat:
            holders[block] = flow
        elif boxes[flow].display == "block":
            holders[block] = holder = nesting.flow[boxes[flow].parent]
            paragraphs[holder].append(boxes[flow])
    flat.update(holder for holder, own in paragraphs.items() if len(own) >= _FLAT and _are_unmarked(own))
    holders = {block: holder for block, holder in holders.items() if holder in flat}
    runs = groupby(layout.blocks, key=holders.__contains__)
    strands = [(0.0, strand) for is_flat, run in runs if is_flat and len(strand := list(run)) > 1]
    return strands, holders


def _are_unmarked(paragraphs: list[Box]) -> bool:
    """Whether several in a row have the same markup. Where it differs, the box tree shows the records."""
    return any(len(list(run)) >= _FLAT for _, run in groupby(paragraphs, key=_kind))


def _kind(box: Box) -> tuple[str, ...]:
    attributes = dict(box.attributes)
    # The class of a box that is placed by hand names its font, and not its role.
    return () if "absolute" in attributes.get("style", "") else (box.tag, *class_names(attributes.get("class", ""))[:1])


def by_position(blocks: list[Block], markers: list[Block]) -> Strands:
    """What stands in the columns of the markers, and beside them in step, from the top down."""
    top, bottom = min(marker.top for marker in markers), max(marker.bottom for marker in markers)
    among = [block for block in blocks if top <= block.top <= bottom]
    gutters = find_gutters((block.left, block.right) for block in among)
    columns: dict[int, list[Block]] = defaultdict(list)
    for block in blocks:
        columns[lane_of(gutters, block.left + 1)].append(block)
    marked: dict[int, list[Block]] = defaultdict(list)
    for marker in markers:
        marked[lane_of(gutters, marker.left + 1)].append(marker)
    owners = _owners(marked)
    strands: dict[int, list[Block]] = defaultdict(list)
    for number in sorted(columns):
        owner = max((other for other in owners if other <= number), default=owners[0])
        if number in marked or _in_step(columns[number], marked[owner]):
            strands[owner] += columns[number]
    return [(min(marker.indent for marker in marked[owner]), _downwards(strand)) for owner, strand in strands.items()]


def as_read(blocks: list[Block]) -> tuple[Block, ...]:
    """Blocks that were written one after the other stay together, such as the lines of an address."""
    if all(before.index < after.index for before, after in pairwise(blocks)):
        return tuple(blocks)
    pieces: dict[int, list[Block]] = {}
    piece_of: dict[int, int] = {}
    for block in sorted(blocks, key=_index):
        piece = piece_of[block.index] = piece_of.get(block.index - 1, block.index)
        pieces.setdefault(piece, []).append(block)
    return tuple(block for piece in dict.fromkeys(piece_of[block.index] for block in blocks) for block in pieces[piece])


def _owners(marked: dict[int, list[Block]]) -> list[int]:
    """The columns that have their fair share of the markers."""
    most = max(map(len, marked.values()))
    return sorted(number for number, own in marked.items() if 3 * len(own) >= most)


def _in_step(column: list[Block], markers: list[Block]) -> bool:
    """Whether a column is written together with the markers, or has blocks at a fixed height from them."""
    mine = set(markers)
    written = sorted([*column, *markers], key=_index)
    if sum(before in mine and after not in mine for before, after in pairwise(written)) > _IN_STEP * len(markers):
        return True
    offsets: Counter[tuple[int, int]] = Counter()
    waiting: list[Block] = []
    above = None
    for block in sorted(written, key=_top):
        if block in mine:
            offsets.update({(other.look.key, round((other.top - block.top) / _OFFSET)) for other in waiting})
            above, waiting = block, []
        else:
            waiting.append(block)
            if above:
                offsets[block.look.key, round((block.top - above.top) / _OFFSET)] += 1
    return max(offsets.values(), default=0) > max(_IN_STEP * len(markers), 1)


def _downwards(blocks: list[Block]) -> list[Block]:
    return [block for row in _rows(blocks) for block in (sorted(row, key=_left) if len(row) > 1 else row)]


def _rows(blocks: list[Block]) -> Iterator[list[Block]]:
    row: list[Block] = []
    for block in sorted(blocks, key=_top):
        if row and (block.top >= row[0].bottom or not level(row[0].lines[0], block.lines[0])):
            yield row
            row = []
        row.append(block)
    yield row
