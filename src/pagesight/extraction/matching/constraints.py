"""What holds whatever the score says, because the schema or the nature of a table does."""

import numpy as np

from pagesight.extraction.candidates.seeker import Seeker
from pagesight.extraction.matching.arrays import Floats, sums_by
from pagesight.extraction.matching.features.catalogue import FEATURES
from pagesight.extraction.matching.features.labels import Labels, Name
from pagesight.extraction.matching.options import Options

_ORDER = [FEATURES[True].index(name) for name in ("disorder", "sortedness")]
# A lone price that shows none of these is the current one.
_SIGNS_OF_FORMER = ("struck", "asked_price", "outer_says_former", "exceeds_neighbour", "head_concept", "head_covered")
_FORMER = [FEATURES[True].index(name) for name in _SIGNS_OF_FORMER]
_LONG, _DISORDERLY = 20, 0.2  # entries; and the share of their steps that go the wrong way
_IN_LANE_AT = {is_token: names.index("in_lane") for is_token, names in FEATURES.items()}
_TAKING_TURNS = 0.2  # of a lane's cells; the most that stand beside one of the other lane


def is_refused(seeker: Seeker, labels: Labels) -> bool:
    return any(seeker.not_labels.name(text) == 1 for text in (*labels.heads[-1:], labels.before) if text)


def admissible(options: Options, seeker: Seeker, name: Name, entries: int) -> Options:
    field = seeker.field
    if field.optional and field.type == "money" and "former_price" in name.meaning.concepts:
        options = options.only(np.flatnonzero(options.features[:, _FORMER].max(axis=1) > 0))
    return _in_order(options) if field.ordered and seeker.is_token and entries >= _LONG else options


def _in_order(options: Options) -> Options:
    """The schema says that the list is sorted by this field, so where any column is sorted the others are out."""
    disorder, sortedness = options.features[:, _ORDER].T
    is_orderly = disorder < _DISORDERLY
    return options.only(np.flatnonzero(is_orderly)) if (sortedness[is_orderly] > 0.5).any() else options


def in_one_lane(options: Options, own: Floats, none: Floats) -> tuple[Floats, Floats]:
    """A field keeps to one lane of a table, so that a blank cell is never filled from beside it.

    A required one may also use the lanes that take turns with it, as credits do with debits.
    """
    lane, count = options.columns[:, -1], len(none)
    in_lane = options.features[:, _IN_LANE_AT[options.is_token]] > 0
    if not in_lane.any() or own[in_lane].sum() < own.sum() / 2:
        return own, none
    filled = np.zeros((lane.max() + 1, count), bool)
    filled[lane, options.entry] = True
    holders = filled.sum(axis=1)
    best = int((sums_by(own * in_lane, lane) / (holders + 1)).argmax())
    is_open = ((filled & filled[best]).sum(axis=1) <= _TAKING_TURNS * holders) & (not options.is_optional)
    is_kept = (lane == best) | is_open[lane] | ~in_lane
    # What spoke for another lane goes to this one's options, or else to "none".
    lost = sums_by(own * ~is_kept, options.entry, count)
    heirs = (own + 1e-9) * (lane == best)
    shares = heirs / np.maximum(sums_by(heirs, options.entry, count), 1e-12)[options.entry]
    return own * is_kept + shares * lost[options.entry], none + lost * ~filled[best]
