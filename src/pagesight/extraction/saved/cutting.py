"""A block → the values that a field's description cuts from it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import ALPHANUMERIC, Piece, Reading
from pagesight.extraction.candidates.seeker import Candidate, Completed, Seeker
from pagesight.extraction.saved.format import READINGS, Joins, SavedField
from pagesight.extraction.saved.markup import Markup
from pagesight.layout import Block
from pagesight.layout.rows import level, stacked

_LEADING = 0.8  # em between two lines of one text, at most
_UNTAGGED = 0.05  # the support of text that only its description vouches for
_MOST_PIECES = 30
_ELLIPSIS = " .…"


class Cutter:
    def __init__(self, document: Document, markup: Markup) -> None:
        self._document, self._layout, self._markup = document, document.layout, markup
        self._known: dict[tuple[object, ...], Sequence[Candidate]] = {}

    def openings(self, seeker: Seeker, saved: SavedField, block: Block) -> Sequence[Candidate]:
        """The values in a block, or their first pieces if they go on."""
        if not (saved.cut == "element" or saved.cut_after or saved.cut_before or saved.joins):
            return self._document.candidates(seeker, block, reading_of(seeker, saved))
        key = (seeker, block, saved.cut, saved.element, saved.cut_after, saved.cut_before, bool(saved.joins))
        if key not in self._known:
            pieces = (_between_words(block.text, piece, saved) for piece in self._pieces(seeker, saved, block))
            self._known[key] = [
                value for piece in pieces for value in _read(seeker, block, piece, is_whole=not saved.joins)
            ]
        return self._known[key]

    def finished(
        self, seeker: Seeker, saved: SavedField, opening: Candidate, may_join: Callable[[Block], bool]
    ) -> Candidate | None:
        """The whole value. None if its pieces together are not of the field's type."""
        value = opening
        if saved.joins:
            blocks = takewhile(may_join, islice(self._following(saved.joins, opening.block), _MOST_PIECES))
            rest = (piece for block in blocks for piece in _read(seeker, block, _whole(block), is_whole=False))
            value = replace(opening, below=tuple(rest))
            if seeker.is_token:
                value.support = max((span.support for span in seeker.tag(value.text)), default=0)
        if saved.attribute:
            value = self._completed(seeker, saved.attribute, value)
        return value if value.support else None

    def _pieces(self, seeker: Seeker, saved: SavedField, block: Block) -> list[Piece]:
        if block in self._document.skipped:
            return []
        if saved.cut == "element":
            return self._markup.texts(saved.element or "*", block)
        if saved.cut == "run":
            return [(run.start, run.end) for run in block.runs]
        if saved.cut in (None, "block") or seeker.is_token:
            return [_whole(block)]
        return [(v.start, v.end) for v in self._document.candidates(seeker, block, reading_of(seeker, saved))]

    def _following(self, joins: Joins, first: Block) -> Iterator[Block]:
        after = self._layout.blocks[first.index + 1 : first.index + 1 + _MOST_PIECES]
        if isinstance(joins, int):
            return iter(after[: joins - 1])
        if joins == "lines":
            return self._lines_under(first)
        if joins == "look":
            return takewhile(lambda block: block.look == first.look, after)
        nesting = self._layout.nesting
        cell = nesting.cell(first.unit)
        depth = nesting.depth_of(first.unit if cell is None else cell) - (joins == "outer box")
        return takewhile(lambda block: 0 < depth <= nesting.shared_depth(first.unit, block.unit), after)

    def _lines_under(self, block: Block) -> Iterator[Block]:
        while True:
            near = self._layout.rows.between(block.bottom, block.bottom + _LEADING * block.look.size)
            under = [o for o in near if o.top > block.top and stacked(o, block) and not level(o, block)]
            following = min(under, key=lambda other: (other.top, other.left), default=None)
            if following is None or following.look != block.look:
                return
            yield (block := following)

    def _completed(self, seeker: Seeker, attribute: str, value: Candidate) -> Candidate:
        """An attribute must be of the field's type, or begin as the printed text does."""
        stated = self._markup.attributes(value).get(attribute, "")
        fits = seeker.tag(stated) if seeker.is_token else stated.startswith(value.text.rstrip(_ELLIPSIS))
        return Completed.of(value, stated) if stated and fits else value


def reading_of(seeker: Seeker, saved: SavedField) -> Reading:
    return READINGS[saved.cut] if saved.cut in READINGS and not seeker.is_token else seeker.readings[0]


def _whole(block: Block) -> Piece:
    return block.runs[0].start, len(block.text)


def _between_words(text: str, piece: Piece, saved: SavedField) -> Piece:
    """A piece that lacks the template's words is not cut."""
    start, end = piece
    if saved.cut_after and (found := text.find(saved.cut_after, start, end)) >= 0:
        start = found + len(saved.cut_after)
    if saved.cut_before and (found := text.find(saved.cut_before, start + 1, end)) >= 0:
        end = found
    inner = text[start:end]
    return end - len(inner.lstrip()), start + len(inner.rstrip())


def _read(seeker: Seeker, block: Block, piece: Piece, *, is_whole: bool) -> list[Candidate]:
    """Free text is taken as it is cut. A typed value is sought in it, unless it is only a piece of one."""
    start, end = piece
    if not ALPHANUMERIC.search(block.text, start, end):
        return []
    if seeker.is_token and is_whole:
        spans = seeker.tag(block.text[start:end])
        return [
            Candidate(block, start + low, start + high, support, block.run_at(start + low).look)
            for low, high, support in spans
        ]
    if phrase := None if seeker.is_token else seeker.phrase(block, piece):
        return [phrase if seeker.field.many or seeker.constrained else replace(phrase, start=start, end=end)]
    if is_whole and seeker.constrained:
        return []
    return [Candidate(block, start, end, _UNTAGGED, block.run_at(start).look)]
