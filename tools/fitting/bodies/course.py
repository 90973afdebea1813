"""Fitting the networks. The later ones learn from the chances that the first gave to sites that it had not seen."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pagesight.extraction.matching.arrays import Floats, sigmoid
from pagesight.extraction.matching.model import Network
from pagesight.extraction.single.prose.scoring import first_inputs, page_inputs, second_inputs, untitled_inputs

from ..networks import Data, Examples, Recipe, fit
from .pages import FOLDS, Sample

_BLOCKS = Recipe(units=24, epochs=3, dropout=0.2, batch=256, seeds=1)
_PAGES = Recipe(units=12, epochs=100, decay=2e-3, batch=64)
_SEEDS = 4  # of the networks that ship
_WEIGHTS = {"articles": 1, "news": 1.5, "news-site": 0.5, "stories": 0.3, "lists": 0.05}
_TEASERS = 1.0  # the weight of a real index; other lists only resemble one
_FLAT = 0.3
_DOUBT = 0.02  # that a label is wrong: many right texts were abridged
_UNTITLED, _MISTITLED = 0.06, 0.1  # the shares of pages that are shown with no title, and with a wrong one
_LONGEST, _WORTH = 600, 25  # characters that a block counts for at most, and beyond its length
_SHORT_TEXT = 300  # characters; keeps the blocks of a tiny page from outweighing all others


class Course:
    """`folds` has a model for each fold, which never saw that fold's sites."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        self._samples = samples = [sample for sample in samples if sample.is_shown]
        self.folds: list[dict[str, Network]] = [{} for _ in range(FOLDS)]
        self._lessons: dict[str, tuple[Data, Recipe]] = {}
        inputs = [first_inputs(sample.blocks) for sample in samples]
        self._teach("first", self._of_blocks(inputs), _BLOCKS)
        chances = [sigmoid(self.folds[each.fold]["first"](rows)) for each, rows in zip(samples, inputs, strict=True)]
        inputs, pages, chance = [], Examples(), np.random.default_rng(0)
        for sample, first in zip(samples, chances, strict=True):
            title = _shown_title(sample, chance)
            inputs.append(second_inputs(untitled_inputs(sample.blocks, first), sample.blocks, first, title))
            is_text = np.array([bool(sample.gold)])
            pages.add_binary(page_inputs(sample.blocks, first)[None], is_text, _weight(sample), sample.fold)
        self._teach("second", self._of_blocks(inputs), _BLOCKS)
        self._teach("page", pages, _PAGES)

    def shipped(self) -> dict[str, Network]:
        return {name: fit(data, replace(recipe, seeds=_SEEDS), FOLDS) for name, (data, recipe) in self._lessons.items()}

    def _teach(self, name: str, examples: Examples, recipe: Recipe) -> None:
        data = Data(examples)
        self._lessons[name] = data, recipe
        for fold, model in enumerate(self.folds):
            model[name] = fit(data, recipe, fold)

    def _of_blocks(self, inputs: list[Floats]) -> Examples:
        """A block weighs by its share of its page's text, as it does in the score."""
        examples = Examples()
        for sample, rows in zip(self._samples, inputs, strict=True):
            if sample.gold:
                examples.add_binary(rows, _DOUBT + (1 - 2 * _DOUBT) * sample.labels, 1, sample.fold)
                worths = np.minimum(sample.blocks.lengths, _LONGEST) + _WORTH
                examples.weights[-1] = worths * _weight(sample) / (worths @ sample.labels + _SHORT_TEXT)
        return examples


def _shown_title(sample: Sample, chance: np.random.Generator) -> int | None:
    draw, headings = chance.random(), np.flatnonzero(sample.blocks.own["is_heading"])
    if draw < _MISTITLED and len(headings):
        return int(chance.choice(headings))
    return None if draw > 1 - _UNTITLED else sample.title


def _weight(sample: Sample) -> float:
    weight = _TEASERS if sample.is_index else _WEIGHTS[sample.family]
    if sample.is_flat:
        weight *= _FLAT if sample.gold else _FLAT**2  # people print articles, and seldom an index
    return weight
