"""The mean, several times as fast as `statistics.fmean` is on a generator, and 0 of nothing."""

from collections.abc import Iterable


def mean(values: Iterable[float]) -> float:
    listed = list(values)
    return sum(listed) / len(listed) if listed else 0.0
