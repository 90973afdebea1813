"""How near in sense a field's name lies to a spot's labels and to its text, where spelling and glossary say nothing."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pagesight.extraction.matching.arrays import Floats, Ints, dense, margins, means_by
from pagesight.extraction.matching.features.labels import Labels, Name
from pagesight.extraction.matching.meaning.typical import places_of_texts
from pagesight.extraction.matching.meaning.vectors import Texts

_SOURCES = ("heads", "head", "before", "after", "lead", "markup", "text")
_MEASURES = [f"{source}_{way}" for source in _SOURCES for way in ("akin", "nearly_covered")]
_SUMMARY = ["akin", "typical", "text_akin_most"]
KINSHIP = [*_MEASURES, *_SUMMARY, *(f"column {name}" for name in _SUMMARY)]
KINSHIP += [f"{scope}{name}_for_me" for scope in ("", "column ") for name in _SUMMARY]  # over the best other field


class Senses(NamedTuple):
    """Of the spots of one pool: all their distinct texts, and for each source where each spot's is among those."""

    texts: Texts
    numbers: Ints  # sources × spots
    places: Floats  # of each spot's own text, in the space of typical values


def senses_of(labels: Sequence[Labels], texts: Sequence[str]) -> Senses:
    rows = [
        (" ".join(each.heads), "".join(each.heads[-1:]), each.before, each.after, each.lead, each.own, text)
        for each, text in zip(labels, texts, strict=True)
    ]
    flat = [text for row in rows for text in row]
    distinct, numbers = list(dict.fromkeys(flat)), dense(flat).reshape(-1, len(_SOURCES)).T
    read, (values, positions) = Texts(distinct), np.unique(numbers[-1], return_inverse=True)
    return Senses(read, numbers, places_of_texts([distinct[at] for at in values], read.vectors[values])[positions])


class Kinship:
    """Of one pool and the fields that share it."""

    def __init__(self, senses: Senses, names: Sequence[Name], column: Ints) -> None:
        self._senses, self._names = senses, list(names)
        self._likenesses = [senses.texts.likeness(name.texts) for name in names]
        summaries = np.stack([self._summary(at) for at in range(len(names))], axis=2)
        pooled = means_by(summaries.reshape(len(column), len(_SUMMARY) * len(names)), column).reshape(summaries.shape)
        self._summaries = np.hstack([summaries, pooled]).astype(np.float16)
        self._leads = margins(self._summaries)

    def _summary(self, at: int) -> Floats:
        of_texts, numbers = self._likenesses[at].mean(axis=1), self._senses.numbers
        printed = of_texts[numbers[: _SOURCES.index("markup")]].max(axis=0)
        return np.column_stack([printed, self._senses.places @ self._names[at].place, of_texts[numbers[-1]]])

    def of(self, name: Name, spots: Ints) -> Floats:
        at = self._names.index(name)
        measures = self._likenesses[at][self._senses.numbers[:, spots].T].reshape(len(spots), len(_MEASURES))
        return np.hstack([measures, self._summaries[spots, :, at], self._leads[spots, :, at]])
