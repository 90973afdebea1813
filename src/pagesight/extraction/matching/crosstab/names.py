"""What tells the heads of a table from the other words around its values."""

import re
from collections.abc import Iterable
from functools import cache

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import LETTER, Piece
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.layout import Block
from pagesight.tagging.cldr import table
from pagesight.tagging.names.cues import ARRIVAL_WORDS
from pagesight.tagging.names.lexicon import fold

_WORD = re.compile(r"[^\W\d_]+")
_CODE = re.compile(r"\d+|\b[A-Z]\b")
_CODE_ALONE = re.compile(r"\W*(?:[a-z]|[ap]\.? ?m|(?:(?:stop|id|no|code)\W*){0,3}\d+)\W*", re.IGNORECASE)
_REPEATS = 2  # a name may head both directions, or an arrival and a departure


def name_in(document: Document, seeker: Seeker, block: Block, piece: Piece | None = None) -> Candidate | None:
    """The field's value in a head. A stop may be called "Station", which is also a label of the field."""
    start, end = piece or (block.runs[0].start, len(block.text))
    if seeker.is_token:
        values = document.candidates(seeker, block, seeker.readings[0])
        return next((value for value in values if start <= value.start < end), None)
    found = seeker.phrase(block, (start, end))
    if found is None and seeker.field.type == "place":
        spans = seeker.tag(block.text[start:end])
        found = next((Candidate(block, start + s.start, start + s.end, s.support, block.look) for s in spans), None)
    return found


def is_code(text: str) -> bool:
    """A timepoint's letter or number, a stop's code, or the half of the day."""
    return bool(_CODE_ALONE.fullmatch(text))


def is_arrival_word(text: str) -> bool:
    return fold(text.strip("().:")) in ARRIVAL_WORDS


def is_day(text: str) -> bool:
    words = _WORD.findall(text.lower())
    return 2 * sum(word in _days() or word.removesuffix("s") in _days() for word in words) > len(words)


@cache
def _days() -> frozenset[str]:
    return frozenset([*table("dates")["weekdays"], *table("dates")["short_weekdays"], "weekday", "weekend"])


def wording(text: str) -> str:
    """The same for "Bay A" and "Bay B", and for "Train 12" and "Train 14"."""
    return _CODE.sub("", text) if LETTER.search(text) else text


def variety(heads: Iterable[Candidate]) -> float:
    """From 0 to 1. A table has many stops, but few kinds of day or of vehicle."""
    texts = [wording(head.text) for head in heads]
    distinct = len(set(texts))
    return min(1, (distinct - 1) * _REPEATS / max(len(texts) - 1, 1))
