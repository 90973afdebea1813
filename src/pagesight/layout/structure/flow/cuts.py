"""Cycle → cuts: where between two markers one entry ends and the next begins.

A phase says which roles come before the marker. Gaps speak for one, and so do the two ends of the list: what leads up
to the first marker, and what follows the last.
"""

from collections.abc import Iterator
from itertools import pairwise, starmap
from statistics import median
from typing import NamedTuple

from pagesight.layout.structure.flow.cycles import Cycle, sample
from pagesight.layout.structure.flow.edges import trim
from pagesight.layout.structure.flow.sequence import WALL, Sign

_TIE = 0.1  # how much a barrier counts beside a role
_REGULAR = 0.75  # the share of the rounds that have a regular look
_OUTSIDER = 1.3  # a phase that promises this much less than the best is not tried
_STRAY, _ODD = 0.45, 0.85  # how well an entry fits, beside the usual one

Cut = dict[int, range]  # the entries, by their markers


class Phase(NamedTuple):
    leading: frozenset[Sign]
    ends: float  # from 0 to 1: how well the ends of the list agree
    firmness: float  # its barrier as a share of the cycle's firmest

    @property
    def promise(self) -> float:
        return 2 * self.ends + self.firmness


def find_cuts(cycle: Cycle, most: int) -> Iterator[Cut]:
    """The likeliest first."""
    phases = _phases(cycle)
    ranked = sorted(phases, key=lambda phase: phase.promise, reverse=True)
    firmest = max(phases, key=lambda phase: phase.firmness)
    likely = [phase for phase in ranked if phase.promise > ranked[0].promise - _OUTSIDER]
    for phase in list(dict.fromkeys([ranked[0], firmest, *likely]))[: most if cycle.length > 1 else 1]:
        spans = trim(cycle, list(starmap(range, pairwise([0, *_borders(cycle, phase), len(cycle.sequence)]))))
        yield (cut := _without_strays(cycle, spans, _STRAY))
        if most > 2 and phase is ranked[0] and (strict := _without_strays(cycle, spans, _ODD)) != cut:
            yield strict


def _without_strays(cycle: Cycle, spans: list[range], least: float) -> Cut:
    """At the ends of a list, an entry that has little of what the others have is some other part of the page."""
    usual = median(map(cycle.fit, sample(spans)))
    looks = cycle.sequence.looks
    regular = cycle.seen_in(_REGULAR).intersection(looks[cycle.markers[0] : cycle.markers[-1]])

    def is_stray(span: range) -> bool:
        has_few_looks = 2 * len(regular.intersection(looks[span.start : span.stop])) < len(regular)
        return has_few_looks or cycle.fit(span) < least * usual

    start, end = 0, len(spans)
    while end - start > 2 and is_stray(spans[start]):
        start += 1
    while end - start > 2 and is_stray(spans[end - 1]):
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
    best, firmest = max(agreements), max(barriers) or 1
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
