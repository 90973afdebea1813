"""The pieces into which lines cut a text node."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pagesight.model import Rect

Bounds = tuple[float, float, float, float]
Fragment = tuple[int, int, Bounds]  # start and length in UTF-16 code units, and place

LINE_BREAK = "\n"
_SPACES = str.maketrans("\n\r\t\f", "    ", "\u00ad\u200b\ufeff")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Piece(NamedTuple):
    text: str
    rect: Rect
    follows_space: bool = False  # in its text node


def line_pieces(text: str, fragments: list[Fragment], x: float, y: float) -> Iterator[Piece]:
    """Each piece of text with its place, in logical order. A preserved newline is the piece `LINE_BREAK`."""
    units = text.encode("utf-16-le", "surrogatepass") if not text.isascii() and _ASTRAL.search(text) else None
    joined, left, top, right, height = "", 0.0, 0.0, 0.0, 0.0
    spaced = False
    for start, length, bounds in sorted(fragments):
        end = start + length
        piece = units[2 * start : 2 * end].decode("utf-16-le", "replace") if units else text[start:end]
        is_break = piece == LINE_BREAK and bounds[2] == 0
        # Chromium also cuts a line where it collapses spaces, and where the direction of writing changes.
        if joined and not is_break and abs(bounds[1] - top) < 1 and _touches(left, right, bounds):
            joined += piece.translate(_SPACES)
            left, right = min(left, bounds[0]), max(right, bounds[0] + bounds[2])
            continue
        if joined:
            yield Piece(joined, place((left, top, right - left, height), x, y), spaced)
        before = units[2 * start - 2 : 2 * start].decode("utf-16-le", "replace") if units else text[start - 1 : start]
        spaced = before.isspace()
        joined = "" if is_break else piece.translate(_SPACES)
        left, top, right, height = bounds[0], bounds[1], bounds[0] + bounds[2], bounds[3]
        if is_break:
            yield Piece(LINE_BREAK, place(bounds, x, y))
    if joined:
        yield Piece(joined, place((left, top, right - left, height), x, y), spaced)


def in_source_units(fragments: list[Fragment], source: str) -> list[Fragment]:
    """Mend the fragments of a text that `text-transform` has lengthened.

    A letter such as ß then has a fragment of its own, which starts in the source but has the length of SS.
    """
    units = source.encode("utf-16-le", "surrogatepass")
    mended = []
    for start, length, bounds in fragments:
        letter = units[2 * start : 2 * start + 2].decode("utf-16-le", "replace")
        mended.append((start, 1 if length in (len(letter.upper()), len(letter.lower())) else length, bounds))
    return mended


def place(bounds: Bounds, x: float, y: float) -> Rect:
    return Rect(round(bounds[0] + x, 2), round(bounds[1] + y, 2), round(bounds[2], 2), round(bounds[3], 2))


def _touches(left: float, right: float, bounds: Bounds) -> bool:
    return bounds[0] < right + 1 and bounds[0] + bounds[2] > left - 1
