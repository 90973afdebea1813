"""One page of a PDF as boxes."""

import math
from functools import lru_cache
from operator import itemgetter

import pypdfium2

from pagesight.model import Box, Rect, Sheet, Style
from pagesight.rendering.pdf.accents import compose
from pagesight.rendering.pdf.bidi import logical_runs
from pagesight.rendering.pdf.glyphs import read_glyphs
from pagesight.rendering.pdf.native import Bounds, Matrix, address
from pagesight.rendering.pdf.objects import Graphic, Objects, Pen
from pagesight.rendering.pdf.runs import Run, without_overprints
from pagesight.rendering.pdf.surroundings import Backdrop, Links

_MIN_TEXT_SIZE = 1  # pixels; a reader can zoom into a PDF
_PLAIN = Style()


def read_sheet(page: pypdfium2.PdfPage, sheet: Sheet, scale: float, parent: int) -> list[Box]:
    """The boxes in the order in which they are painted. `scale` is the number of pixels in one of the page's units."""
    to_sheet = to_sheet_of(page, scale)
    objects = Objects(address(page.raw), to_sheet, (0, 0, sheet.width, sheet.height))
    text_page = page.get_textpage()  # closed with its page
    glyphs = read_glyphs(address(text_page.raw), text_page.count_chars(), objects.texts, to_sheet)
    runs = [run for run in logical_runs(compose(glyphs)) if math.isfinite(run.baseline + sum(run.edges))]
    backdrop, links = Backdrop(objects.graphics), Links(page, to_sheet, sheet.height)
    boxes = [(graphic.order, _graphic_box(graphic, links, sheet, parent)) for graphic in objects.graphics]
    for run in without_overprints(runs):
        boxes += [(run.order, _text_box(part, backdrop, links, sheet, parent)) for part in links.split(run)]
    return [box for _, box in sorted(boxes, key=itemgetter(0))]


def _graphic_box(graphic: Graphic, links: Links, sheet: Sheet, parent: int) -> Box:
    left, top, right, bottom = graphic.bounds
    link = links.at((left + right) / 2, (top + bottom) / 2) if graphic.kind == "image" else None
    return Box(graphic.kind, parent, _rect(graphic.bounds, sheet), _PLAIN, background=graphic.color, link=link)


def _text_box(run: Run, backdrop: Backdrop, links: Links, sheet: Sheet, parent: int) -> Box:
    pen, clip = run.pen, run.clip
    left, top, right, bottom = bounds = run.bounds()
    x, y = (left + right) / 2, (top + bottom) / 2
    # A line that straddles a page break is drawn on both pages, and belongs to the one that shows its middle.
    unclipped = clip[1] <= y < clip[3] and left < clip[2] - 1 and right > clip[0] + 1 and clip[2] - clip[0] > 1.5
    # Unpainted text at an image is what OCR has read in it.
    visible = unclipped and pen.size >= _MIN_TEXT_SIZE and (pen.inked or backdrop.has_image_at(x, y))
    style = _style(pen, backdrop.color_behind(run.order, x, y), *backdrop.decoration(run))
    edges = tuple([round(edge * 100) / 100 for edge in run.edges]) if run.in_visual_order and not pen.angle else ()
    return Box("text", parent, _rect(bounds, sheet), style, visible, run.text, edges, pen.angle, link=links.at(x, y))


@lru_cache(maxsize=1024)
def _style(pen: Pen, background: str, underline: bool, line_through: bool) -> Style:
    return Style(
        pen.font.family, pen.size, pen.font.bold, pen.font.italic, underline, line_through, pen.color, background
    )


def to_sheet_of(page: pypdfium2.PdfPage, scale: float) -> Matrix:
    """From the page's own space to CSS pixels from the top left of what a viewer shows."""
    left, bottom, right, top = page.get_bbox()
    upright = {
        0: Matrix(1, 0, 0, -1, -left, top),
        90: Matrix(0, 1, 1, 0, -bottom, -left),
        180: Matrix(-1, 0, 0, 1, right, -bottom),
        270: Matrix(0, -1, -1, 0, top, right),
    }[page.get_rotation()]
    return upright.then(Matrix(scale, 0, 0, scale, 0, 0))


def _rect(bounds: Bounds, sheet: Sheet) -> Rect:
    """Rounded to hundredths, in the quicker of Python's two ways."""
    left, top, right, bottom = bounds
    return Rect(
        round(left * 100) / 100,
        round((top + sheet.top) * 100) / 100,
        round((right - left) * 100) / 100,
        round((bottom - top) * 100) / 100,
    )
