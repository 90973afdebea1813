"""Sequence → sets of markers: places that may each stand for one record."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import pairwise
from math import inf, log1p
from operator import sub
from statistics import median_low

from pagesight.layout.structure.flow.sequence import NEXT_LINE, WALL, Places, Sequence

Markers = Places

RICH, _MANY, _WORDY = 5, 25, 100  # roles, entries and characters; more make a list hardly likelier
_FAR, _MIN_CLUSTER = 4, 3
_GAP_STEP = 0.12  # by which two kinds of barrier differ at least
_STRIDES = (2, 3)
_MIN_STRIDES = 3


def find_markers(sequence: Sequence) -> list[Markers]:
    """The most promising first."""
    found: dict[Markers, None] = {}
    for places in sequence.places:
        found[places] = None
        found[_first_of_each_run(places)] = None
    found.update(dict.fromkeys(_after_gaps(sequence)))
    found.update(dict.fromkeys(_strides(sequence)))
    found[tuple(position for position, block in enumerate(sequence.blocks) if block.marked)] = None
    found.update(dict.fromkeys([part for markers in found for part in _clusters(markers)]))
    promises = {markers: _promise(sequence, markers) for markers in found if len(markers) > 1}
    # Lest one long menu take every turn, markers count for less with each better set in their look.
    turns: Counter[tuple[int, int]] = Counter()
    for markers in sorted(promises, key=promises.__getitem__, reverse=True):
        middle = markers[len(markers) // 2]
        kind = sequence.faces[middle], sequence.edges[middle]
        promises[markers] /= 1 + turns[kind] / 4
        turns[kind] += 1
    return sorted(promises, key=promises.__getitem__, reverse=True)


def worth(count: int, roles: float, characters: float) -> float:
    """Records are many, have several parts, and say more than the items of a menu."""
    many: float = log1p(count) * log1p(min(count, _MANY)) ** 0.5
    return many * log1p(min(roles, RICH)) * log1p(min(characters, _WORDY) / 10) / 4


def _promise(sequence: Sequence, markers: Markers) -> float:
    steps = list(map(sub, markers[1:], markers))
    usual = median_low(steps)
    evenness = sum(step / usual if step < usual else usual / step for step in steps) / len(markers)
    characters = usual * (sequence.offsets[markers[-1]] - sequence.offsets[markers[0]]) / (markers[-1] - markers[0])
    # Under its own title, a record may be of any length.
    middle = markers[len(markers) // 2 - 1]
    is_title = sequence.prominences[middle] > max(sequence.prominences[middle + 1 : middle + usual], default=inf)
    return evenness ** (1 if is_title else 2) * worth(len(steps), usual, characters)


def _clusters(markers: Markers) -> list[Markers]:
    """A list's look may be used elsewhere on the page too. These are the largest sets of markers that are close."""
    if len(markers) <= _MIN_CLUSTER:
        return []
    steps = list(map(sub, markers[1:], markers))
    far = _FAR * median_low(steps) + _FAR
    if max(steps) <= far:
        return []
    breaks = [0, *(count for count, step in enumerate(steps, 1) if step > far), len(markers)]
    parts = [markers[start:end] for start, end in pairwise(breaks) if end - start >= _MIN_CLUSTER]
    return sorted(parts, key=len)[-2:]


def _first_of_each_run(places: Places) -> Markers:
    """A title may be two blocks."""
    return (places[0], *(after for before, after in pairwise(places) if after > before + 1))


def _after_gaps(sequence: Sequence) -> Iterator[Markers]:
    """Of the blocks in one look, or at one edge, those under the wider gaps."""
    kinds: dict[Hashable, list[int]] = defaultdict(list)
    for position, barrier in enumerate(sequence.barriers):
        if barrier >= NEXT_LINE:
            kinds["face", sequence.faces[position]].append(position)
            kinds["edge", sequence.edges[position]].append(position)
    for places in kinds.values():
        heights = sorted(sequence.barriers[place] for place in places)
        # The steps that have many gaps on both sides.
        steps = [
            ((high - low) * min(count, len(heights) - count), high)
            for count, (low, high) in enumerate(pairwise(heights), 1)
            if high - low > _GAP_STEP and high < WALL
        ]
        for _, least in sorted(steps, reverse=True)[:2]:
            yield _at_least(sequence, places, least)


def _at_least(sequence: Sequence, places: list[int], least: float) -> Markers:
    """Where a sheet ends, a record begins if the last one has had its usual length."""
    sure = [place for place in places if sequence.barriers[place] >= least and place not in sequence.unmeasured]
    usual = median_low([after - before for before, after in pairwise(sure)] or [1])
    hidden = sequence.unmeasured.intersection(places)
    markers: list[int] = []
    for place in sorted([*sure, *hidden]):
        if place not in hidden or not markers or place - markers[-1] >= usual:
            markers.append(place)
    return tuple(markers)


def _strides(sequence: Sequence) -> Iterator[Markers]:
    """Every second or third of the lines that nothing tells apart."""
    runs: dict[Hashable, list[range]] = defaultdict(list)
    kinds = sequence.kinds
    start = 0
    for end in range(1, len(kinds) + 1):
        if end == len(kinds) or kinds[end] != kinds[start]:
            if end - start >= 2 * _STRIDES[0] and not sequence.blocks[start].marked:
                runs[kinds[start]].append(range(start, end))
            start = end
    for alike in runs.values():
        for stride in _STRIDES:
            markers = tuple(place for run in alike if len(run) % stride == 0 for place in run[::stride])
            if len(markers) >= _MIN_STRIDES:
                yield markers
