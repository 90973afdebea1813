"""Whether `_confidence` ranks right records above wrong ones: the area under the ROC curve, where 0.5 is chance."""

import random
from bisect import bisect_left, bisect_right
from statistics import median

from corpus import LIST_FAMILIES, documents
from msgspec.structs import replace

import pagesight
from pagesight.model import Style

ENOUGH_WRONG = 30
Scored = list[tuple[float, bool]]


def run() -> None:
    labelled: Scored = []
    damaged: Scored = []
    for document in documents(*LIST_FAMILIES):
        page = document.render()
        for scored, variant in (labelled, page), (damaged, _damaged(page)):
            verdicts = document.judge(pagesight.extract(variant, document.family))
            scored += [(record.confidence, is_right) for record, is_right in verdicts]
    # A product's page holds no papers, rankings or timetables, so whatever is found there is wrong.
    invented = [
        (record.confidence, False)
        for document in documents("products")
        for schema in LIST_FAMILIES
        for record in pagesight.extract(document.render(), schema)
    ]
    _report("labelled pages", labelled)
    _report("labelled and product pages", labelled + invented)
    _report("damaged pages", damaged)
    _report("all", labelled + invented + damaged)


def _damaged(page: pagesight.Page) -> pagesight.Page:
    """All text in one style, and a twentieth of it out of place by up to a line. The right records are the same."""
    generator = random.Random(1)
    boxes = []
    for box in page.boxes:
        if box.kind == "text":
            shift = generator.uniform(-1, 1) * box.rect.height if generator.random() < 0.05 else 0
            box = replace(box, style=Style(font_size=box.style.font_size), rect=replace(box.rect, y=box.rect.y + shift))
        boxes.append(box)
    return replace(page, boxes=tuple(boxes))


def _report(title: str, scored: Scored) -> None:
    right = sorted(confidence for confidence, is_right in scored if is_right)
    wrong = sorted(confidence for confidence, is_right in scored if not is_right)
    line = f"{title}: {len(right):,} right, {len(wrong):,} wrong"
    if right and wrong:
        # The chance that a right record outranks a wrong one, with ties as half.
        wins = sum(bisect_left(wrong, confidence) + bisect_right(wrong, confidence) for confidence in right) / 2
        line += f"; AUC {wins / len(right) / len(wrong):.3f}; medians {median(right):.2f} and {median(wrong):.2f}"
    print(line + (" (too few wrong records to judge by)" if len(wrong) < ENOUGH_WRONG else ""))
