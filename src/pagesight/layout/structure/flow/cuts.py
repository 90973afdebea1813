"""Cycle → cuts: where between two markers one entry ends and the next begins.

A phase says which roles come before the marker. Gaps speak for one, and so do the two ends of the list: what leads up
to the first marker, and what follows the last.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise
from statistics import median
from typing import NamedTuple

from pagesight.layout.structure.flow.cycles import Cycle, sample
from pagesight.layout.structure.flow.sequence import WALL, Sign

_TIE = 0.1  # how much a barrier counts beside a role
_FAMILIAR = 0.25  # the share of the entries in which a block at an end of the list must have a counterpart
_REGULAR = 0.75  # the share of the entries from which a look is no heading's
_STRAY, _ODD = 0.4, 0.8  # how well an entry fits, beside the usual one
_AGAIN = 0.8  # how much less familiar a sign is each time that it comes again in one entry
_MARGIN = 0.1  # by which one barrier is firmer than another


class Phase(NamedTuple):
    leading: frozenset[Sign]
    ends: float  # from 0 to 1: how well the ends of the list agree
    firmness: float  # its barrier as a share of the cycle's firmest


class Cut(NamedTuple):
    spans: dict[int, range]  # by marker
    ends: float


def find_cuts(cycle: Cycle, most: int) -> Iterator[Cut]:
    """The likeliest first."""
    phases = _phases(cycle)
    ranked = sorted(phases, key=lambda phase: 2 * phase.ends + phase.firmness, reverse=True)
    firmest = max(phases, key=lambda phase: phase.firmness)
    for phase in list(dict.fromkeys([ranked[0], firmest, *ranked]))[:most]:
        spans = _trimmed(cycle, _borders(cycle, phase))
        yield Cut(_without_strays(cycle, spans, _STRAY), phase.ends)
        if most > 2 and phase is ranked[0]:
            yield Cut(_without_strays(cycle, spans, _ODD), phase.ends)


def _without_strays(cycle: Cycle, spans: list[range], least: float) -> dict[int, range]:
    """At the ends of a list, an entry that has little of what the others have is some other part of the page."""
    usual = median(map(cycle.fit, sample(spans)))
    start, end = 0, len(spans)
    while end - start > 2 and cycle.fit(spans[start]) < least * usual:
        start += 1
    while end - start > 2 and cycle.fit(spans[end - 1]) < least * usual:
        end -= 1
    return dict(zip(cycle.markers[start:end], spans[start:end], strict=True))


def _phases(cycle: Cycle) -> list[Phase]:
    sequence, roles, markers = cycle.sequence, cycle.roles, cycle.markers
    before = _met(cycle, range(markers[0] - 1, max(markers[0] - cycle.longest, -1), -1))
    after = _met(cycle, range(markers[-1] + 1, min(markers[-1] + cycle.longest, len(sequence))))
    votes = [role.weight * ((role.sign in before) - (role.sign in after)) for role in roles]
    agreements = [-sum(votes)]  # of the phases, from that in which no role leads
    for vote in reversed(votes):
        agreements.append(agreements[-1] + 2 * vote)
    opening = median(min(sequence.barriers[marker], WALL / 2) for marker in markers)
    barriers = [opening, *(min(role.barrier, WALL / 2) for role in reversed(roles))]
    best, firmest = max(agreements), max(*barriers, _MARGIN)
    return [
        Phase(
            frozenset(role.sign for role in roles[len(roles) - count :]),
            1 / (1 + (best - agreement) / 2),
            barrier / firmest,
        )
        for count, (agreement, barrier) in enumerate(zip(agreements, barriers, strict=True))
    ]


def _met(cycle: Cycle, outwards: range) -> set[Sign]:
    """The roles that are met on leaving the list, until strange blocks outweigh them."""
    weights = {role.sign: role.weight for role in cycle.roles}
    met: set[Sign] = set()
    credit = 1.0
    for position in outwards:
        new = [sign for sign in cycle.sequence.signs[position] if sign in weights and sign not in met]
        credit = min(credit + max(map(weights.__getitem__, new), default=0), 1.5) - 0.4
        if credit < 0 or cycle.sequence.barriers[position + (outwards.step < 0)] >= WALL:
            break
        met.update(new)
    return met


def _borders(cycle: Cycle, phase: Phase) -> list[int]:
    """Between each two markers, the place that has the most roles on their own side, and then the firmest barrier."""
    pulls = {role.sign: role.weight if role.sign in phase.leading else -role.weight for role in cycle.roles}
    barriers = cycle.sequence.barriers
    borders = []
    for marker, following in pairwise(cycle.markers):
        best, most, pull = following, _TIE * barriers[following], 0.0
        for position in range(
            following - 1, max(marker, following - cycle.longest) if phase.leading else following, -1
        ):
            pull += pulls.get(cycle.role_of(position), 0)
            if (score := pull + _TIE * barriers[position]) > most:
                best, most = position, score
        borders.append(best)
    return borders


def _trimmed(cycle: Cycle, borders: list[int]) -> list[range]:
    spans = [range(start, end) for start, end in pairwise([0, *borders, len(cycle.sequence)])]
    edges = _Edges(cycle, spans)
    last = len(spans) - 1
    return [
        range(edges.start(span, marker, number == 0), edges.end(span, marker, number == last))
        for number, (span, marker) in enumerate(zip(spans, cycle.markers, strict=True))
    ]


class _Side:
    """What entries have on one side of their marker."""

    def __init__(self, cycle: Cycle, parts: list[range]) -> None:
        signs = cycle.sequence.signs
        usual = sample([part for part in parts if len(part) <= cycle.longest])
        self._entries = max(len(usual), 1)
        self.longest = max(map(len, usual), default=0)
        self._counts = Counter(chain.from_iterable(own for part in usual for own in signs[part.start : part.stop]))
        self._signs = signs

    def reach(self, outwards: range) -> int:
        """How many of these blocks are like those of the other entries."""
        seen: dict[Sign, int] = {}
        best, most, gain = 0, 0.0, 0.0
        for count, position in enumerate(outwards[: self.longest + 2], 1):
            familiarity = 0.0
            for sign in self._signs[position]:
                times = seen[sign] = seen.get(sign, -1) + 1
                familiarity = max(familiarity, self._counts[sign] / self._entries - _AGAIN * times)
            gain += min(familiarity, 1) - _FAMILIAR
            if gain > most:
                best, most = count, gain
        return best


class _Edges:
    """Takes off an entry what is no part of it: a heading, or the rest of the page at an end of the list."""

    def __init__(self, cycle: Cycle, spans: list[range]) -> None:
        self._cycle, self._sequence = cycle, cycle.sequence
        marked = list(zip(spans, cycle.markers, strict=True))
        self._leads = _Side(cycle, [range(span.start, marker) for span, marker in marked[1:]])
        self._tails = _Side(cycle, [range(marker + 1, span.stop) for span, marker in marked[:-1]])
        barriers, blocks = self._sequence.barriers, self._sequence.blocks
        whole = sample([span for span in spans[1:-1] if len(span) <= cycle.longest]) or [range(*cycle.markers[:2])]
        border = median(barriers[span.start] for span in spans[1:])
        inside = median(max(barriers[span.start + 1 : span.stop], default=0) for span in whole)
        self._firm = border - _MARGIN if border > inside + 2 * _MARGIN else WALL
        self._prominence = median(max(blocks[position].look.prominence for position in span) for span in whole)
        first = self.start(spans[0], cycle.markers[0], is_first=True, headed=False)
        self._over_first = set(self._sequence.faces[max(first - 2, 0) : first + 1])

    def start(self, span: range, marker: int, is_first: bool, headed: bool = True) -> int:
        start = span.start
        if start == marker:
            return start
        for position in range(marker, max(span.start, marker - self._cycle.longest), -1):
            barrier = self._sequence.barriers[position]
            if barrier >= WALL or (headed and self._is_heading(position - 1)):
                start, is_first = position, is_first or barrier >= WALL
                break
        if is_first or marker - start > self._cycle.longest:
            return marker - self._leads.reach(range(marker - 1, start - 1, -1))
        return start

    def end(self, span: range, marker: int, is_last: bool) -> int:
        is_open = is_last or len(span) > self._cycle.longest or self._sequence.barriers[span.stop] >= WALL
        if span.stop == marker + 1:
            return span.stop
        familiar = marker + 1 + self._tails.reach(range(marker + 1, span.stop)) if is_open else None
        for position in range(marker + 1, familiar or span.stop):
            barrier = self._sequence.barriers[position]
            if barrier >= WALL:
                return marker + 1 + self._tails.reach(range(marker + 1, position))
            parted = barrier >= self._firm and position not in self._sequence.unmeasured
            if (parted or self._is_heading(position)) and not self._goes_on(marker, position, span.stop):
                return position
        return familiar or span.stop

    def _goes_on(self, marker: int, position: int, stop: int) -> bool:
        """Whether a regular part of the entry is still to come."""
        cycle, signs = self._cycle, self._sequence.signs
        seen = set(chain.from_iterable(signs[marker:position]))
        rest = (cycle.role_of(later) for later in range(position, min(stop, position + cycle.length)))
        return any(cycle.weights[sign] >= _REGULAR and sign not in seen for sign in rest)

    def _is_heading(self, position: int) -> bool:
        sequence = self._sequence
        if self._cycle.share(sequence.signs[position][0]) >= _REGULAR or sequence.barriers[position] == 0:
            return False
        look = sequence.blocks[position].look
        if sequence.faces[position] in self._over_first:
            return look.bold or look.prominence >= self._prominence
        return look.prominence > self._prominence
