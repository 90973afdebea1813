"""The characters of a page, in the order of its content stream."""

import math
import unicodedata
from ctypes import c_double, c_float
from functools import cache, lru_cache
from operator import itemgetter

from pagesight.rendering.pdf import native
from pagesight.rendering.pdf.native import Matrix, Out
from pagesight.rendering.pdf.objects import Text

PICTURE = "\ufffc"  # stands for a glyph that is no letter

# A plain tuple, as there is one for each character: the order of its object, its letters, where it starts and ends
# along the baseline, where the baseline lies, the width of a space character drawn before it (or 0), and its object.
Glyph = tuple[int, str, float, float, float, float, Text]

_SPACES = frozenset(code for code in range(0x3001) if unicodedata.category(chr(code)) == "Zs") | {9, 10, 13}
_HYPHEN_MARK = 2  # PDFium's code for a hyphen that ends a line
_MAX_OVERHANG = 0.3  # ems by which a glyph's ink may stick out beyond its advance
_INK_ONLY, _BEARINGS = 0.85, 0.1  # ems: a box lower than a line of the font, and what its width then lacks
_EXACT = 0.01  # ems within which a box is as wide as its advance
_DOUBLE_STRIKE = 0.1  # ems between the two prints that fake a bold face
_LOOK_BACK = 6  # the number of objects within which PDFium drops a second print


def read_glyphs(text_page: int, count: int, texts: dict[int, Text], to_sheet: Matrix) -> list[Glyph]:
    """All but the spaces. This is the innermost loop of reading a PDF, and is written for speed."""
    origin, box = Out(c_double, 2), Out(c_float, 4)
    point, sides, (x_at, y_at), box_at = origin.values, box.values, origin.at, box.at[0]
    advances = _Advances()
    glyphs: list[Glyph] = []
    seen = set()
    last_handle = text = last_origin = None
    space = -1
    for index in range(count):
        code = native.char_code(text_page, index)
        if code in _SPACES:
            space = index if space < 0 else space
            continue
        handle = native.char_object(text_page, index)
        if handle != last_handle:
            last_handle, text, last_origin = handle, texts.get(handle), None
            if text:
                seen.add(handle)
                order, pen, _, font, em, _ = text
                a, b, c, d, e, f = to_sheet.then(turn(pen.angle)) if pen.angle else to_sheet
                far_x, far_y = 2 if a > 0 else 0, 1 if c > 0 else 3
        if text is None:
            continue
        room = 0.0
        if space >= 0 and not native.char_is_generated(text_page, space):
            room = max(advances[font, 32], 0.1) * em
        space = -1
        if code == _HYPHEN_MARK and native.char_is_hyphen(text_page, index):
            letters = "-"
        else:
            letters = PICTURE if pen.font.pictorial or native.char_is_unmapped(text_page, index) else _letters(code)
        if not letters:
            continue
        native.char_origin(text_page, index, x_at, y_at)
        native.char_loose_box(text_page, index, box_at)
        x, y = point[0], point[1]
        start, end = a * x + c * y + e, a * sides[far_x] + c * sides[far_y] + e
        if (x, y) == last_origin:  # one glyph for several letters
            glyphs[-1] = _extended(glyphs[-1], " " + letters if room else letters, end)
            continue
        last_origin = x, y
        # The loose box takes in the ink, which in an italic f reaches across the gap to the next word.
        advanced = start + advances[font, code] * em
        is_low = not pen.angle and abs(d * (sides[1] - sides[3])) < _INK_ONLY * em
        if is_low and letters.isalpha() and abs(end - advanced) > _EXACT * em:
            # A glyph that stands for other text, as a small capital does, is measured without its side bearings.
            end += _BEARINGS * em
        elif advanced > start and (pen.angle % 90 or 0 < end - advanced < _MAX_OVERHANG * em):
            end = advanced
        glyphs.append((order, letters, start, end, b * x + d * y + f, room, text))
    glyphs.sort(key=itemgetter(0))  # PDFium sorts the objects of each line from left to right
    return _with_double_strikes(glyphs, texts, seen)


@cache
def turn(angle: int) -> Matrix:
    """From the sheet to axes along and across a baseline at an angle."""
    cos, sin = round(math.cos(math.radians(angle)), 12), round(math.sin(math.radians(angle)), 12)
    return Matrix(cos, sin, -sin, cos, 0, 0)


def _extended(glyph: Glyph, more: str, far_end: float) -> Glyph:
    order, letters, start, end, baseline, room, text = glyph
    return order, letters + more, start, max(end, far_end), baseline, room, text


def _with_double_strikes(glyphs: list[Glyph], texts: dict[int, Text], seen: set[int]) -> list[Glyph]:
    """PDFium drops the second print of a text, which leaves the first to be marked as bold."""
    handles = list(texts)
    bold = {}
    for position in (position for position, handle in enumerate(handles) if handle not in seen):
        second = texts[handles[position]]
        for first in map(texts.__getitem__, handles[max(0, position - _LOOK_BACK) : position]):
            if first.pen == second.pen and 0 < math.dist(first.origin, second.origin) < _DOUBLE_STRIKE * first.em:
                bold[first.order] = first._replace(pen=first.pen.emboldened())
    return [(*glyph[:6], bold.get(glyph[0], glyph[6])) for glyph in glyphs] if bold else glyphs


class _Advances(dict[tuple[int, int], float]):
    """The widths of characters in ems, by font and code."""

    def __missing__(self, key: tuple[int, int]) -> float:
        width = Out(c_float, 1)
        native.font_glyph_width(*key, 1.0, width.at[0])
        self[key] = float(width.values[0])
        return self[key]


@lru_cache(maxsize=8192)
def _letters(code: int) -> str:
    if code > 0x10FFFF:
        return PICTURE
    char = chr(code)
    if char == "\u00ad":  # a soft hyphen is only drawn where it shows
        return "-"
    if char in "\u200b\ufeff":
        return ""
    # Ligatures, Arabic presentation forms, and the radicals under which some fonts file common ideographs.
    if "\ufb00" <= char <= "\ufdff" or "\ufe70" <= char <= "\ufefc" or "\u2f00" <= char <= "\u2fd5":
        return unicodedata.normalize("NFKC", char)
    return PICTURE if char == "\ufffd" or unicodedata.category(char) in ("Cc", "Co") else char
