"""Analysis (Page to records) against the time that a warm Chromium takes to load the same page."""

import random
from functools import partial
from statistics import median

from corpus import LIST_FAMILIES, Document, documents
from loading import SAMPLE_PAGE, load_seconds
from measuring import seconds, verdict

import pagesight

SAMPLE_SIZE = 40
MOST_RATIO = 0.5


def run() -> None:
    for schema in LIST_FAMILIES:
        pagesight.extract(SAMPLE_PAGE, schema)  # loads the word lists
    for families in ("lists",), ("papers", "rankings"):
        pages = [document for document in documents(*families) if not document.is_pdf]
        times = _measure(random.Random(1).sample(pages, SAMPLE_SIZE))
        analysis, load = map(median, zip(*times, strict=True))
        print(
            f"{' and '.join(families)}, {len(times)} pages: median analysis {analysis * 1000:.0f} ms, "
            f"median load {load * 1000:.0f} ms, ratio {analysis / load:.2f} "
            f"{verdict(f'at most {MOST_RATIO}', analysis <= MOST_RATIO * load)}"
        )


def _measure(sample: list[Document]) -> list[tuple[float, float]]:
    """Each page is analysed and loaded once, back to back, as a repeat would be served from caches."""
    pages, times = [document.render() for document in sample], []
    for document, page, load in zip(sample, pages, load_seconds([each.path for each in sample]), strict=True):
        asked = {"fields": document.fields} if document.fields else {"schema": document.family}
        times.append((seconds(partial(pagesight.extract, **asked), page), load))
    return times
