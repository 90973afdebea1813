"""One page of a PDF as boxes."""

from operator import itemgetter

import pypdfium2

from pagesight.model import Box, Rect, Sheet, Style
from pagesight.rendering.pdf.glyphs import read_glyphs
from pagesight.rendering.pdf.native import Bounds, Matrix, address
from pagesight.rendering.pdf.objects import Objects
from pagesight.rendering.pdf.runs import read_runs

PIXELS_PER_POINT = 96 / 72
_PLAIN = Style()


def read_sheet(page: pypdfium2.PdfPage, sheet: Sheet, parent: int) -> list[Box]:
    to_sheet = _to_sheet(page)
    objects = Objects(address(page.raw), to_sheet, (0, 0, sheet.width, sheet.height))
    text_page = page.get_textpage()
    glyphs = read_glyphs(address(text_page.raw), text_page.count_chars(), objects.texts, to_sheet)
    boxes = [
        (g.order, Box(g.kind, parent, _rect(g.bounds, sheet), _PLAIN, background=g.color)) for g in objects.graphics
    ]
    for run in read_runs(glyphs):
        pen = run.pen
        style = Style(pen.font.family, pen.size, pen.font.bold, pen.font.italic, color=pen.color)
        edges = () if pen.angle else tuple(round(edge, 2) for edge in run.edges)
        boxes.append(
            (run.order, Box("text", parent, _rect(run.bounds(), sheet), style, True, run.text, edges, pen.angle))
        )
    return [box for _, box in sorted(boxes, key=itemgetter(0))]


def _to_sheet(page: pypdfium2.PdfPage) -> Matrix:
    """From the page's own space to CSS pixels from the top left of what a viewer shows."""
    left, bottom, right, top = page.get_bbox()
    upright = {
        0: Matrix(1, 0, 0, -1, -left, top),
        90: Matrix(0, 1, 1, 0, -bottom, -left),
        180: Matrix(-1, 0, 0, 1, right, -bottom),
        270: Matrix(0, -1, -1, 0, top, right),
    }[page.get_rotation()]
    return upright.then(Matrix(PIXELS_PER_POINT, 0, 0, PIXELS_PER_POINT, 0, 0))


def _rect(bounds: Bounds, sheet: Sheet) -> Rect:
    left, top, right, bottom = bounds
    return Rect(round(left, 2), round(top + sheet.top, 2), round(right - left, 2), round(bottom - top, 2))
