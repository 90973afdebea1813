"""A cut that only a few records have is not the template's: one title's dash or italic word is part of that title."""

import re
from collections.abc import Callable

from pagesight.extraction.candidates.claims import Claims
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import ALPHANUMERIC, Piece
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.saved.format import SavedField

_REGULAR = 0.4  # the share of records from which a cut belongs to the template
_PARTING = ' ,;|·•–—-(["“”„'
_ASIDE = re.compile(r"\s*[(\[|]|[.,;]\s|(?<=[?!])")


def mended(
    document: Document, seeker: Seeker, saved: SavedField, values: list[Candidate], claims: Claims
) -> list[Candidate]:
    """The values, a few of them grown into the unclaimed text beside them. The claims grow with them."""
    is_exact = saved.cut in ("box", "element") or saved.cut_after or saved.cut_before or saved.joins or saved.attribute
    if seeker.is_token or is_exact:
        return values
    growths: list[Callable[[Candidate, Piece], Piece]] = [_to_start_of_run, _to_end_of_run, _over_stressed_words]
    for grow in growths[: 2 if seeker.field.type == "person" else None]:
        pieces = [grow(value, claims.room(value)) for value in values]
        if sum(piece != (v.start, v.end) for v, piece in zip(values, pieces, strict=True)) < _REGULAR * len(values):
            values = [_grown(document, seeker, *pair, claims) for pair in zip(values, pieces, strict=True)]
    return values


def _grown(document: Document, seeker: Seeker, value: Candidate, piece: Piece, claims: Claims) -> Candidate:
    if piece == (value.start, value.end):
        return value
    grown = seeker.phrase(value.block, document.unlabelled(value.block.text, piece))
    if grown is None or grown.start > value.start or grown.end < value.end:
        return value
    grown.support = max(grown.support, value.support)
    claims.replace(value, grown)
    return grown


def _to_start_of_run(value: Candidate, room: Piece) -> Piece:
    left = value.block.text[max(room[0], value.block.run_at(value.start).start) : value.start]
    return value.start - len(left.lstrip(_PARTING)) * bool(ALPHANUMERIC.search(left)), value.end


def _to_end_of_run(value: Candidate, room: Piece) -> Piece:
    left = value.block.text[value.end : min(room[1], value.block.run_at(value.end - 1).end)]
    return value.start, value.end + len(left.rstrip(_PARTING)) * bool(ALPHANUMERIC.search(left))


def _over_stressed_words(value: Candidate, room: Piece) -> Piece:
    """Over the adjoining runs that are in the same link, or differ only in slant, size or font."""
    text, own = value.block.text, value.block.run_at(value.start)
    start, end = value.start, value.end
    kin = [
        run
        for run in value.block.runs
        if room[0] <= run.start and run.end <= room[1] and run.link == own.link and not run.look.struck
        if (run.look.bold, run.look.color) == (own.look.bold, own.look.color) or own.link
    ]
    for run in kin:
        adjoins = run.end > end and not ALPHANUMERIC.search(text, end, max(end, run.start))
        if adjoins and (own.link or not _ASIDE.match(text, end)):
            end = run.end
    for run in reversed(kin):
        adjoins = run.start < start and not ALPHANUMERIC.search(text, min(start, run.end), start)
        if adjoins and (own.link or not text.endswith((")", "]", ".", ","), 0, run.end)):
            start = run.start
    return start, end
