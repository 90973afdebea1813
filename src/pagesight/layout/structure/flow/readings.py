"""Cuts → readings of the page, ranked, of which each list keeps its best and those that come close."""

from collections.abc import Iterable
from math import exp, log
from statistics import median_low

from pagesight.layout.blocks import Block
from pagesight.layout.structure.flow.cuts import Cut
from pagesight.layout.structure.flow.cycles import Cycle
from pagesight.layout.structure.flow.orders import as_read
from pagesight.layout.structure.flow.traits import measure

# What each trait adds to a score, which is a logarithm of odds. Rounded from a ranking of the cuts of labelled lists.
_WEIGHTS = {
    "ends": 6.5,
    "firmness": 4.0,
    "opening": 3.0,
    "closing": 0.5,
    "headed": 0.3,
    "evenness": 2.0,
    "coverage": 1.5,
    "compactness": 1.0,
}
_ONE_BLOCK = 2.0  # taken off where most entries are one block, as those are firm and even for nothing
_HALF, _SPREAD = 21.0, 3.0  # the score that is a merit of a half, and how slowly merit follows the score
_LIKE_COUNT, _SHARED = 0.75, 0.6  # of the entries and of the blocks, in two readings of one list
_SAME = 0.8  # the share of a reading's entries that a better one has too, if it says nothing new
_CLOSE, _CLOSE_IF_FULLER = 1.0, 2.0  # to the score of the best reading of the list
_COVERED, _HOPELESS = 0.7, 3.0  # a reading is dropped if this much of it is in one that scores this much more
_ROWS = 3.5  # to a section, at least
_MOST_RIVALS = 3


class Reading:
    def __init__(self, cycle: Cycle, cut: Cut) -> None:
        self.entries = _entries(cycle, cut)
        self.blocks = {block for entry in self.entries for block in entry}
        self.traits = measure(cycle, cut)
        length = median_low(map(len, self.entries))
        self.is_bare = length == 1
        self.whole = sum(2 * len(entry) > length for entry in self.entries)  # entries that are no scraps
        self.score = (
            log(max(cycle.merit, 1e-9))
            + sum(weight * self.traits[name] for name, weight in _WEIGHTS.items())
            + log(1 + sum(len(block.text) for block in self.blocks))
            - _ONE_BLOCK * self.is_bare
        )

    def __len__(self) -> int:
        return len(self.entries)


def best_readings(readings: Iterable[Reading]) -> list[Reading]:
    """The likeliest first, each with its merit. That is less where its text has a better reading."""
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda reading: reading.score, reverse=True):
        over = [other for other in kept if _overrules(other, reading)]
        behind = over[0].score - reading.score if over else 0.0
        rivals = [other for other in kept if _are_rivals(reading, other)]
        if behind < _HOPELESS and (not rivals or _is_alternative(reading, rivals)):
            reading.traits["merit"] = 1 / (1 + exp((_HALF + behind - reading.score) / _SPREAD))
            kept.append(reading)
    return sorted(kept, key=lambda reading: reading.traits["merit"], reverse=True)


def _overrules(better: Reading, reading: Reading) -> bool:
    """Sections say nothing against the rows in them, unless those are bare lines."""
    if len(reading) >= _ROWS * len(better) and not reading.is_bare:
        return False
    return len(reading.blocks & better.blocks) > _COVERED * len(reading.blocks)


def _are_rivals(one: Reading, other: Reading) -> bool:
    if min(len(one), len(other)) <= _LIKE_COUNT * max(len(one), len(other)):
        return False
    return len(one.blocks & other.blocks) > _SHARED * max(len(one.blocks), len(other.blocks))


def _is_alternative(reading: Reading, rivals: list[Reading]) -> bool:
    """Whether a reading is nearly as likely as the best of its list, and cut elsewhere or fuller."""
    own, best = set(reading.entries), rivals[0]
    # A shifted cut often has one entry more too, but none in common.
    is_longer = all(reading.whole > rival.whole for rival in rivals)
    is_wider = all(_SAME * len(reading.blocks) > len(rival.blocks) for rival in rivals)
    is_fuller = is_wider or (is_longer and 2 * len(own.intersection(best.entries)) > len(best))
    if len(rivals) >= _MOST_RIVALS or reading.score < best.score - (_CLOSE_IF_FULLER if is_fuller else _CLOSE):
        return False
    return is_fuller or all(len(own.intersection(rival.entries)) < _SAME * len(own) for rival in rivals)


def _entries(cycle: Cycle, cut: Cut) -> list[tuple[Block, ...]]:
    blocks = cycle.sequence.blocks
    if cycle.sequence.is_as_written:
        return [tuple(blocks[span.start : span.stop]) for span in cut.values()]
    marked = sorted(cut.items(), key=lambda pair: blocks[pair[0]].index)
    return [as_read(blocks[span.start : span.stop]) for _, span in marked]
