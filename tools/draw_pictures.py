"""Draws the matcher's pictures in docs/images from examples/proceedings.html. Run it at the root of the clone."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path

from PIL import Image, ImageDraw

import pagesight
from pagesight.extraction.engine import read_page
from pagesight.extraction.matching.assignment import assign, score_alone
from pagesight.extraction.matching.features.groups import glance_at
from pagesight.extraction.matching.model import shipped_model
from pagesight.extraction.matching.offers import make_offer
from pagesight.extraction.matching.question import Question
from pagesight.model import Page, Rect
from pagesight.schema import builtin_schemas

SOURCE, FOLDER = "examples/proceedings.html", Path("docs/images")
BLUE, ORANGE = (37, 99, 235), (217, 119, 6)
MARGIN = 24


def draw(page: Page, marks: Iterable[tuple[Rect, float]], colour: tuple[int, int, int], name: str) -> None:
    """Each mark is tinted by its strength, from 0 to 1."""
    picture = Image.open(io.BytesIO(page.screenshot or b"")).convert("RGB")
    pen = ImageDraw.Draw(picture, "RGBA")
    for rect, strength in marks:
        corners = (rect.x - 2, rect.y - 1, rect.right + 2, rect.bottom + 1)
        pen.rectangle(corners, fill=(*colour, round(130 * strength)), outline=colour)
    bottom = max(box.rect.bottom for box in page.boxes if box.text.strip()) + MARGIN
    picture.crop((0, 0, picture.width, round(bottom))).quantize(128).save(FOLDER / name, optimize=True)


def options_of(question: Question, field: str) -> Iterator[tuple[Rect, float]]:
    """In the group that is likeliest at a glance, each with its probability."""
    model, at = shipped_model(), [seeker.name for seeker in question.seekers].index(field)
    group = question.structure.groups[int(model["glance"](glance_at(question)).argmax())]
    offer = make_offer(question, group, range(len(group.entries)))
    values = assign(model, offer, score_alone(model, offer))[at]
    for (spot, reading), chance in zip(offer.options[at].sources, values.chances, strict=True):
        for block, start, end in offer.passages[spot.entry].stretches(reading.low, reading.high):
            yield from ((rect, float(chance)) for _, rect in block.printed(start, end))


def main() -> None:
    page = pagesight.render(SOURCE, screenshot=True)
    document, _ = read_page(page, builtin_schemas()["papers"])
    blocks = [(Rect(b.left, b.top, b.right - b.left, b.bottom - b.top), 0.15) for b in document.blocks]
    draw(page, blocks, BLUE, "matcher-blocks.png")

    draw(page, options_of(Question(document), "authors"), ORANGE, "matcher-candidates.png")

    pagesight.explain(page, "papers").save(FOLDER / "explain.png")


if __name__ == "__main__":
    main()
