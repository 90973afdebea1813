"""Labelled runs → a forest for each field. This alone needs scikit-learn."""

from collections.abc import Iterable, Sequence
from typing import Any

from pagesight.errors import UsageError
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.training.labelling import Labelled, Row, held_runs, place_values
from pagesight.extras import import_extra
from pagesight.layout import Layout
from pagesight.model import Page
from pagesight.schema import Schema
from pagesight.tagging.visual import Areas, Classifier, Tree

Example = tuple[Page, Sequence[Row]]

# Random thresholds (Geurts et al. 2006) make a forest smooth, which matters with five examples of a title.
_FOREST = {"n_estimators": 60, "max_depth": 16, "max_features": 0.4, "class_weight": "balanced", "random_state": 0}


def fit_classifier(examples: Iterable[Example], schema: Schema) -> Classifier:
    # Before the examples are read, which may mean rendering them.
    learner = import_extra("sklearn.ensemble", "train", "training").ExtraTreesClassifier
    pages = [Labelled(Document(Layout(page), schema, set()), rows) for page, rows in examples]
    if not pages:
        raise UsageError("there is nothing to learn from; give at least one document and its records")
    place_values(pages)
    areas = {page: Areas(page.document.layout) for page in pages}
    forests = {}
    for field in schema.fields:
        known = [page for page in pages if field.name in page.places]
        labels = [label for page in known for label in _labels(page, areas[page], field.name)]
        if any(labels):
            fitted = learner(**_FOREST).fit([each for page in known for each in areas[page].features], labels)
            forests[field.name] = [_as_data(estimator.tree_) for estimator in fitted.estimators_]
    if not forests:
        raise UsageError("none of the records' values is on its page; check their field names and their `_source`")
    return Classifier(forests, (notice for page in pages for notice in page.notices))


def _labels(page: Labelled, areas: Areas, name: str) -> list[bool]:
    held = held_runs(page, name)
    return [area in held for area in areas.runs]


def _as_data(tree: Any) -> Tree:
    branches = (tree.feature, tree.threshold, tree.children_left, tree.children_right, tree.value[:, 0])
    return [
        (int(feature), round(float(threshold), 5), int(low), int(high))
        if low >= 0
        else round(float(weights[-1] / weights.sum()), 3)
        for feature, threshold, low, high, weights in zip(*branches, strict=True)
    ]
