"""Mending the borders of free text.

A reading cuts wherever it can, but only a cut that most records have belongs to the template. One title's dash, closing
year or italic word is part of that title.
"""

import re
from collections import Counter
from dataclasses import replace

from pagesight.extraction.candidates.claims import Claims
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import ALPHANUMERIC
from pagesight.extraction.candidates.seeker import Candidate, Seeker

_REGULAR, _SURE_NAME = 0.5, 0.7
_TRAILING = re.compile(r"[\W_]*")
_REST_OF_NAME = re.compile(r",? \w+(?: \w+)?")
_ASIDE = re.compile(r"\s*[(\[|]|[.,;]\s|(?<=[?!])")


def mend_borders(document: Document, seeker: Seeker, values: list[Candidate], claims: Claims) -> list[Candidate]:
    if seeker.is_token or seeker.field.granularity == "box":
        return values
    rooms = [_room_in_run(value, claims) for value in values]
    starts = _grown([(v.block.text[low : v.start][::-1]) for v, (low, _) in zip(values, rooms, strict=True)])
    ends = _grown([v.block.text[v.end : high] for v, (_, high) in zip(values, rooms, strict=True)])
    pieces = [(value.start - back, value.end + on) for value, back, on in zip(values, starts, ends, strict=True)]
    if seeker.field.many and seeker.field.type == "person":
        pieces = [room if _lists_more(seeker, v, room) else p for v, p, room in zip(values, pieces, rooms, strict=True)]
    stressed = [_with_stressed_words(value, piece, claims) for value, piece in zip(values, pieces, strict=True)]
    if seeker.field.type != "person" and sum(
        wider != piece for wider, piece in zip(stressed, pieces, strict=True)
    ) < 0.8 * _REGULAR * len(values):
        pieces = stressed
    mended = []
    for value, piece in zip(values, pieces, strict=True):
        grown = piece != (value.start, value.end) and seeker.phrase(
            value.block, document.unlabelled(value.block.text, piece)
        )
        if grown and grown.start <= value.start and grown.end >= value.end and claims.room(value)[0] <= grown.start:
            grown.support = max(grown.support, value.support)
            claims.replace(value, grown)
            value = grown
        if piece[1] > value.end and seeker.field.type == "person" and not seeker.field.many:
            value = _with_rest_of_name(value, piece[1], claims)
        mended.append(value)
    return mended


def _with_rest_of_name(value: Candidate, end: int, claims: Claims) -> Candidate:
    """Where other names fill their piece, so does one that ends in a number or in a country's name."""
    if not _REST_OF_NAME.fullmatch(value.block.text, value.end, end):
        return value
    longer = replace(value, end=end)
    claims.replace(value, longer)
    return longer


def _lists_more(seeker: Seeker, value: Candidate, room: tuple[int, int]) -> bool:
    """Whether the list goes on behind an affiliation."""
    wider = seeker.phrase(value.block, room) if room[1] - room[0] > value.end - value.start + 8 else None
    return wider is not None and any(item.start >= value.end and item.support >= _SURE_NAME for item in wider.items)


def _room_in_run(value: Candidate, claims: Claims) -> tuple[int, int]:
    low, high = claims.room(value)
    block = value.block
    return max(low, min(block.run_at(value.start).start, value.start)), min(high, block.run_at(value.end - 1).end)


def _grown(leftovers: list[str]) -> list[int]:
    """How far each value grows into the unclaimed text beside it, which is given leading away from the value."""
    delimiters = [_delimiter(text) if ALPHANUMERIC.search(text) else None for text in leftovers]
    cuts = Counter(delimiter for delimiter in delimiters if delimiter is not None)
    if cuts.total() < _REGULAR * len(leftovers):
        return [
            0 if delimiter is None else _wording(text) for text, delimiter in zip(leftovers, delimiters, strict=True)
        ]
    usual, count = cuts.most_common(1)[0]
    if not usual or count < _REGULAR * len(leftovers):
        return [0] * len(leftovers)
    return [
        0 if delimiter in (None, usual) else max(text.find(usual, 1), 0)
        for text, delimiter in zip(leftovers, delimiters, strict=True)
    ]


def _delimiter(leftover: str) -> str:
    match = _TRAILING.match(leftover)
    return match.group().strip()[:1] if match else ""


def _wording(leftover: str) -> int:
    """The length without the punctuation that parts it from the next value."""
    return len(leftover.rstrip(' ,;|·•–—-(["“”„'))


def _with_stressed_words(value: Candidate, piece: tuple[int, int], claims: Claims) -> tuple[int, int]:
    """A piece with the adjoining runs that differ only in slant, size or font."""
    block = value.block
    if len(block.runs) == 1:
        return piece
    (start, end), (low, high) = piece, claims.room(value)
    own = block.run_at(value.start)
    kin = [
        run
        for run in block.runs
        if low <= run.start and run.end <= high and run.link == own.link and not run.look.struck
        if (run.look.bold, run.look.color) == (own.look.bold, own.look.color) or own.link
    ]
    for run in kin:
        adjoins = run.end > end and not ALPHANUMERIC.search(block.text, end, max(end, run.start))
        if adjoins and (own.link or not _ASIDE.match(block.text, end)):
            end = run.end
    for run in reversed(kin):
        adjoins = run.start < start and not ALPHANUMERIC.search(block.text, min(start, run.end), start)
        if adjoins and (own.link or not block.text[: run.end].endswith((")", "]", ".", ","))):
            start = run.start
    return start, end
