"""The characters of a page, in the order of its content stream."""

import math
import unicodedata
from ctypes import c_double, c_float
from functools import cache
from operator import itemgetter

from pagesight.rendering.pdf import native
from pagesight.rendering.pdf.native import Matrix, Out
from pagesight.rendering.pdf.objects import Text

PICTURE = "\ufffc"  # stands for a glyph that is no letter

# The order of its object, its text, where it starts and ends along the baseline, where the baseline lies, its object.
# A plain tuple, as there is one for each character.
Glyph = tuple[int, str, float, float, float, Text]

_MAX_OVERHANG = 0.3  # ems by which a glyph's ink may stick out beyond its advance


def read_glyphs(text_page: int, count: int, texts: dict[int, Text], to_sheet: Matrix) -> list[Glyph]:
    origin, box = Out(c_double, 2), Out(c_float, 4)
    point, sides, (x_at, y_at), box_at = origin.values, box.values, origin.at, box.at[0]
    advances = _Advances()
    glyphs: list[Glyph] = []
    last_handle, text = None, None
    for index in range(count):
        handle = native.char_object(text_page, index)
        if handle is None:
            continue
        if handle != last_handle:
            last_handle, text = handle, texts.get(handle)
            if text:
                a, b, c, d, e, f = _to_baseline(to_sheet, text.pen.angle)
                far_x, far_y = 2 if a > 0 else 0, 1 if c > 0 else 3
        code = native.char_code(text_page, index)
        if text is None or (code in (32, 10, 13) and native.char_is_generated(text_page, index)):
            continue
        native.char_origin(text_page, index, x_at, y_at)
        native.char_loose_box(text_page, index, box_at)
        x, y = point[0], point[1]
        start, end = a * x + c * y + e, a * sides[far_x] + c * sides[far_y] + e
        # The loose box takes in the ink, which in an italic f reaches across the gap to the next word.
        advanced = start + advances[text.font_handle, code] * text.em
        if advanced > start and (text.pen.angle % 90 or 0 < end - advanced < _MAX_OVERHANG * text.em):
            end = advanced
        if code == 2 and native.char_is_hyphen(text_page, index):
            letters = "-"
        elif code != 32 and (text.pen.font.pictorial or native.char_is_unmapped(text_page, index)):
            letters = PICTURE
        else:
            letters = _letters(code)
        glyphs.append((text.order, letters, start, end, b * x + d * y + f, text))
    glyphs.sort(key=itemgetter(0))  # PDFium sorts the objects of each line from left to right
    return glyphs


@cache
def turn(angle: int) -> Matrix:
    """From the sheet to axes along and across a baseline at an angle."""
    cos, sin = round(math.cos(math.radians(angle)), 12), round(math.sin(math.radians(angle)), 12)
    return Matrix(cos, sin, -sin, cos, 0, 0)


def _to_baseline(to_sheet: Matrix, angle: int) -> Matrix:
    return to_sheet.then(turn(angle)) if angle else to_sheet


class _Advances(dict[tuple[int, int], float]):
    """The widths of characters in ems, by font and code."""

    def __missing__(self, key: tuple[int, int]) -> float:
        width = Out(c_float, 1)
        native.font_glyph_width(*key, 1.0, width.at[0])
        self[key] = float(width.values[0])
        return self[key]


@cache
def _letters(code: int) -> str:
    if code > 0x10FFFF:
        return PICTURE
    char = chr(code)
    if char.isspace():
        return " "
    if char == "\u00ad":  # a soft hyphen is only drawn where it shows
        return "-"
    if char in "\u200b\ufeff":
        return ""
    if "\ufb00" <= char <= "\ufdff" or "\ufe70" <= char <= "\ufefc":  # ligatures and Arabic presentation forms
        return unicodedata.normalize("NFKC", char)
    return PICTURE if char == "\ufffd" or unicodedata.category(char) in ("Cc", "Co", "Cn") else char
