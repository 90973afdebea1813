"""Choosing some of a PDF's pages."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from pagesight.errors import SourceError, UsageError
from pagesight.model import Box, Page, Sheet
from pagesight.rendering import picture

_RANGE = re.compile(r"\s*(\d{1,6})\s*(?:[-–]\s*(\d{1,6})\s*)?")


def parse_pages(spec: str) -> tuple[int, ...]:
    """Read `1-3,7` as page numbers, in ascending order and each once."""
    numbers: set[int] = set()
    for part in spec.split(","):
        match = _RANGE.fullmatch(part)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
        if not 1 <= first <= last:
            raise UsageError(f"cannot read the pages {spec!r}; give numbers from 1 and rising ranges, as in 1-3,7")
        numbers.update(range(first, last + 1))
    return tuple(sorted(numbers))


def choose(wanted: Sequence[int] | None, present: Sequence[int]) -> list[int]:
    """The numbers of the pages to read, in the document's order."""
    if wanted is None:
        return list(present)
    if missing := set(wanted).difference(present):
        without_gaps = present[-1] - present[0] == len(present) - 1 > 0
        choice = f"{present[0]}-{present[-1]}" if without_gaps else ",".join(map(str, present))
        raise SourceError(f"the document has no page {min(missing)}; choose from {choice}")
    return sorted(set(wanted))


def select_sheets(page: Page, wanted: Sequence[int] | None) -> Page:
    """A saved PDF cut down to some of its sheets, which are stacked anew. A web page is left whole."""
    if wanted is None or not page.boxes or page.boxes[0].tag:
        return page
    numbers = set(choose(wanted, [sheet.number for sheet in page.sheets]))
    kept = [sheet for sheet in page.sheets if sheet.number in numbers]
    # Under a PDF's root is one element for each sheet, followed by all that is on that sheet.
    starts = [index for index, box in enumerate(page.boxes) if box.parent == 0]
    spans = dict(zip(page.sheets, zip(starts, [*starts[1:], len(page.boxes)], strict=True), strict=False))
    sheets: list[Sheet] = []
    boxes: list[Box] = [page.boxes[0]]
    top = 0.0
    for sheet in kept:
        start, end = spans[sheet]
        offset = len(boxes) - start
        for box in page.boxes[start:end]:
            rect = replace(box.rect, y=round(box.rect.y - sheet.top + top, 2))
            boxes.append(replace(box, parent=box.parent + offset if box.parent else 0, rect=rect))
        sheets.append(replace(sheet, top=top))
        top = round(top + sheet.height, 2)
    boxes[0] = replace(boxes[0], rect=replace(boxes[0].rect, width=max(sheet.width for sheet in kept), height=top))
    return replace(
        page,
        sheets=tuple(sheets),
        boxes=tuple(boxes),
        screenshot=page.screenshot and picture.of_sheets(page.screenshot, page.sheets, kept),
        notices=tuple(n for n in page.notices if not n.evidence or any(e.page in numbers for e in n.evidence)),
    )
