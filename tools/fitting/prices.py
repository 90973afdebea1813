"""Fits the weights by which a page about one thing is given its price.

    python tools/fitting/prices.py CORPUS SAVED [--validate]

CORPUS holds `<family>/<case>/gold.json`, and SAVED the rendered `<family>/<case>/<document>.pagesight`.
A few dozen pages cannot settle the weights alone, so they are drawn towards what is usual in shops.
"""

import argparse
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import log
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pagesight.extraction.engine import read_page
from pagesight.extraction.single import Subject
from pagesight.extraction.single.headline import likeliest_title
from pagesight.extraction.single.options import find_options
from pagesight.extraction.single.prices import WEIGHTS_FILE, weights
from pagesight.extraction.single.site import Template
from pagesight.model import Page
from pagesight.model.saved import load_page
from pagesight.schema import Schema, load_schema, parse_fields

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
FAMILIES = ("products", "pages")
_PULL = 2.0  # towards the usual weights: the inverse of their variance
_STEPS, _RATE = 400, 0.05
_NEAR = 3.0  # steps from the title at which the choice takes a value to be half as likely

Vector = NDArray[np.float64]


class Labelled(NamedTuple):
    site: str
    page: Page
    schema: Schema
    record: Mapping[str, Any]  # a value may be `{"any_of": [...]}`


class _Question(NamedTuple):
    """One field on one page, with a row for each amount."""

    site: str
    signs: Vector
    merits: Vector  # apart from the signs
    right: NDArray[np.bool_]


def fit(pages: Iterable[Labelled]) -> dict[str, float]:
    """The weight of each sign. `save` makes the product use them."""
    fitted = _solve(list(_questions(pages)))
    return {name: round(float(weight), 2) for name, weight in zip(USUAL, fitted, strict=True)}


def save(fitted: Mapping[str, float]) -> None:
    WEIGHTS_FILE.write_text(json.dumps({"weights": fitted}, indent=1) + "\n", encoding="utf-8")


def validate(pages: Iterable[Labelled]) -> dict[str, float]:
    """The mean probability of the right amount and the share of right choices, with each site left out of its fit."""
    questions = list(_questions(pages))
    others = {site: _solve([q for q in questions if q.site != site]) for site in {q.site for q in questions}}
    figures = {"questions": float(len(questions))}
    for name, of_site in ("without signs", dict.fromkeys(others, np.zeros(len(USUAL)))), ("fitted", others):
        chances = [(_chances(q, of_site[q.site]), q.right) for q in questions]
        figures[f"{name}: right"] = float(np.mean([right[each.argmax()] for each, right in chances]))
        figures[f"{name}: probability"] = float(np.mean([each[right].sum() for each, right in chances]))
    return figures


def labelled_pages(corpus: Path, saved: Path) -> Iterator[Labelled]:
    for case in sorted(case for family in FAMILIES for case in (saved / family).iterdir()):
        gold = json.loads((corpus / case.relative_to(saved) / "gold.json").read_bytes())
        if gold.get("blind"):
            continue
        schema = replace(parse_fields(gold["fields"]) if "fields" in gold else load_schema("products"), records="one")
        site = gold["group"] if case.parent.name == "products" else case.name
        for name, (record,) in gold["documents"].items():
            yield Labelled(site, load_page((case / f"{name}.pagesight").read_bytes()), schema, record)


def _questions(pages: Iterable[Labelled]) -> Iterator[_Question]:
    for site, page, schema, record in pages:
        subject = Subject(read_page(page, schema)[0], metadata=False)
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("saved", type=Path)
    parser.add_argument("--validate", action="store_true", help="Print the figures, and save nothing.")
    given = parser.parse_args()
    pages = labelled_pages(given.corpus, given.saved)
    if given.validate:
        print(json.dumps(validate(pages), indent=1))
    else:
        save(fit(pages))


if __name__ == "__main__":
    main()
