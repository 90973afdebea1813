"""A page as flat paint, for drawing it where there is no screenshot."""

from collections.abc import Iterator
from typing import NamedTuple

from pagesight.model import Border, Box, Page, Rect

_PLACEHOLDER = "#dfe3e8"
_SHEET_EDGE = "#c5cbd3"


class Fill(NamedTuple):
    rect: Rect
    color: str


def page_size(page: Page) -> tuple[float, float]:
    width = max((sheet.width for sheet in page.sheets), default=0)
    height = max((sheet.top + sheet.height for sheet in page.sheets), default=0)
    return max(1, width), max(1, height)


def fills(page: Page) -> Iterator[Fill]:
    """Backgrounds, borders, shapes and grey stand-ins for images and gradients, from the back to the front."""
    for box in page.boxes:
        if not box.visible:
            continue
        if box.background:
            yield Fill(box.rect, box.background)
        elif box.kind in ("image", "shape"):
            yield Fill(box.rect, _PLACEHOLDER)
        for border in box.borders:
            yield Fill(_border_rect(box.rect, border), border.color)
    for sheet in page.sheets[1:]:
        yield Fill(Rect(0, sheet.top, sheet.width, 1), _SHEET_EDGE)


def texts(page: Page) -> Iterator[Box]:
    return (box for box in page.boxes if box.kind == "text" and box.visible and box.text.strip())


def generic_family(font_family: str) -> str:
    """Fonts are not saved with a page, so its text is drawn in the nearest of the three generic families."""
    name = font_family.lower()
    if "mono" in name or "courier" in name:
        return "monospace"
    is_serif = "sans" not in name and any(word in name for word in ("serif", "times", "georgia"))
    return "serif" if is_serif else "sans-serif"


def _border_rect(rect: Rect, border: Border) -> Rect:
    if border.side in ("top", "bottom"):
        return Rect(rect.x, rect.y if border.side == "top" else rect.bottom - border.width, rect.width, border.width)
    return Rect(rect.x if border.side == "left" else rect.right - border.width, rect.y, border.width, rect.height)
