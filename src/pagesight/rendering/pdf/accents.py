"""Letters that a PDF assembles from several characters."""

import re
import unicodedata

from pagesight.rendering.pdf.glyphs import PICTURE, Glyph

_MARKS = dict(
    zip(
        "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_SURROGATE = re.compile("[\ud800-\udfff]")


def compose(glyphs: list[Glyph]) -> list[Glyph]:
    """Put accents on the letters that they stand over, and join the halves of characters beyond U+FFFF."""
    distinct = {glyph[1] for glyph in glyphs}
    if whole := {letters: _whole(letters) for letters in distinct if _whole(letters) != letters}:
        glyphs = [(glyph[0], whole.get(glyph[1], glyph[1]), *glyph[2:]) for glyph in glyphs]
    accents = {letters for letters in distinct if letters in _MARKS or unicodedata.category(letters[0]) == "Mn"}
    if not accents:
        return glyphs
    composed: list[Glyph] = []
    for glyph in glyphs:
        last = composed[-1] if composed else None
        if last and glyph[1] in accents and _stands_over(glyph, last):
            composed[-1] = _accented(last, glyph[1], room=last[5])
        elif last and last[1] in accents and _stands_over(last, glyph):  # TeX sets the accent first
            composed[-1] = _accented(glyph, last[1], room=last[5])
        else:
            composed.append(glyph)
    return composed


def _whole(letters: str) -> str:
    if _SURROGATE.search(letters):
        letters = letters.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\ufffd", PICTURE)
    return unicodedata.normalize("NFC", letters)


def _stands_over(accent: Glyph, base: Glyph) -> bool:
    size = base[6].pen.size
    slack = 0 if accent[1] in _MARKS else 0.2 * size  # a combining mark has no width, and starts where its base ends
    middle = (accent[2] + accent[3]) / 2
    return base[1][0].isalpha() and base[2] - slack < middle < base[3] + slack and abs(accent[4] - base[4]) < 0.6 * size


def _accented(base: Glyph, accent: str, *, room: float) -> Glyph:
    order, letters, start, end, baseline, _, text = base
    letters = unicodedata.normalize("NFC", letters.replace("ı", "i").replace("ȷ", "j") + _MARKS.get(accent, accent))
    return order, letters, start, end, baseline, room, text
