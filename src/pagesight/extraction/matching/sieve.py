"""What a sample of a list showed to be no value, so that the rest of the list is not searched for one there."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from pagesight.extraction.matching.arrays import Floats, Ints, chances
from pagesight.extraction.matching.judging import Trial
from pagesight.extraction.matching.spots import Spot

_HOPE = 0.004  # the probability of an option


@dataclass(slots=True)
class Places:
    """A place is a role and a way to cut it. It is given up once two entries had nothing there."""

    _holders: dict[Hashable, set[int]] = field(default_factory=lambda: defaultdict(set))
    _hopeful: set[Hashable] = field(default_factory=set)

    def add(self, spot: Spot, is_hopeful: bool) -> None:
        role = spot.area.key[0]
        self._holders[role, spot.cut].add(spot.entry)
        if is_hopeful:
            self._hopeful.update(((role, spot.cut), (spot.cut_from_end, role)))

    def admits(self, spot: Spot) -> bool:
        role = spot.area.key[0]
        is_new = len(self._holders.get((role, spot.cut), ())) < 2
        return is_new or (role, spot.cut) in self._hopeful or (spot.cut_from_end, role) in self._hopeful


@dataclass(frozen=True, slots=True)
class Sieve:
    undivided: frozenset[Hashable] = frozenset()  # roles in which no field of free text has any hope
    phrases: Places = field(default_factory=Places)  # for all such fields together
    fields: Sequence[Places] = ()
    maxima: Sequence[Floats] = ()

    def admitted(self, number: int, spots: Sequence[Spot], places: Ints) -> Iterable[int]:
        """The positions of the spots that a field still weighs. `places` numbers them by role and cuts."""
        if not self.fields or not len(spots):
            return range(len(spots))
        _, firsts, numbers = np.unique(places, return_index=True, return_inverse=True)
        is_open = np.array([self.fields[number].admits(spots[at]) for at in firsts])
        return map(int, np.flatnonzero(is_open[numbers]))

    def peaks(self, number: int) -> Floats | None:
        return self.maxima[number] if self.maxima else None


NO_SIEVE = Sieve()


def sieve_from(sample: Trial) -> Sieve:
    phrases, fields = Places(), []
    holders: dict[Hashable, set[int]] = defaultdict(set)
    hopeful = set()
    for options, values in zip(sample.offer.options, sample.values, strict=True):
        fields.append(Places())
        first, _ = chances(values.scores, options.entry, len(values.chosen))
        for (spot, _), is_hopeful in zip(options.sources, np.maximum(values.chances, first) > _HOPE, strict=True):
            fields[-1].add(spot, is_hopeful)
            if not options.is_token:
                phrases.add(spot, is_hopeful)
                holders[spot.area.key[0]].add(spot.entry)
                hopeful.update([spot.area.key[0]] * bool(is_hopeful))
    idle = frozenset(role for role, entries in holders.items() if len(entries) > 1) - hopeful
    return Sieve(idle, phrases, fields, [options.features.max(axis=0, initial=0) for options in sample.offer.options])
