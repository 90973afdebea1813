"""Markers → a cycle: the roles that come round with them, and how well they explain what stands between."""

from collections import Counter, abc
from functools import cached_property
from itertools import chain, pairwise
from statistics import median_low
from typing import NamedTuple, TypeVar

from pagesight.layout.blocks import Block
from pagesight.layout.structure.flow.markers import RICH, Markers, worth
from pagesight.layout.structure.flow.sequence import Sequence, Sign

T = TypeVar("T")
_SAMPLE = 16
_FEW = 3
_CHANCE = 0.8  # rounds that are not counted, as any sign is seen in one
_TITLE = 0.2  # a title is the surest of markers, as no record lacks one
_LONG, _SLACK = 3, 4  # a round is overlong at this many times the usual length and this many blocks more


def sample(spans: abc.Sequence[T]) -> list[T]:
    """Enough of them, from all over the list, to learn what is usual."""
    return list(spans[:: len(spans) // _SAMPLE + 1])


class Role(NamedTuple):
    sign: Sign
    place: float  # in the round, from 0 at a marker to 1 at the next
    weight: float  # 1 if its sign is seen just once in each round
    barrier: float  # the mean one before it


class Cycle:
    """A round is a marker with the blocks up to the next."""

    def __init__(self, sequence: Sequence, markers: Markers) -> None:
        self.sequence, self.markers = sequence, markers
        rounds = [range(start, end) for start, end in pairwise(markers)]
        self.length = median_low(map(len, rounds))
        self.longest = _LONG * self.length + _SLACK
        usual = [one for one in rounds if len(one) <= self.longest]
        self._rounds = sample(usual)
        if len(usual) < _FEW:  # so that a single round has another to be compared with
            self._rounds.append(range(markers[-1], min(markers[-1] + self.length, len(sequence))))
        signs = list(map(sequence.signs_in, self._rounds))
        self._seen = Counter(chain.from_iterable(signs))
        self._present = Counter(chain.from_iterable(map(set, signs)))
        count = len(self._rounds)
        self.weights = [0.0] * len(sequence.places)  # of each sign: 1 if it is seen just once in each round
        for sign, present in self._present.items():
            self.weights[sign] = (present - _CHANCE) / (count - _CHANCE) * present / self._seen[sign]
        self._roles: dict[int, Sign] = {}  # by position
        self._fits: dict[range, float] = {}
        self.likeness, self._role_count = self._explained()
        self.likeness *= len(usual) / (len(rounds) + 1)
        characters = median_low(sequence.offsets[one.stop] - sequence.offsets[one.start] for one in self._rounds)
        self.merit = self.likeness * worth(len(usual), self._role_count, characters) * (1 + _TITLE * self._titled())

    @cached_property
    def marked(self) -> list[Block]:
        return [self.sequence.blocks[marker] for marker in self.markers]

    @cached_property
    def round_of(self) -> dict[Block, int]:
        blocks, markers = self.sequence.blocks, self.markers
        return {
            block: start
            for start, end in pairwise([*markers, markers[-1] + self.length])
            for block in blocks[start : min(end, start + self.longest)]
        }

    def seen_in(self, share: float) -> set[Sign]:
        """The signs of at least such a share of the rounds."""
        least = share * len(self._rounds)
        return {sign for sign, count in self._present.items() if count >= least}

    def fit(self, span: range) -> float:
        """How much of what most rounds have is in these blocks: of their signs, and of their roles."""
        if span not in self._fits:
            usual = self._usual
            signs = sum(map(usual.__getitem__, usual.keys() & set(self.sequence.signs_in(span))))
            roles = sum(map(self.weights.__getitem__, set(map(self.role_of, span))))
            self._fits[span] = signs / (sum(usual.values()) or 1) + roles / self._role_count
        return self._fits[span]

    @cached_property
    def _usual(self) -> dict[Sign, float]:
        rounds = len(self._rounds)
        return {sign: (count / rounds) ** 2 for sign, count in self._present.items() if 2 * count > rounds}

    def role_of(self, position: int) -> Sign:
        if position not in self._roles:
            self._roles[position] = max(self.sequence.signs[position], key=self.weights.__getitem__)
        return self._roles[position]

    @cached_property
    def roles(self) -> list[Role]:
        """In their order after the marker."""
        found: dict[Sign, list[tuple[float, float]]] = {}
        for one in self._rounds:
            for position in one[1:]:
                place = (position - one.start) / len(one)
                found.setdefault(self.role_of(position), []).append((place, self.sequence.barriers[position]))
        roles = []
        for sign, seen in found.items():
            places, barriers = zip(*seen, strict=True)
            if len(seen) > 1 or len(self._rounds) < 3:
                weight = self.weights[sign] * self._present[sign] / self._seen[sign]
                roles.append(Role(sign, sum(places) / len(seen), weight, sum(barriers) / len(seen)))
        return sorted(roles, key=lambda role: role.place)

    def _titled(self) -> float:
        """The share of the rounds in which the marker is the most prominent block, or else under the widest gap."""
        ranks = self.sequence.ranks
        count = sum([ranks[one.start] > max(ranks[one.start + 1 : one.stop]) for one in self._rounds if len(one) > 1])
        return count / len(self._rounds)

    def _explained(self) -> tuple[float, float]:
        """How surely the best few blocks of a round have roles, and how many of its blocks have one."""
        weights, pickers = self.weights, self.sequence.pickers
        likeness = roles = 0.0
        for one in self._rounds:
            best = sorted([max(pick(weights)) for pick in pickers[one.start : one.stop]], reverse=True)
            few = min(max(len(best), self.length), RICH)
            likeness += sum(best[:few]) / few
            roles += sum(best)
        coverage = roles / sum(map(len, self._rounds))
        return (likeness / len(self._rounds)) ** 2 * coverage**0.25, roles / len(self._rounds)
