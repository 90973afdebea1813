"""The printed blanks of a form, which are no part of what is entered on them."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from pagesight.model import Box, Rect
from pagesight.rendering.pdf.glyphs import PICTURE

_BLANK = re.compile(f"[_.…]{{3,}}|[☐□❏❐❑❒○◯{PICTURE}]")


def without_blanks(content: list[Box], entered: list[Box]) -> list[Box]:
    """Less the underscores under a value, and the empty box under a tick, which would be read as no."""
    places = [box.rect for box in entered if box.text and box.visible]
    return [part for box in content for part in _uncovered(box, places)] if places else content


def _uncovered(box: Box, places: list[Rect]) -> Iterator[Box]:
    start, middle = 0, box.rect.y + box.rect.height / 2
    for blank in _BLANK.finditer(box.text if box.edges else ""):
        left, right = box.edges[blank.start()], box.edges[blank.end()]
        if any(
            place.x < right - 1 and place.right > left + 1 and place.y <= middle <= place.bottom + place.height / 4
            for place in places
        ):
            yield from _part(box, start, blank.start())
            start = blank.end()
    yield from _part(box, start, len(box.text)) if start else [box]


def _part(box: Box, start: int, end: int) -> Iterator[Box]:
    if box.text[start:end].strip():
        edges = box.edges[start : end + 1]
        rect = replace(box.rect, x=edges[0], width=round(edges[-1] - edges[0], 2))
        yield replace(box, text=box.text[start:end], edges=edges, rect=rect)
