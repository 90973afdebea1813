"""Cuts → readings of the page, ranked, of which each list keeps its best and those that come close."""

from collections.abc import Iterable
from math import exp, log

from pagesight.layout.blocks import Block
from pagesight.layout.structure.flow.cuts import Cut
from pagesight.layout.structure.flow.cycles import Cycle
from pagesight.layout.structure.flow.orders import as_read
from pagesight.layout.structure.flow.traits import measure

# What each trait adds to a score, which is a logarithm of odds. Rounded from a ranking of the cuts of labelled lists.
_WEIGHTS = {
    "ends": 5.5,
    "firmness": 4.0,
    "opening": 3.0,
    "closing": 0.5,
    "headed": 0.3,
    "evenness": 2.0,
    "coverage": 1.5,
    "compactness": 1.0,
}
_WORDINESS = 1.0  # the power of the amount of text in the odds
_ONE_BLOCK = 2.0  # taken off where most entries are one block, as those are firm and even for nothing
_HALF, _SPREAD = 20.0, 3.0  # the score that is a merit of a half, and how slowly merit follows the score
_LIKE_COUNT, _SHARED = 0.75, 0.6  # of the entries and of the blocks, in two readings of one list
_SAME = 0.8  # the share of a reading's entries that a better one has too, if it says nothing new
_CLOSE, _CLOSE_IF_FULLER = 1.0, 2.0  # to the score of the best reading of the list
_MOST_RIVALS = 3


class Reading:
    def __init__(self, cycle: Cycle, cut: Cut) -> None:
        self.entries = _entries(cycle, cut)
        self.blocks = {block for entry in self.entries for block in entry}
        self.traits = measure(cycle, cut)
        is_bare = 2 * sum(len(entry) == 1 for entry in self.entries) >= len(self.entries)
        self.score = (
            log(max(cycle.merit, 1e-9))
            + sum(weight * self.traits[name] for name, weight in _WEIGHTS.items())
            + _WORDINESS * log(1 + sum(len(block.text) for block in self.blocks))
            - _ONE_BLOCK * is_bare
        )
        self.traits["merit"] = 1 / (1 + exp((_HALF - self.score) / _SPREAD))

    def __len__(self) -> int:
        return len(self.entries)


def best_readings(readings: Iterable[Reading]) -> list[Reading]:
    """The likeliest first."""
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda reading: reading.score, reverse=True):
        rivals = [better for better in kept if _are_rivals(reading, better)]
        if not rivals or _is_alternative(reading, rivals):
            kept.append(reading)
    return kept


def _are_rivals(one: Reading, other: Reading) -> bool:
    if min(len(one), len(other)) <= _LIKE_COUNT * max(len(one), len(other)):
        return False
    return len(one.blocks & other.blocks) > _SHARED * max(len(one.blocks), len(other.blocks))


def _is_alternative(reading: Reading, rivals: list[Reading]) -> bool:
    """Whether a reading is nearly as likely as the best of its list, and cut elsewhere or longer."""
    margin = _CLOSE_IF_FULLER if len(reading) > max(map(len, rivals)) else _CLOSE
    if len(rivals) >= _MOST_RIVALS or reading.score < rivals[0].score - margin:
        return False
    own = set(reading.entries)
    return all(len(own) > len(rival) or len(own.intersection(rival.entries)) < _SAME * len(own) for rival in rivals)


def _entries(cycle: Cycle, cut: Cut) -> list[tuple[Block, ...]]:
    blocks = cycle.sequence.blocks
    if cycle.sequence.is_as_written:
        return [tuple(blocks[span.start : span.stop]) for span in cut.values()]
    marked = sorted(cut.items(), key=lambda pair: blocks[pair[0]].index)
    return [as_read(blocks[span.start : span.stop]) for _, span in marked]
