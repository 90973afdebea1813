"""Layout → the groups that are offered: a few cuts of each of the best cycles."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from pagesight.layout.blocks import Block
from pagesight.layout.layout import Layout
from pagesight.layout.nesting import NO_FLOW
from pagesight.layout.structure.flow.cuts import Cut, find_cuts
from pagesight.layout.structure.flow.cycles import Cycle
from pagesight.layout.structure.flow.markers import Markers, find_markers
from pagesight.layout.structure.flow.orders import by_position, flat_text
from pagesight.layout.structure.flow.sequence import Sequence, Surface
from pagesight.layout.structure.flow.traits import measure
from pagesight.layout.structure.groups import Cell, Entry, Group, Stretch

MOST_GROUPS = 25
_MOST_TRIED = 60  # sets of markers in a sequence
_MOST_CYCLES = 14
_MOST_ORDERS = 3
_CUTS = (4, 3, 3, 2, 2, 2)  # of the best cycles; the others have one


def find_flows(layout: Layout) -> list[Group]:
    """Groups of like entries in running text, the likeliest first."""
    if not layout.blocks:
        return []
    surface = Surface(layout)
    printed = all(block.unit == NO_FLOW for block in layout.blocks)
    cycles = _printed_cycles(surface) if printed else _flat_cycles(surface)
    groups: dict[tuple[tuple[Block, ...], ...], dict[str, float]] = {}
    for rank, cycle in enumerate(cycles[:_MOST_CYCLES]):
        for cut in find_cuts(cycle, _CUTS[rank] if rank < len(_CUTS) else 1):
            if (entries := _entries(cycle, cut)) not in groups:
                groups[entries] = measure(cycle, cut)
    ranked = sorted(groups.items(), key=lambda item: item[1]["merit"], reverse=True)
    return [_group(entries, traits) for entries, traits in ranked[:MOST_GROUPS]]


def _printed_cycles(surface: Surface) -> list[Cycle]:
    blocks = surface.layout.blocks
    written = Sequence(surface, [(0.0, blocks)])
    cycles = _best_cycles(written, find_markers(written))
    for sequence in _other_orders(surface, cycles):
        cycles += _best_cycles(sequence, find_markers(sequence)[: _MOST_TRIED // 2])
    return _distinct(cycles)


def _other_orders(surface: Surface, cycles: list[Cycle]) -> Iterator[Sequence]:
    blocks = surface.layout.blocks
    seen = {tuple(blocks)}
    for cycle in cycles[:_MOST_ORDERS]:
        strands = by_position(blocks, [blocks[marker] for marker in cycle.markers])
        order = tuple(block for _, strand in strands for block in strand)
        if order not in seen and any(before.index > after.index for before, after in pairwise(order)):
            seen.add(order)
            yield Sequence(surface, strands)


def _flat_cycles(surface: Surface) -> list[Cycle]:
    strands, holders = flat_text(surface.layout)
    if not strands:
        return []
    sequence = Sequence(surface, strands)
    boxes = [holders[block] for block in sequence.blocks]
    # Markers that each have a box to themselves say nothing that the boxes do not.
    shared = [found for found in find_markers(sequence) if 3 * len({boxes[at] for at in found}) <= 2 * len(found)]
    return _best_cycles(sequence, shared)


def _best_cycles(sequence: Sequence, markers: list[Markers]) -> list[Cycle]:
    return _distinct([Cycle(sequence, found) for found in markers[:_MOST_TRIED]])


def _distinct(cycles: list[Cycle]) -> list[Cycle]:
    """The best first, without those that go round in step with a better one."""
    kept: list[Cycle] = []
    for cycle in sorted(cycles, key=lambda cycle: cycle.merit, reverse=True):
        if len(kept) < _MOST_CYCLES and not any(_repeats(cycle, better) for better in kept):
            kept.append(cycle)
    return kept


def _repeats(cycle: Cycle, better: Cycle) -> bool:
    """Whether nearly all of a cycle's markers each have a round of the better one to themselves."""
    mine, theirs = cycle.markers, better.markers
    if cycle.sequence is not better.sequence or not len(theirs) * 0.6 <= len(mine) <= len(theirs):
        return False
    return len({bisect_left(theirs, marker) for marker in mine}) == len(mine) == len(theirs) or (
        len({bisect_left(theirs, marker) for marker in mine}) == len(mine) and cycle.merit < 0.85 * better.merit
    )


def _entries(cycle: Cycle, cut: Cut) -> tuple[tuple[Block, ...], ...]:
    blocks = cycle.sequence.blocks
    marked = sorted(zip(cycle.markers, cut.spans, strict=True), key=lambda pair: blocks[pair[0]].index)
    return tuple(tuple(blocks[span.start : span.stop]) for _, span in marked)


def _group(entries: tuple[tuple[Block, ...], ...], traits: dict[str, float]) -> Group:
    return Group("flow", [Entry([Cell((Stretch.of(block),)) for block in entry]) for entry in entries], traits)
