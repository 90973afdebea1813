"""Where a trained classifier, a model of names and a knowledge base have their say on a field's options."""

from collections.abc import Sequence

import numpy as np

from pagesight.extraction.advice.beliefs import TrainedSeeker
from pagesight.extraction.candidates.seeker import Seeker
from pagesight.extraction.matching.arrays import Floats, chances, sums_by
from pagesight.extraction.matching.options import Offer, Options
from pagesight.extraction.matching.question import Question
from pagesight.extraction.matching.values import candidates_of

# Logarithms of odds. The corpus has no such advisers, so these are not fitted.
_TRAINED, _VOTE = 8.0, 6.0
_POLLED_COLUMNS, _POLLED_VALUES = 4, 4  # that a slow voter sees


def advised(question: Question, offer: Offer, scores: Sequence[Floats]) -> list[Floats]:
    return [
        each + _leanings(seeker, offer, options) + _votes(question, seeker, offer, options, each)
        for seeker, options, each in zip(question.seekers, offer.options, scores, strict=True)
    ]


def _leanings(seeker: Seeker, offer: Offer, options: Options) -> Floats | float:
    if not isinstance(seeker, TrainedSeeker):
        return 0.0
    stretches = (offer.passages[spot.entry].stretches(each.low, each.high)[0] for spot, each in options.sources)
    return _TRAINED * np.array([seeker.beliefs.lean(*stretch) for stretch in stretches], np.float32)


def _votes(question: Question, seeker: Seeker, offer: Offer, options: Options, scores: Floats) -> Floats | float:
    """A vote on a few values of each likely column counts for the whole column."""
    adviser = question.document.adviser
    if not adviser.has_voters(seeker.field) or not len(scores):
        return 0.0
    place = options.columns[:, 0]
    totals = sums_by(chances(scores / 3, options.entry, len(offer.passages))[0], place)
    polled = [np.flatnonzero(place == column)[:_POLLED_VALUES] for column in np.argsort(-totals)[:_POLLED_COLUMNS]]
    sample = np.concatenate(polled)
    sources = (options.sources[at] for at in sample)
    values = [
        candidates_of(offer.passages[spot.entry], spot, each, question.structure.tree)[0] for spot, each in sources
    ]
    votes = sums_by(np.array(adviser.votes(seeker.field, values), np.float32), place[sample], len(totals))
    return _VOTE * (votes / np.maximum(np.bincount(place[sample], minlength=len(totals)), 1))[place].astype(np.float32)
