"""What a font's name and flags say about it (ISO 32000-1, section 9.8.2)."""

import ctypes
import re
from typing import NamedTuple

from pagesight.rendering.pdf import native

_ITALIC_FLAG = 1 << 6
_FORCE_BOLD_FLAG = 1 << 18
_SUBSET = re.compile(r"^(?:[A-Z]{6}\+)+")
# Adobe's names shorten styles (Bd, It), and TeX's spell them in capitals (CMBX10, CMTI10).
_BOLD = re.compile(
    r"(?i:bold|black(?!letter|adder)|heavy)|Demi(?![Ll]ight)|[-,]\w*(?:Bd|Blk|Hv)|-Medi(?:Ital)?$|^(?:CM|SF|EC)\w*?B[XI\d]"
)
_ITALIC = re.compile(r"(?i:italic|oblique|kursiv|slant)|[-,]\w*(?:It|Ital|Obl)$|^(?:CM|SF|EC)\w*?(?:TI|SL|MI|BI)\d")
_STYLE_SUFFIX = re.compile(
    r"(?:[-, _]?(?:(?:Semi|Demi|Extra|Ultra)?(?:[Bb]old|Light)|Black|Heavy|Medium|Regular|Italic|Oblique|PS|MT)"
    r"|[-,](?:Roman|Book|Demi|Thin|Regu|Medi|Bd|It)(?:Ital|It)?|-Identity-[HV])+$"
)
_PICTORIAL = re.compile(
    r"(?i:w(?:ing|eb)dings|dingbat|awesome|glyphicon|icomoon|pi[ck]to|marlett|sorts)|Icon|\bicon|Pi(?![a-z])"
)


class Font(NamedTuple):
    family: str
    bold: bool
    italic: bool
    pictorial: bool  # its glyphs are pictures, whatever letters they are filed under


def read_font(handle: int) -> Font:
    buffer = ctypes.create_string_buffer(256)
    native.font_name(handle, buffer, len(buffer))
    name = _SUBSET.sub("", buffer.value.decode(errors="replace"))
    flags = max(0, native.font_flags(handle))
    return Font(
        family=_STYLE_SUFFIX.sub("", name) or name,
        bold=bool(flags & _FORCE_BOLD_FLAG or _BOLD.search(name)),
        italic=bool(flags & _ITALIC_FLAG or _ITALIC.search(name)),
        pictorial=bool(_PICTORIAL.search(name)),
    )
