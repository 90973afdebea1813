"""What the spots that stand in one place of their entries have in common."""

from typing import NamedTuple

import numpy as np

from pagesight.extraction.matching.arrays import Floats, Ints, means_by


class Column(NamedTuple):
    coverage: float
    coverage_from_end: float
    coverage_of_label: float
    coverage_of_role: float
    coverage_of_area: float
    coverage_of_lane: float
    crowding: float
    sameness: float
    link_sameness: float
    length_spread: float
    is_short_list: float


def column_features(entry: Ints, columns: Ints, texts: Ints, links: Ints, lengths: Floats, count: int) -> Floats:
    def holders(column: Ints) -> Floats:
        """In how many entries each spot's column has a spot."""
        filled = np.unique(column * count + entry) // count
        return np.bincount(filled)[column].astype(np.float32)

    def sameness(values: Ints) -> Floats:
        """The share of the others in its column that have the same value."""
        _, pairs, equal = np.unique(columns[:, 0] * len(entry) + values, return_inverse=True, return_counts=True)
        return ((equal[pairs] - 1) / np.maximum(np.bincount(columns[:, 0])[columns[:, 0]] - 1, 1)).astype(np.float32)

    if not len(entry):
        return np.zeros((0, len(Column._fields)), np.float32)
    held = [holders(column) for column in columns.T]
    crowding = np.log(np.bincount(columns[:, 3])[columns[:, 3]] / held[3])
    deviation = np.abs(lengths[:, None] - means_by(lengths[:, None], columns[:, 0]))
    spread = means_by(deviation, columns[:, 0])[:, 0]
    repeats = means_by(np.stack([sameness(texts), sameness(links)], axis=1), columns[:, 0]).T
    short = np.full(len(entry), 1 / min(count, 6))
    return np.stack([*(each / count for each in held), crowding, *repeats, spread, short], axis=1).astype(np.float32)
