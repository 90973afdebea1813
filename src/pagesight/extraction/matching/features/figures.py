"""What a typed value is like among the others of its entry, and whether arithmetic ties it to them."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import log10
from typing import NamedTuple

from pagesight.extraction.matching.features.wording import number_in
from pagesight.extraction.matching.spelled import spelled_in
from pagesight.extraction.matching.spots import Spot
from pagesight.layout.structure.passages import Passage
from pagesight.tagging.ranges import closes_range, joins_range
from pagesight.tagging.span import Span

_MOST_TERMS = 9  # numbers of an entry among which sums and products are sought
_CENT = 0.011
_CREDIBLE = 0.6  # of the best support in the entry
_REDUCED = 0.3  # of a former price; less is a fee, a saving or an instalment
_PAIRED = 40  # characters between two values that are read as a pair


class Figure(NamedTuple):
    magnitude: float
    is_zero: float
    is_fraction: float
    is_yearlike: float
    is_least: float
    is_greatest: float
    is_credible: float
    rivals: float
    is_first: float
    is_last: float
    rank: float
    rank_at_start: float  # how far its place among its likes is that of the field among the fields of its type
    rank_at_end: float
    in_spelled_value: float
    in_other_field: float
    in_longer_value: float
    opens_range: float
    closes_range: float
    is_put_together: float
    has_twin: float
    is_product: float
    is_factor: float
    is_running: float
    is_step: float
    rises: float
    falls: float
    counts_up: float
    exceeds_neighbour: float  # -1 where it is the lesser of a pair
    is_difference: float
    is_dwarfed: float  # too far below the greatest to be a reduction of it
    stands_out: float  # -1 where another of its type is printed larger or bolder


def figures_of(
    passage: Passage, spots: Sequence[Spot], above: Sequence[Spot], above_passage: Passage, values: Sequence[Span]
) -> Iterator[Figure]:
    """For the spots of one type in an entry. `above` are those of the entry before, and `values` those of all types."""
    texts = [spot.stated or passage.text[spot.low : spot.high] for spot in spots]
    numbers = [number_in(text) or 0.0 for text in texts]
    earlier = {(s.area.key, s.cut): number_in(above_passage.text[s.low : s.high]) for s in above}
    own = [spot.low < passage.own_end for spot in spots]
    floor = _CREDIBLE * max((spot.support for spot in spots), default=0)
    credible = [at for at, spot in enumerate(spots) if spot.support >= floor and own[at]]
    ranks = {at: rank for rank, at in enumerate(credible)}
    amounts = [numbers[at] for at in credible] or [0.0]
    least, greatest = min(amounts), max(amounts)
    terms = [number for number, is_own in zip(numbers, own, strict=True) if number and is_own][-_MOST_TERMS:]
    products, factors = _products(terms)
    changes = [abs(numbers[at] - (earlier.get((spot.area.key, spot.cut)) or 0)) for at, spot in enumerate(spots)]
    spelled = spelled_in(passage) if spots else []
    weights = [passage.fragments[passage.fragment_at((spot.low + spot.high) // 2)].look.prominence for spot in spots]
    faintest, boldest = (extreme((weights[at] for at in credible), default=0) for extreme in (min, max))
    for at, (spot, number) in enumerate(zip(spots, numbers, strict=True)):
        previous = earlier.get((spot.area.key, spot.cut))
        neighbours = spots[max(at - 3, 0) : at + 4]
        is_compared = previous is not None and previous != number
        yield Figure(
            magnitude=log10(1 + abs(number)) / 4 if number < 1e12 else 3,
            is_zero=not number,
            is_fraction=number % 1 > 0,
            is_yearlike=1900 <= number <= 2100 and texts[at].isdigit(),
            is_least=number == least,
            is_greatest=number == greatest,
            is_credible=at in ranks,
            rivals=log10(max(len(credible), 1)),
            is_first=ranks.get(at) == 0,
            is_last=ranks.get(at) == len(credible) - 1,
            rank=ranks.get(at, -1),  # these three are completed for each field
            rank_at_start=ranks.get(at, -1),
            rank_at_end=len(credible) - 1 - ranks[at] if at in ranks else -1,
            in_spelled_value=any(_within(spot, span.start, span.end) for span in spelled),
            in_other_field=len(values) < 4 * _MOST_TERMS
            and any(_within(spot, span.start, span.end) for span in values),
            in_longer_value=any(_within(spot, other.low, other.high) for other in neighbours),
            opens_range=any(joins_range(passage.text, spot.high, other.low) for other in neighbours),
            closes_range=closes_range(passage.text, spot.low)
            or any(joins_range(passage.text, other.high, spot.low) for other in neighbours),
            is_put_together=bool(spot.stated),
            has_twin=any(
                other is not spot and number == numbers[n] for n, other in enumerate(neighbours, max(at - 3, 0))
            ),
            is_product=number in products,
            is_factor=number in factors,
            is_running=is_compared and any(abs(changes[at] - term) < _CENT for term in terms if term != number),
            is_step=bool(earlier)
            and any(abs(c - number) < _CENT for n, c in enumerate(changes[:_MOST_TERMS]) if c != numbers[n]),
            rises=is_compared and number > (previous or 0),
            falls=is_compared and number < (previous or 0),
            counts_up=previous is not None and number == previous + 1,
            exceeds_neighbour=_exceeds(spots, numbers, credible, ranks[at]) if at in ranks else 0,
            is_difference=len(amounts) <= _MOST_TERMS
            and any(
                abs(abs(one - other) - number) < _CENT < number
                for one, other in combinations(amounts, 2)
                if number < min(one, other)
            ),
            is_dwarfed=number < _REDUCED * greatest,
            stands_out=-1 if weights[at] < boldest else weights[at] > faintest,
        )


def _exceeds(spots: Sequence[Spot], numbers: list[float], credible: list[int], rank: int) -> int:
    """As a former price does the current one beside it, and a capacity the free places."""
    own = credible[rank]
    for other in credible[max(rank - 1, 0) : rank + 2]:
        gap = max(spots[own].low - spots[other].high, spots[other].low - spots[own].high)
        if 0 <= gap < _PAIRED and numbers[own] != numbers[other]:
            return 1 if numbers[own] > numbers[other] else -1
    return 0


def _within(spot: Spot, start: int, end: int) -> bool:
    return start <= spot.low and spot.high <= end and end - start > spot.high - spot.low + 1


def _products(terms: list[float]) -> tuple[set[float], set[float]]:
    """As in quantity × unit price = amount."""
    products, factors = set[float](), set[float]()
    for one, other, last in combinations(terms, 3):
        if abs(one * other - last) < _CENT * max(min(one, other), 1):
            products.add(last)
            factors.update((one, other))
    return products, factors
