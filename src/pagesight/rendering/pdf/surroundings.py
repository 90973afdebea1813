"""What lies at the place of a text: fills and images behind it, lines through it, and links over it."""

import ctypes
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

import pypdfium2
import pypdfium2.raw as raw

from pagesight.rendering.colors import WHITE, over
from pagesight.rendering.pdf.native import Bounds, Matrix
from pagesight.rendering.pdf.objects import Graphic
from pagesight.rendering.pdf.runs import Run

_BAND = 8  # pixels; things are filed under each horizontal band of the sheet that they touch
_MAX_DECORATED = 200  # pixels; a larger font has lines too thick to be told from fills
_LINE = 3  # pixels; a thinner shape is a line, and no background


def _bands(top: float, bottom: float) -> range:
    return range(int(top // _BAND), int(bottom // _BAND) + 1)


class Backdrop:
    def __init__(self, graphics: list[Graphic]) -> None:
        self._areas: dict[float, list[Graphic]] = defaultdict(list)  # the topmost comes first
        self._lines: dict[float, list[Bounds]] = defaultdict(list)
        for graphic in reversed(graphics):
            left, top, right, bottom = graphic.bounds
            if right - left >= _LINE:
                for band in _bands(top, bottom):
                    if bottom - top >= _LINE:
                        self._areas[band].append(graphic)
                    else:
                        self._lines[band].append(graphic.bounds)

    def color_behind(self, order: int, x: float, y: float) -> str:
        for painted, _, (left, top, right, bottom), color in self._areas.get(y // _BAND, ()):
            if color and painted < order and left <= x <= right and top <= y <= bottom:
                return color if len(color) == len(WHITE) else over(color, self._opaque_behind(painted, x, y))
        return WHITE

    def has_image_at(self, x: float, y: float) -> bool:
        return any(area.kind == "image" and _holds(area.bounds, x, y) for area in self._areas.get(y // _BAND, ()))

    def decoration(self, run: Run) -> tuple[bool, bool]:
        """Whether a run is underlined and whether it is struck out. A table's rules are longer than its texts."""
        size, baseline, start = run.pen.size, run.baseline, run.edges[0]
        underline = line_through = False
        if not self._lines or run.pen.angle or size > _MAX_DECORATED:
            return False, False
        for band in _bands(baseline - size / 2, baseline + size / 4):
            for left, top, right, bottom in self._lines.get(band, ()):
                if abs(left - start) < size / 6 and abs(right - run.edges[-1]) < size / 3:
                    height = (baseline - (top + bottom) / 2) / size
                    underline |= -0.25 < height <= 0
                    line_through |= 0.15 < height < 0.5
        return underline, line_through

    def _opaque_behind(self, order: int, x: float, y: float) -> str:
        areas = (area for area in self._areas[y // _BAND] if area.order < order and _holds(area.bounds, x, y))
        return next((area.color for area in areas if area.color and len(area.color) == len(WHITE)), WHITE)


class Links:
    """The link annotations that lead out of the document."""

    def __init__(self, page: pypdfium2.PdfPage, to_sheet: Matrix, height: float) -> None:
        self._links: dict[float, list[tuple[Bounds, str]]] = defaultdict(list)
        position, link, rect = ctypes.c_int(), raw.FPDF_LINK(), raw.FS_RECTF()
        while raw.FPDFLink_Enumerate(page, position, ctypes.byref(link)):
            action = raw.FPDFLink_GetAction(link)
            length = raw.FPDFAction_GetURIPath(page.pdf, action, None, 0) if action else 0
            if length > 1 and raw.FPDFLink_GetAnnotRect(link, rect):
                address = ctypes.create_string_buffer(length)
                raw.FPDFAction_GetURIPath(page.pdf, action, address, length)
                bounds = to_sheet.bounds(rect.left, rect.bottom, rect.right, rect.top)
                for band in _bands(max(0, bounds[1]), min(height, bounds[3])) if math.isfinite(sum(bounds)) else ():
                    self._links[band].append((bounds, address.value.decode(errors="replace")))

    def at(self, x: float, y: float) -> str | None:
        for bounds, address in self._links.get(y // _BAND, ()):
            if _holds(bounds, x, y):
                return address
        return None

    def split(self, run: Run) -> Iterator[Run]:
        """The parts of a run that lie in different links, or in none."""
        y = run.baseline - run.pen.size / 3
        if y // _BAND not in self._links or run.pen.angle or not run.in_visual_order:
            yield run
            return
        links: list[str | None] = []
        for char, (left, right) in zip(run.text, pairwise(run.edges), strict=True):
            links.append(links[-1] if char == " " and links else self.at((left + right) / 2, y))
        start = 0
        for _, group in groupby(links):
            end = start + len(list(group))
            yield replace(run, text=run.text[start:end], edges=run.edges[start : end + 1])
            start = end


def _holds(bounds: Bounds, x: float, y: float) -> bool:
    return bounds[0] <= x <= bounds[2] and bounds[1] <= y <= bounds[3]
