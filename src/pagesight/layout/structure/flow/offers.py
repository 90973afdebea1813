"""Layout → the groups that are offered: a few cuts of each of the best cycles."""

from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from itertools import pairwise
from math import prod

from pagesight.layout.blocks import Block
from pagesight.layout.layout import Layout
from pagesight.layout.nesting import NO_FLOW
from pagesight.layout.structure.flow.cuts import find_cuts
from pagesight.layout.structure.flow.cycles import Cycle
from pagesight.layout.structure.flow.markers import Markers, find_markers
from pagesight.layout.structure.flow.orders import by_position, flat_text
from pagesight.layout.structure.flow.readings import Reading, best_readings
from pagesight.layout.structure.flow.sequence import Sequence, Surface
from pagesight.layout.structure.flow.surroundings import like_placed
from pagesight.layout.structure.groups import Cell, Entry, Group, Stretch

_MOST_TRIED = 60  # sets of markers in a sequence
_MOST_CYCLES = 12
_MOST_ORDERS = 2
_REPEAT, _PART = 0.15, 0.35
_FULLER, _ECHO = 0.3, 0.5
_PHASES = (5, 3, 2, 2, 1)  # of the best cycles; the others have one


def find_flows(layout: Layout) -> list[Group]:
    """Groups of like entries in running text, the likeliest first."""
    if not layout.blocks:
        return []
    surface = Surface(layout)
    printed = all(block.unit == NO_FLOW for block in layout.blocks)
    cycles = _printed_cycles(surface) if printed else _flat_cycles(surface)
    readings = best_readings(Reading(cycle, cut) for cycle, most in _turns(cycles) for cut in find_cuts(cycle, most))
    cells = {block: Cell((Stretch.of(block),)) for block in layout.blocks} if readings else {}
    return [
        Group("flow", [Entry([cells[block] for block in entry]) for entry in reading.entries], reading.traits)
        for reading in readings
    ]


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
    for markers in _seeds(cycles[:_MOST_ORDERS]):
        strands = by_position(blocks, markers)
        order = tuple(block for _, strand in strands for block in strand)
        first, last = markers[0].sheet, markers[-1].sheet
        if order not in seen and any(_jumps(*pair) for pair in pairwise(order) if first <= pair[0].sheet <= last):
            seen.add(order)
            yield Sequence(surface, strands)


def _jumps(before: Block, after: Block) -> bool:
    """Whether two neighbours were written the other way round, or have a side bar between them where a sheet ends."""
    return after.index < before.index or (after.sheet != before.sheet and after.index > before.index + 1)


def _seeds(cycles: list[Cycle]) -> Iterator[list[Block]]:
    """Blocks that show where the records stand. Cards that are written across their row make one round together."""
    for cycle in cycles:
        blocks, signs = cycle.sequence.blocks, cycle.sequence.signs
        yield cycle.marked
        look = signs[cycle.markers[0]][0]
        if cycle is cycles[0]:
            yield [blocks[place] for place in cycle.sequence.places[look]]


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


def _turns(cycles: list[Cycle]) -> Iterator[tuple[Cycle, int]]:
    """The cycles that are cut, each with its number of phases. The best are also tried with their markers completed."""
    seen = {(cycle.sequence, cycle.markers) for cycle in cycles}
    for cycle, phases in zip(cycles, _PHASES, strict=False):
        markers = like_placed(cycle)
        if len(markers) > 1 and (cycle.sequence, markers) not in seen:
            seen.add((cycle.sequence, markers))
            completed = Cycle(cycle.sequence, markers)
            better, worse = (completed, cycle) if completed.merit > cycle.merit else (cycle, completed)
            yield from ((better, phases), (worse, 1))
        else:
            yield cycle, phases
    yield from ((cycle, 1) for cycle in cycles[len(_PHASES) :])


def _distinct(cycles: list[Cycle]) -> list[Cycle]:
    """The best first. A cycle counts for less with each better one that it goes round in step with."""
    kept: list[Cycle] = []
    # Each waits with its merit as it stands after comparison with so many of those that were kept.
    waiting = [(-cycle.merit, number, 0) for number, cycle in enumerate(cycles)]
    heapify(waiting)
    while waiting and len(kept) < _MOST_CYCLES:
        merit, number, compared = heappop(waiting)
        if compared == len(kept):
            kept.append(cycles[number])
        elif novelty := prod([_novelty(cycles[number], better) for better in kept[compared:]]):
            heappush(waiting, (merit * novelty, number, len(kept)))
    return kept


def _novelty(cycle: Cycle, better: Cycle) -> float:
    rounds = set(map(better.round_of.get, cycle.marked))
    rounds.discard(None)
    mine, theirs = len(cycle.markers), len(better.markers)
    if cycle.sequence is better.sequence and len(rounds) >= max(mine - 1, 2) and 2 * mine > theirs >= mine:
        return _REPEAT if mine == theirs else _PART
    echo = (len(rounds) / max(mine, theirs)) ** 2
    # One that has further markers may have the records that the better one lacks.
    return 1 - echo * (_FULLER if mine > theirs else _ECHO)
