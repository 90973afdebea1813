"""Heads over several lanes, where no rule shows how far they reach: together they share out the lanes under them."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from pagesight.layout.structure.grids.phrases import Phrase
from pagesight.layout.structure.grids.tables import Extent

_SLACK = 0.4  # em
_MOST_LANES = 60


def centred_spans(phrases: list[Phrase], extents: list[Extent], units: list[range]) -> list[range] | None:
    """A run of units for each phrase to be centred over, so that the fewest lanes are left without a head.

    A unit is the lanes of one head of the level below.
    """

    @cache
    def best(number: int, start: int) -> tuple[float, tuple[range, ...]] | None:
        if number == len(phrases):
            return 0.0, ()
        found = [
            (rest[0] + len(span) - misfit, (span, *rest[1]))
            for first, stop, span, misfit in fits[number]
            if first >= start and (rest := best(number + 1, stop))
        ]
        return max(found, key=lambda each: each[0], default=None)

    if len(extents) > _MOST_LANES:
        return None
    fits = [list(_fits(phrase, extents, units)) for phrase in phrases]
    chosen = best(0, 0)
    return list(chosen[1]) if chosen else None


def _fits(phrase: Phrase, extents: list[Extent], units: list[range]) -> Iterator[tuple[int, int, range, float]]:
    """A cell's edges lie somewhere in the gutters, so its centre is known only to within their width."""
    gutters = [right[0] - left[1] for left, right in pairwise(extents)]
    gutters = [0.0, *gutters, gutters[-1]]
    slack = _SLACK * phrase.look.size
    for first, unit in enumerate(units):
        for last in range(first, len(units)):
            if last > first and units[last].start != units[last - 1].stop:
                break
            span = range(unit.start, units[last].stop)
            left, right = extents[span[0]][0], extents[span[-1]][1]
            before, after = gutters[span.start], gutters[span.stop]
            offset = phrase.centre - (left + right) / 2
            holds = left - before - slack < phrase.left and phrase.right < right + after + slack
            if holds and -before / 2 - slack < offset < after / 2 + slack:
                yield first, last + 1, span, abs(offset) / (right - left + before + after)


def flush_spans(lefts: list[float], extents: list[Extent], units: list[range], size: float) -> list[range] | None:
    """From each head to the next, if all start where a unit does."""
    starts = []
    for left in lefts:
        flush = [unit.start for unit in units if abs(extents[unit.start][0] - left) < _SLACK * size]
        if not flush:
            return None
        starts.append(flush[0])
    spans = []
    for start, limit in pairwise([*starts, len(extents)]):
        stop = start
        for unit in units:
            stop = unit.stop if unit.start == stop < limit else stop
        spans.append(range(start, stop))
    return spans if all(spans) else None


def right_flush_spans(
    rights: list[float], extents: list[Extent], units: list[range], size: float
) -> list[range] | None:
    """The same in a mirror. The first head has none before it to end its span, so it is no wider than the others."""

    def mirrored(spans: list[range]) -> list[range]:
        return [range(len(extents) - span.stop, len(extents) - span.start) for span in reversed(spans)]

    turned = [(-right, -left) for left, right in reversed(extents)]
    found = flush_spans([-right for right in reversed(rights)], turned, mirrored(units), size)
    if not found:
        return None
    first, *others = mirrored(found)
    return [first[-max(map(len, others)) :], *others]
