"""A page's objects in the order in which they are painted, in CSS pixels from the top left of the sheet."""

import math
from ctypes import c_float, c_int, c_uint
from typing import Literal, NamedTuple

import pypdfium2.raw as raw

from pagesight.rendering.colors import TRANSPARENT, hex_color
from pagesight.rendering.pdf import native
from pagesight.rendering.pdf.fonts import Font, read_font
from pagesight.rendering.pdf.native import Bounds, Matrix, Out, overlap
from pagesight.rendering.pdf.paths import filled_parts, outlines, stroked_parts

_SLICE = 2  # pixels; narrower shapes are specks, or the strips in which a gradient is painted
_SLANT = 0.1  # of a matrix that leans upright letters into italics
_STROKED_MODES = (raw.FPDF_TEXTRENDERMODE_STROKE, raw.FPDF_TEXTRENDERMODE_STROKE_CLIP)
_FAKE_BOLD_MODES = (raw.FPDF_TEXTRENDERMODE_FILL_STROKE, raw.FPDF_TEXTRENDERMODE_FILL_STROKE_CLIP)


class Pen(NamedTuple):
    """All that the characters of a text box have in common."""

    font: Font
    size: float
    color: str
    angle: int  # anticlockwise, in degrees
    inked: bool  # false for the render mode that paints nothing

    def emboldened(self) -> "Pen":
        return self._replace(font=self.font._replace(bold=True))


class Text(NamedTuple):
    order: int
    pen: Pen
    clip: Bounds
    font_handle: int
    em: float  # the width of an em, which differs from the size in condensed text
    origin: tuple[float, float]


class Graphic(NamedTuple):
    order: int
    kind: Literal["shape", "image"]
    bounds: Bounds
    color: str | None


