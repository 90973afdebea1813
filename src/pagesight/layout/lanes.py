"""Columns, found as the gutters that hardly any text crosses."""

from bisect import bisect_right
from collections.abc import Iterable

_CROSSING_SHARE = 0.1  # a cell that spans columns now and then does not merge them


def find_gutters(intervals: Iterable[tuple[float, float]]) -> list[float]:
    events = sorted(event for left, right in intervals for event in ((left + 0.3, 1), (right - 0.3, -1)))
    gutters: list[float] = []
    depth = peak = 0
    low: tuple[int, float] | None = None  # the thinnest place since the last peak
    for x, step in events:
        depth += step
        if low and step > 0 and low[0] <= _CROSSING_SHARE * min(peak, depth):
            gutters.append((low[1] + x) / 2)
            peak, low = depth, None
        elif step < 0 and (low is None or depth < low[0]):
            low = (depth, x)
        elif depth > peak:
            peak, low = depth, None
    return gutters


def lane_of(gutters: list[float], x: float) -> int:
    return bisect_right(gutters, x)


def cluster(values: Iterable[float], tolerance: float) -> dict[float, int]:
    """A number for each value, equal for those within the tolerance of the first of their group."""
    numbers: dict[float, int] = {}
    first, number = float("-inf"), -1
    for value in sorted(set(values)):
        if value - first > tolerance:
            first, number = value, number + 1
        numbers[value] = number
    return numbers
