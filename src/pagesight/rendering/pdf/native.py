"""The PDFium functions that are called for every character or object.

They are bound anew with plain addresses as handles, which are cheaper to pass than typed pointers and can be
dictionary keys.
"""

import ctypes
import threading
from collections.abc import Callable
from ctypes import c_int, c_uint, c_void_p
from typing import Any, NamedTuple

import pypdfium2.raw as raw

LOCK = threading.RLock()  # PDFium must not be entered by two threads at once, even for different documents

Bounds = tuple[float, float, float, float]  # left, top, right and bottom


def address(pointer: Any) -> int:
    return ctypes.cast(pointer, c_void_p).value or 0


def text_of(getter: Any, *arguments: object) -> str:
    """Call one of the functions that first give a length, and then fill a buffer with UTF-16."""
    length = getter(*arguments, None, 0)
    buffer = (ctypes.c_ushort * (length // 2))()
    getter(*arguments, buffer, length)
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")


def _bind(name: str, result: Any) -> Callable[..., Any]:
    function = getattr(raw, name)
    arguments = (c_void_p if issubclass(kind, ctypes._Pointer) else kind for kind in function.argtypes)
    return ctypes.PYFUNCTYPE(result, *arguments)(address(function))


char_object = _bind("FPDFText_GetTextObject", c_void_p)
char_code = _bind("FPDFText_GetUnicode", c_uint)
char_origin = _bind("FPDFText_GetCharOrigin", c_int)
char_loose_box = _bind("FPDFText_GetLooseCharBox", c_int)
char_is_generated = _bind("FPDFText_IsGenerated", c_int)
char_is_hyphen = _bind("FPDFText_IsHyphen", c_int)
char_is_unmapped = _bind("FPDFText_HasUnicodeMapError", c_int)

page_object_count = _bind("FPDFPage_CountObjects", c_int)
page_object = _bind("FPDFPage_GetObject", c_void_p)
form_object_count = _bind("FPDFFormObj_CountObjects", c_int)
form_object = _bind("FPDFFormObj_GetObject", c_void_p)
object_type = _bind("FPDFPageObj_GetType", c_int)
object_matrix = _bind("FPDFPageObj_GetMatrix", c_int)
object_bounds = _bind("FPDFPageObj_GetBounds", c_int)
object_fill = _bind("FPDFPageObj_GetFillColor", c_int)
object_stroke = _bind("FPDFPageObj_GetStrokeColor", c_int)
object_stroke_width = _bind("FPDFPageObj_GetStrokeWidth", c_int)
object_clip = _bind("FPDFPageObj_GetClipPath", c_void_p)

clip_path_count = _bind("FPDFClipPath_CountPaths", c_int)
clip_segment_count = _bind("FPDFClipPath_CountPathSegments", c_int)
clip_segment = _bind("FPDFClipPath_GetPathSegment", c_void_p)
path_draw_mode = _bind("FPDFPath_GetDrawMode", c_int)
path_segment_count = _bind("FPDFPath_CountSegments", c_int)
path_segment = _bind("FPDFPath_GetPathSegment", c_void_p)
segment_point = _bind("FPDFPathSegment_GetPoint", c_int)
segment_type = _bind("FPDFPathSegment_GetType", c_int)

text_font = _bind("FPDFTextObj_GetFont", c_void_p)
text_font_size = _bind("FPDFTextObj_GetFontSize", c_int)
text_render_mode = _bind("FPDFTextObj_GetTextRenderMode", c_int)
font_name = _bind("FPDFFont_GetBaseFontName", ctypes.c_size_t)
font_flags = _bind("FPDFFont_GetFlags", c_int)
font_glyph_width = _bind("FPDFFont_GetGlyphWidth", c_int)


class Out:
    """Numbers for PDFium to write to: `values[n]` lies at the address `at[n]`."""

    def __init__(self, kind: Any, count: int) -> None:
        self.values: Any = (kind * count)()
        self.at = [ctypes.addressof(self.values) + index * ctypes.sizeof(kind) for index in range(count)]


class Matrix(NamedTuple):
    """An affine map, in the order of ISO 32000-1, section 8.3.3."""

    a: float
    b: float
    c: float
    d: float
    e: float
    f: float

    def then(self, outer: "Matrix") -> "Matrix":
        a, b, c, d, e, f = self
        oa, ob, oc, od, oe, of = outer
        return Matrix(
            a * oa + b * oc,
            a * ob + b * od,
            c * oa + d * oc,
            c * ob + d * od,
            e * oa + f * oc + oe,
            e * ob + f * od + of,
        )

    def inverse(self) -> "Matrix":
        a, b, c, d, e, f = self
        area = a * d - b * c
        return Matrix(*(value / area for value in (d, -b, -c, a, c * f - d * e, b * e - a * f)))

    def point(self, x: float, y: float) -> tuple[float, float]:
        a, b, c, d, e, f = self
        return a * x + c * y + e, b * x + d * y + f

    def bounds(self, x0: float, y0: float, x1: float, y1: float) -> Bounds:
        a, b, c, d, e, f = self
        ax0, ax1, cy0, cy1, bx0, bx1, dy0, dy1 = a * x0, a * x1, c * y0, c * y1, b * x0, b * x1, d * y0, d * y1
        return (
            min(ax0, ax1) + min(cy0, cy1) + e,
            min(bx0, bx1) + min(dy0, dy1) + f,
            max(ax0, ax1) + max(cy0, cy1) + e,
            max(bx0, bx1) + max(dy0, dy1) + f,
        )


def overlap(one: Bounds, other: Bounds) -> Bounds:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])
