"""An entry as text in its place, where the file gives it no appearance that can be read."""

import textwrap

from pagesight.model import Box, Rect, Style
from pagesight.rendering.pdf.entries import TICKED, UNTICKED, Entry
from pagesight.rendering.pdf.native import Matrix

_USUAL_SIZE, _LEAST_SIZE, _PADDING = 14.67, 4.0, 2.67  # pixels
_ASCENT, _LINE, _LETTER = 0.9, 1.12, 0.5  # ems


def typeset(entry: Entry, area: Rect, scale: float, parent: int) -> list[Box]:
    """Upright, and small enough to fit. `scale` is the number of pixels in one of the page's units."""
    size = min(entry.size * scale if entry.size > 0 else _USUAL_SIZE, area.height / _LINE)
    if entry.text in (TICKED, UNTICKED):
        size = min(size, area.width)
        return [_box(entry.text, area.x + (area.width - size) / 2, _middle(area, size), size, size, parent)]
    padding = min(_PADDING, area.width / 10)
    room = area.width - 2 * padding
    if entry.wraps:
        while len(lines := _wrapped(entry.text, room, size)) * _LINE * size > area.height and size > _LEAST_SIZE:
            size *= 0.9
        top = area.y + max(0, min(padding, (area.height - len(lines) * _LINE * size) / 2))
    else:
        lines, top = [" ".join(entry.text.split())], _middle(area, size)
    return [
        _box(line, area.x + padding, top + row * _LINE * size, min(room, len(line) * _LETTER * size), size, parent)
        for row, line in enumerate(lines)
        if line
    ]


def drawing_of(boxes: list[Box], to_page: Matrix) -> str:
    """A content stream that shows them. For a font that is not there, PDFium takes Helvetica."""
    shown = (
        f"BT /Missing {box.style.font_size:f} Tf 1 0 0 -1 {box.rect.x:f} {box.rect.y + _ASCENT * box.style.font_size:f}"
        f" Tm <{box.text.encode('cp1252', 'replace').hex()}> Tj ET"
        for box in boxes
    )
    return " ".join([*(f"{value:f}" for value in to_page), "cm", *shown])


def _wrapped(text: str, room: float, size: float) -> list[str]:
    letters = max(1, int(room / (_LETTER * size)))
    return [
        line
        for paragraph in text.strip().splitlines()
        for line in textwrap.wrap(paragraph, letters, break_long_words=False, break_on_hyphens=False) or [""]
    ]


def _middle(area: Rect, size: float) -> float:
    return area.y + (area.height - _LINE * size) / 2


def _box(text: str, x: float, y: float, width: float, size: float, parent: int) -> Box:
    rect = Rect(*(round(value, 2) for value in (x, y, width, _LINE * size)))
    return Box("text", parent, rect, Style("Helvetica", round(size, 2)), text=text)