class Objects:
    def __init__(self, page: int, to_sheet: Matrix, sheet: Bounds) -> None:
        self.texts: dict[int, Text] = {}  # by handle
        self.graphics: list[Graphic] = []
        self._order = 0
        self._floats, self._ints, self._channels = Out(c_float, 6), Out(c_int, 2), Out(c_uint, 4)
        self._fonts: dict[int, Font] = {}
        self._pens: dict[tuple[object, ...], tuple[Pen, float]] = {}
        self._colors: dict[bytes, str] = {}
        self._clips: dict[tuple[int, Matrix], Bounds] = {}
        self._walk(
            [native.page_object(page, index) for index in range(native.page_object_count(page))], to_sheet, sheet
        )

    def _walk(self, handles: list[int], outer: Matrix, outer_clip: Bounds) -> None:
        for handle in handles:
            self._order += 1
            kind = native.object_type(handle)
            if kind == raw.FPDF_PAGEOBJ_PATH and self._is_negligible(handle, outer, outer_clip):
                continue
            if not native.object_matrix(handle, self._floats.at[0]):
                continue
            own = self._floats.values[:]
            if not math.isfinite(sum(own)):
                continue
            clip = self._clip(handle, outer, outer_clip)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                self._add_text(handle, own, outer, clip)
            elif kind == raw.FPDF_PAGEOBJ_PATH:
                self._add_path(handle, Matrix(*own).then(outer), clip)
            elif kind == raw.FPDF_PAGEOBJ_IMAGE:
                self._add_graphic("image", Matrix(*own).then(outer).bounds(0, 0, 1, 1), None, clip)
            elif kind == raw.FPDF_PAGEOBJ_FORM:
                inner = [native.form_object(handle, index) for index in range(native.form_object_count(handle))]
                self._walk(inner, Matrix(*own).then(outer), clip)

    def _is_negligible(self, handle: int, outer: Matrix, clip: Bounds) -> bool:
        """Pictograms can consist of thousands of specks, whose outlines are not worth reading."""
        native.object_bounds(handle, *self._floats.at[:4])
        left, top, right, bottom = overlap(outer.bounds(*self._floats.values[:4]), clip)
        return left > right or top > bottom or (right - left < _SLICE and bottom - top < _SLICE)

    def _clip(self, handle: int, outer: Matrix, bounds: Bounds) -> Bounds:
        clip = native.object_clip(handle)
        for path in range(native.clip_path_count(clip)):
            # Objects under one clip share its points, so the address of the first one identifies it.
            key = (native.clip_segment(clip, path, 0), outer)
            if key not in self._clips:
                segments = [native.clip_segment(clip, path, n) for n in range(native.clip_segment_count(clip, path))]
                points = [point for outline in outlines(segments, outer, self._floats) for point in outline.points]
                xs, ys = zip(*points or [(0.0, 0.0)], strict=True)
                self._clips[key] = min(xs), min(ys), max(xs), max(ys)
            bounds = overlap(bounds, self._clips[key])
        return bounds

    def _color(self, handle: int, *, stroke: bool) -> str:
        if not (native.object_stroke if stroke else native.object_fill)(handle, *self._channels.at):
            return "#000000"
        key = bytes(self._channels.values)
        if key not in self._colors:
            self._colors[key] = hex_color(*self._channels.values) if self._channels.values[3] else TRANSPARENT
        return self._colors[key]

    def _add_text(self, handle: int, own: list[float], outer: Matrix, clip: Bounds) -> None:
        font, mode = native.text_font(handle), native.text_render_mode(handle)
        native.text_font_size(handle, self._floats.at[0])
        size = self._floats.values[0]
        if not math.isfinite(size):
            return
        color = self._color(handle, stroke=mode in _STROKED_MODES)
        key = (font, mode, size, color, outer, *own[:4])
        if key not in self._pens:
            self._pens[key] = self._pen(font, mode, size, color, Matrix(*own).then(outer))
        pen, em = self._pens[key]
        self.texts[handle] = Text(self._order, pen, clip, font, em, outer.point(own[4], own[5]))

    def _pen(self, handle: int, mode: int, size: float, color: str, matrix: Matrix) -> tuple[Pen, float]:
        if handle not in self._fonts:
            self._fonts[handle] = read_font(handle)
        font = self._fonts[handle]
        a, b, c, d = (value * size for value in matrix[:4])
        em, area = math.hypot(a, b), abs(a * d - b * c)
        font = font._replace(
            bold=font.bold or mode in _FAKE_BOLD_MODES, italic=font.italic or abs(a * c + b * d) > _SLANT * area
        )
        angle = round(math.degrees(math.atan2(-b, a))) % 360
        inked = mode != raw.FPDF_TEXTRENDERMODE_INVISIBLE and color != TRANSPARENT
        return Pen(font, round(area / em, 2) if em else 0.0, color, angle, inked), em

    def _add_path(self, handle: int, matrix: Matrix, clip: Bounds) -> None:
        native.path_draw_mode(handle, *self._ints.at)
        fill, stroke = self._ints.values
        segments = [native.path_segment(handle, index) for index in range(native.path_segment_count(handle))]
        figures = outlines(segments, matrix, self._floats)
        if fill:
            color = self._color(handle, stroke=False)
            for bounds in filled_parts(figures):
                self._add_graphic("shape", bounds, color, clip)
        if stroke:
            native.object_stroke_width(handle, self._floats.at[0])
            width = self._floats.values[0] * math.sqrt(abs(matrix.a * matrix.d - matrix.b * matrix.c))
            color = self._color(handle, stroke=True)
            for bounds in stroked_parts(figures, width):
                self._add_graphic("shape", bounds, color, clip)

    def _add_graphic(self, kind: Literal["shape", "image"], bounds: Bounds, color: str | None, clip: Bounds) -> None:
        left, top, right, bottom = bounds = overlap(bounds, clip)
        if not (left < right and top < bottom) or max(right - left, bottom - top) < _SLICE or color == TRANSPARENT:
            return
        last = self.graphics[-1] if self.graphics else None
        if last and last.kind == kind and _is_next_slice(last.bounds, bounds):
            joined = (min(left, last.bounds[0]), top, max(right, last.bounds[2]), bottom)
            self.graphics[-1] = last._replace(bounds=joined)
        else:
            self.graphics.append(Graphic(self._order, kind, bounds, color))


def _is_next_slice(last: Bounds, strip: Bounds) -> bool:
    left, top, right, bottom = strip
    touches = abs(left - last[2]) < right - left or abs(right - last[0]) < right - left
    return right - left < _SLICE and top == last[1] and bottom == last[3] and touches
