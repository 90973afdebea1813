"""What teaches the choice between one thing and a list: pages of both kinds, read with `records: auto`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from pagesight.collector import collector_paused
from pagesight.extraction.engine import read_page
from pagesight.extraction.matching.lists import find_list
from pagesight.extraction.matching.model import Model
from pagesight.extraction.single import Subject, search_one_each
from pagesight.extraction.single.verdict import signs_of
from pagesight.schema import load_schema

from .cases import Case
from .lessons import Taught
from .networks import Examples


def undecided(cases: Iterable[Case]) -> Iterator[Case]:
    """Lists have no built-in schema, so they are asked for products, or for their own fields in either form."""
    for number, case in enumerate(cases):
        if case.schema.records == "auto":
            yield case
        elif case.name.startswith(("lists/", "written-lists/")):
            if "price" in case.gold[0] or number % 4 == 0:
                yield replace(case, schema=load_schema("products"))
            elif number % 2:
                yield replace(case, schema=replace(case.schema, records="auto"))


def verdict(case: Case, model: Model, weight: float, fold: int) -> Taught:
    examples = Examples()
    with collector_paused():
        document = read_page(case.page(), case.schema)[0]
        subjects = [Subject(document, metadata=metadata) for metadata in (True, False)]
        choices = [search_one_each([subject], model=model)[0] for subject in subjects]
        if any(one.matches for one in choices):
            many = find_list(document, model)
            found = (signs_of(subject, one, many) for subject, one in zip(subjects, choices, strict=True))
            if rows := [signs for signs in found if signs]:
                examples.add_binary(np.array(rows, np.float32), np.full(len(rows), case.is_one), weight, fold)
    return {"verdict": examples}
