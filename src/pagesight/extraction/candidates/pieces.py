"""Ways to read a block as pieces of free text.

Free text has no spelling of its own to show where it ends. Each reading is one guess, from whole blocks down to what
stands between commas, and the search finds out which one a page uses.
"""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import pairwise

from pagesight.tagging.span import Span

Piece = tuple[int, int]


class Reading(IntEnum):
    RUN = 0
    BLOCK = 1
    PEELED_RUN = 2  # without the labels, names and typed values at its ends
    PEELED_BLOCK = 3
    SEPARATED = 4  # also cut at separators, and at typed values anywhere
    CLAUSE = 5  # also at full stops, colons and quotation marks
    COMMA = 6  # also at commas and brackets
    BOX = 7

    @property
    def cost(self) -> float:
        """Each cut is an assumption, so a finer reading must explain more to win."""
        return (1.0, 0.99, 0.97, 0.96, 0.92, 0.88, 0.84, 1.0)[self]


_SEPARATOR = r"\s[|·•/]\s|[|·•\t]|\s(?:[–—]|--?)\s|—"
_CLAUSE = rf'{_SEPARATOR}|(?<=[^\W_A-Z]{{2}}|[)\]]\w|\w[)\]])\.\s|(?<=[A-Z]{{2}})\.\s|:\s|["“”„«»]|(?<=[?!])\s(?=In\b)'
_COMMA = rf"{_CLAUSE}|[,;]\s|[，；()\[\]]|\sby\s"
DELIMITERS = {
    Reading.SEPARATED: re.compile(_SEPARATOR),
    Reading.CLAUSE: re.compile(_CLAUSE),
    Reading.COMMA: re.compile(_COMMA),
}
ANY_DELIMITER = DELIMITERS[Reading.COMMA]
ALPHANUMERIC = re.compile(r"[^\W_]")
LETTER = re.compile(r"[^\W\d_]")

_BRACKETED = re.compile(r"\([^()]*(?:\([^()]*\)[^()]*)*\)|\[[^\[\]]*\]")
_NAME_JOINER = re.compile(r"[\s\d*†‡]*(?:[,;&、，·/]\s*)?(?:(?:and|und|et|y|e|a|i|&)\s+)?", re.IGNORECASE)
_AFTER_NAMES = re.compile(rf"(?:\s*(?:{_BRACKETED.pattern})|,?\s+et al\.?)?")
_PHRASE_BORDER = re.compile(r"""[.,:;?!|·•–—"“”„(]|\s-+\s|\sby\s""")
_BYLINE = re.compile(r"\sby\s$")
_SURE_NAME = 0.5


def without_brackets(text: str) -> str:
    return _BRACKETED.sub("", text) if "(" in text or "[" in text else text


def peel_values(text: str, piece: Piece, values: Sequence[Span]) -> Piece:
    """A piece without the typed values at its ends, if words remain."""
    start, end = piece
    inside = [value for value in values if start <= value.start and value.end <= end]
    for value in inside:
        if value.end > start and not ALPHANUMERIC.search(text, start, max(start, value.start)):
            if not LETTER.search(text, value.end, end):
                break
            start = value.end
    for value in sorted(inside, key=lambda value: -value.end):
        if value.start >= start and value.start < end and not ALPHANUMERIC.search(text, min(end, value.end), end):
            if not LETTER.search(text, start, value.start):
                break
            end = value.start
    return start, end


def peel_names(text: str, piece: Piece, names: Sequence[Span], line_ends: Sequence[int]) -> list[Piece]:
    """A piece parted into a list of names and the rest, where punctuation or the end of a line parts them."""
    start, end = piece

    def parted(low: int, high: int) -> bool:
        return bool(_PHRASE_BORDER.search(text, low, high)) or any(low <= offset <= high for offset in line_ends)

    best: tuple[float, list[Piece]] = (0.0, [piece])
    for chain in _chains(text, names):
        first, last = chain[0].start, chain[-1].end
        closing = _AFTER_NAMES.match(text, last, end)
        last = closing.end() if closing else last
        following = ALPHANUMERIC.search(text, last, end)
        opens = not LETTER.search(text, start, first)
        if following and not parted(last - 1, following.start()):
            continue
        if not opens and not parted(max(start, first - 4), first):
            continue
        byline = _BYLINE.search(text, max(start, first - 6), first)
        parts = [(start, byline.start() if byline else first), (first, last), (last, end)]
        weight = sum(name.support for name in chain) * (1 if opens or not following else 0.7)
        if weight > best[0]:
            best = (weight, [part for part in parts if LETTER.search(text, *part)])
    return best[1]


def _chains(text: str, names: Sequence[Span]) -> list[list[Span]]:
    chains: list[list[Span]] = []
    for name in names:
        if chains and _NAME_JOINER.fullmatch(without_brackets(text[chains[-1][-1].end : name.start])):
            chains[-1].append(name)
        else:
            chains.append([name])
    sure = []
    for chain in chains:
        places = [place for place, name in enumerate(chain) if name.support >= _SURE_NAME]
        if places:
            sure.append(chain[places[0] : places[-1] + 1])
    return sure


def cut(text: str, piece: Piece, holes: Iterable[Piece]) -> list[Piece]:
    """What remains of a piece around some holes."""
    start, end = piece
    borders = [(start, start), *sorted(hole for hole in holes if start <= hole[0] and hole[1] <= end), (end, end)]
    parts, reached = [], start
    for before, after in pairwise(borders):
        reached = max(reached, before[1])
        if reached < after[0] and ALPHANUMERIC.search(text, reached, after[0]):
            parts.append((reached, after[0]))
    return parts


def split(text: str, piece: Piece, reading: Reading) -> list[Piece]:
    return cut(text, piece, (match.span() for match in DELIMITERS[reading].finditer(text, *piece)))
