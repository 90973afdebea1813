"""Draws the matcher's pictures in docs/images from examples/proceedings.html. Run it at the root of the clone."""

import io
from collections.abc import Iterable
from pathlib import Path

from PIL import Image, ImageDraw

import pagesight
from pagesight.extraction.candidates.pieces import Reading
from pagesight.extraction.engine import read_page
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


def main() -> None:
    page = pagesight.render(SOURCE, screenshot=True)
    document, _ = read_page(page, builtin_schemas()["papers"])
    blocks = [(Rect(b.left, b.top, b.right - b.left, b.bottom - b.top), 0.15) for b in document.blocks]
    draw(page, blocks, BLUE, "matcher-blocks.png")

    authors = next(seeker for seeker in document.seekers if seeker.name == "authors")
    candidates = [
        (rect, candidate.support)
        for block in document.blocks
        for candidate in document.candidates(authors, block, Reading.RUN)
        for _, rect in block.printed(candidate.start, candidate.end)
    ]
    draw(page, candidates, ORANGE, "matcher-candidates.png")

    pagesight.explain(page, "papers").save(FOLDER / "explain.png")


if __name__ == "__main__":
    main()
