"""The paper's Table 3: a classifier trained on five pages of each news site, alone and with disambiguation."""

from collections import Counter, defaultdict
from statistics import fmean

from corpus import documents

import pagesight
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.training.labelling import Labelled, held_runs, place_values
from pagesight.layout import Layout
from pagesight.schema import load_schema
from pagesight.tagging.visual import Areas
from pagesight.tagging.visual.classifier import predict

TRAINING_PAGES = 5
SCHEMA = load_schema("news")
FIELDS = [field.name for field in SCHEMA.fields]


def run() -> None:
    sites = defaultdict(list)
    for document in documents("news-site"):
        sites[document.path.parent].append(document)
    tallies = defaultdict(Counter)
    for site in sites.values():
        own = _trained(site[:TRAINING_PAGES])
        foreign = _trained([each for other in sites.values() if other is not site for each in other[:TRAINING_PAGES]])
        tested = site[TRAINING_PAGES:]
        layouts = [Layout(document.render()) for document in tested]
        right = _areas_of_values(layouts, [document.gold for document in tested])
        # Where a publisher's markup says nothing of a field, no answer is right or wrong.
        judged = {block: each.gold[0] for each, layout in zip(tested, layouts, strict=True) for block in layout.blocks}
        for method, found in {
            "classifier only": _classified(layouts, own),
            "classifier + disambiguation": _matched(layouts, own),
            "  and with --site": _matched(layouts, own, site=True),
            "other sites' classifier only": _classified(layouts, foreign),
            "other sites' + disambiguation": _matched(layouts, foreign),
            "no classifier": _matched(layouts, None),
        }.items():
            for kind, areas in (("right", found & right), ("found", found), ("expected", right)):
                tallies[method].update((field, kind) for field, block, _ in areas if field in judged[block])
    count = sum(len(site[TRAINING_PAGES:]) for site in sites.values())
    print(f"Tagged areas on the {count} other pages of {len(sites)} sites, with no metadata")
    print(f"{'':30}{'P':>7}{'R':>7}{'F':>7}", *(f"{'F ' + name:>11}" for name in [*FIELDS, "mean"]))
    for method, tally in tallies.items():
        each = [_figures(tally, [name])[2] for name in FIELDS]
        overall = "".join(f"{figure:7.3f}" for figure in _figures(tally, FIELDS))
        print(f"{method:30}{overall}", *(f"{figure:11.3f}" for figure in [*each, fmean(each)]))


def _trained(examples) -> pagesight.Classifier:
    rows = [{**row, "_source": each.render().source} for each in examples for row in _settled(each.gold)]
    return pagesight.train([each.render() for each in examples], rows, SCHEMA)


def _settled(rows) -> list[dict]:
    """Where several answers are accepted, the first."""
    return [{name: v["any_of"][0] if isinstance(v, dict) else v for name, v in row.items()} for row in rows]


def _classified(layouts, classifier) -> set:
    found = set()
    for layout in layouts:
        areas = Areas(layout)
        for field in classifier.fields:
            chances = zip(areas.runs, predict(classifier, field, areas.features), strict=True)
            found |= {(field, *area) for area, chance in chances if chance >= 0.5}
    return found


def _matched(layouts, classifier, *, site=False) -> set:
    pages = [layout.page for layout in layouts]
    records = pagesight.extract(pages, SCHEMA, classifier=classifier, metadata=False, site=site)
    return _areas_of_values(layouts, [[each for each in records if each.source == page.source] for page in pages])


def _areas_of_values(layouts, records) -> set:
    """Right and extracted values are placed alike, so that it does not matter which printing of one was read."""
    pages = [
        Labelled(Document(layout, SCHEMA, set()), _settled(rows)) for layout, rows in zip(layouts, records, strict=True)
    ]
    place_values(pages)
    return {(field, *area) for page in pages for field in page.places for area in held_runs(page, field)}


def _figures(tally: Counter, fields: list[str]) -> tuple[float, float, float]:
    right, found, expected = (sum(tally[field, kind] for field in fields) for kind in ("right", "found", "expected"))
    return right / max(found, 1), right / max(expected, 1), 2 * right / max(found + expected, 1)
