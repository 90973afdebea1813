"""Fits the weights by which a page about one thing is given its price.

A few dozen pages cannot settle the weights alone, so they are drawn towards what is usual in shops.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pagesight.extraction.engine import read_page
from pagesight.extraction.single import Subject
from pagesight.extraction.single.headline import likeliest_title
from pagesight.extraction.single.options import find_options
from pagesight.extraction.single.prices import WEIGHTS_FILE, weights
from pagesight.extraction.single.site import Template

from .cases import Case

USUAL = {
    "marked": 1.0,
    "marked_bare": 2.5,
    "marked_otherwise": -1.5,
    "said_otherwise": -2.5,
    "rate": -1.5,
    "total": -0.7,
    "difference": -1.5,
    "named": 1.0,
    "paired": 1.5,
    "higher": -1.2,
    "opposed": -3.5,
    "in_card": -2.5,
    "elsewhere": -1.5,
    "far_from_title": -1.0,
    "far_from_button": -1.0,
    "late": -0.7,
}
_PULL = 2.0  # towards the usual weights: the inverse of their variance
_STEPS, _RATE = 400, 0.05
_NEAR = 3.0  # steps from the title at which the choice takes a value to be half as likely

Vector = NDArray[np.float64]


class _Question(NamedTuple):
    """One field on one page, with a row for each amount."""

    site: str
    signs: Vector
    merits: Vector  # apart from the signs
    right: NDArray[np.bool_]


def fit(cases: Iterable[Case]) -> dict[str, float]:
    """The weight of each sign. `save` makes the product use them."""
    fitted = _solve(list(_questions(cases)))
    return {name: round(float(weight), 2) for name, weight in zip(USUAL, fitted, strict=True)}


def save(fitted: Mapping[str, float]) -> None:
    WEIGHTS_FILE.write_text(json.dumps({"weights": fitted}, indent=1) + "\n", encoding="utf-8")
    weights.cache_clear()


def validate(cases: Iterable[Case]) -> dict[str, float]:
    """The mean probability of the right amount and the share of right choices, with each site left out of its fit."""
    questions = list(_questions(cases))
    others = {site: _solve([q for q in questions if q.site != site]) for site in {q.site for q in questions}}
    figures = {"questions": float(len(questions))}
    for name, of_site in ("without signs", dict.fromkeys(others, np.zeros(len(USUAL)))), ("fitted", others):
        chances = [(_chances(q, of_site[q.site]), q.right) for q in questions]
        figures[f"{name}: right"] = float(np.mean([right[each.argmax()] for each, right in chances]))
        figures[f"{name}: probability"] = float(np.mean([each[right].sum() for each, right in chances]))
    return figures


def _questions(cases: Iterable[Case]) -> Iterator[_Question]:
    for case in (case for case in cases if case.is_one and case.origin == "corpus"):
        site, (record,) = case.site, case.gold
        subject = Subject(read_page(case.page(), case.schema)[0], metadata=False)
        for seeker in subject.document.seekers:
            value = record.get(seeker.name)
            if seeker.field.type != "money" or value is None:
                continue
            accepted = value["any_of"] if isinstance(value, dict) else [value]
            options, title = find_options(subject, seeker, Template([])), likeliest_title(subject, Template([]))
            right = np.array([float(str(option.value)) in accepted for option in options])
            if title and right.any():
                signs = np.array([[option.signs.get(name, 0) for name in USUAL] for option in options], dtype=float)
                steps = (subject.outline.steps(title, option.candidate.block) for option in options)
                merits = np.array([o.merit - log(1 + far / _NEAR) for o, far in zip(options, steps, strict=True)])
                yield _Question(site, signs, merits - signs @ np.array([weights().get(n, 0) for n in USUAL]), right)


def _chances(question: _Question, fitted: Vector) -> Vector:
    merits = question.merits + question.signs @ fitted
    odds: Vector = np.exp(merits - merits.max())
    return odds / float(odds.sum())


def _solve(questions: Sequence[_Question]) -> Vector:
    """A conditional logit, in which any printing of the right amount is right, by gradient ascent."""
    usual = np.array(list(USUAL.values()))
    fitted = usual.copy()
    for _ in range(_STEPS):
        slope = _PULL * (usual - fitted)
        for question in questions:
            chances = _chances(question, fitted)
            among_right = chances * question.right
            slope += (among_right / among_right.sum() - chances) @ question.signs
        fitted += _RATE * slope
    return fitted
