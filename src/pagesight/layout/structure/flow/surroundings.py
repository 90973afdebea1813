"""Markers → all the places that have the same surroundings.

No one sign need mark every record: a title may be a link here and plain there. The signs of the blocks around the
markers make a profile, as a motif's is made in biology, and the sequence is searched for it.
"""

from collections import Counter
from itertools import chain
from math import log
from statistics import median

from pagesight.layout.structure.flow.cycles import Cycle
from pagesight.layout.structure.flow.markers import Markers

_SAMPLE = 24  # markers
_USUAL = 0.5  # the share of the markers that have a sign, if it is in their profile
_BEFORE, _AFTER = 1, 2  # blocks
_OWN = 2.0  # how much the marker itself counts beside a neighbour
_JOINS, _STAYS, _FILLS = 0.6, 0.4, 0.2  # of the usual marker's score


def like_placed(cycle: Cycle) -> Markers:
    scores = _scores(cycle)
    usual, marked = median(scores[marker] for marker in cycle.markers), set(cycle.markers)
    first, last = cycle.markers[0] - cycle.length - 1, cycle.markers[-1] + cycle.length + 1
    taken: set[int] = set()
    for place in sorted([at for at, score in enumerate(scores) if score > _FILLS * usual], key=lambda at: -scores[at]):
        is_sure = scores[place] > usual * (_STAYS if place in marked else _JOINS)
        # A doubtful place is taken only where it divides an overlong round into two of about the usual length.
        room = (cycle.length - 1) // 2 if is_sure else cycle.length - 1 - cycle.length // 4
        if (is_sure or (room and first < place < last)) and taken.isdisjoint(range(place - room, place + room + 1)):
            taken.add(place)
    return tuple(sorted(taken))


def _scores(cycle: Cycle) -> list[float]:
    """A sign counts for more the rarer it is elsewhere."""
    sequence, size = cycle.sequence, len(cycle.sequence)
    markers = cycle.markers[:: len(cycle.markers) // _SAMPLE + 1]
    scores = [0.0] * size
    for offset in range(-min(_BEFORE, cycle.length - 1), min(_AFTER, cycle.length - 1) + 1):
        seen = Counter(chain.from_iterable(sequence.signs[at + offset] for at in markers if 0 <= at + offset < size))
        for sign, count in seen.items():
            share, places = count / len(markers), sequence.places[sign]
            if share > _USUAL and (weight := share * log(share * size / len(places))) > 0:
                for place in places:
                    if 0 <= place - offset < size:
                        scores[place - offset] += weight if offset else _OWN * weight
    return scores
