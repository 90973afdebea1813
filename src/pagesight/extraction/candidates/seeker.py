"""Blocks → candidates: the spans that may be values of a field, each with a support."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from pagesight.extraction.candidates.labels import Labels
from pagesight.extraction.candidates.pieces import ALPHANUMERIC, LETTER, Piece, Reading, without_brackets
from pagesight.layout import Block, Look
from pagesight.schema import Field, Schema, tagger_for
from pagesight.tagging.phrases import tag_text
from pagesight.tagging.ranges import closes_range
from pagesight.tagging.span import Span
from pagesight.tagging.types import TYPES

_STRUCK_OUT, _END_OF_RANGE, _RULED_OUT = 0.1, 0.1, 0.4
_MIXED_LOOKS = 0.8  # a change of look usually parts two things, except in a name or in prose
_MIXED_TYPES = ("person", "paragraph")
_UNRECOGNISED = 0.05  # what a slot may still vouch for
_WORDS_BEFORE = re.compile(r"(?:[^\W\d_][\w'’-]*[ ,]+)+$")
_WORDS_AFTER = re.compile(r"(?:,? [^\W\d_][\w'’-]*)+")
_LIST_ITEM = re.compile(r"[^\s,;|·•、][^,;|·•、]*")
_LISTED_TYPES = frozenset({"text", "organization", "place"})
_FAMILIES = {"integer": "number", "money": "number", "title": "text", "organization": "text", "place": "text"}
_READINGS = {
    "box": (Reading.BOX,),
    "block": (Reading.BLOCK,),
    "inline": tuple(
        reading for reading in Reading if reading not in (Reading.BLOCK, Reading.PEELED_BLOCK, Reading.BOX)
    ),
    None: tuple(reading for reading in Reading if reading != Reading.BOX),
}


@dataclass(slots=True, eq=False)
class Candidate:
    block: Block
    start: int
    end: int
    support: float
    look: Look
    items: Sequence[Span] = ()  # the members of a list of values
    below: tuple[Candidate, ...] = ()  # its further pieces, where it runs over several blocks; each has its own items

    @property
    def text(self) -> str:
        own = self.block.text[self.start : self.end]
        return " ".join([own, *(line.text for line in self.below)]) if self.below else own

    @property
    def pieces(self) -> tuple[Candidate, ...]:
        return (self, *self.below)

    @property
    def texts(self) -> list[str]:
        """Its items if it is a list, and otherwise its text."""
        items = [piece.block.text[start:end] for piece in self.pieces for start, end, _ in piece.items]
        return items or [self.text]

    @property
    def place(self) -> tuple[int, int]:
        return self.block.index, self.start

    def overlaps(self, other: Candidate) -> bool:
        return self.block is other.block and self.start < other.end and other.start < self.end

    def extent(self) -> tuple[float, float]:
        """The left and right edge of its first line."""
        block = self.block
        if len(block.fragments) == 1:
            return block.fragments[0].extent(self.start, self.end)
        rect = block.printed(self.start, self.end)[0][1]
        return rect.x, rect.right


@dataclass(slots=True, eq=False)
class Completed(Candidate):
    """Printed in part or ambiguously, as "3 April" is, and spelled out from metadata or markup that agrees with it."""

    stated: str = ""

    @classmethod
    def of(cls, printed: Candidate, stated: str) -> Completed:
        return cls(printed.block, printed.start, printed.end, printed.support, printed.look, (), printed.below, stated)

    @property
    def text(self) -> str:
        return self.stated


class Seeker:
    """Finds one field's candidates."""

    def __init__(self, field: Field, schema: Schema, language: str) -> None:
        self.field, self.name = field, field.name
        self.tag = cache(tagger_for(field, schema, language))
        self._type = TYPES[field.type]
        self._weigh = self._type.weigher()
        self.labels = Labels((field.name.replace("_", " "), *field.labels))
        self.not_labels = Labels(field.not_labels)
        self.family = _FAMILIES.get(field.type, field.type)
        self.constrained = bool(field.pattern or field.values or field.tagger)
        # A value with a spelling of its own is found anywhere in a block; free text needs a reading.
        self.is_token = self._type.kind == "token" or (self.constrained and field.type == "text")
        self.readings: tuple[Reading, ...] = _READINGS[field.granularity]
        if self.is_token:
            self.readings = (Reading.BLOCK,)
        elif field.granularity is None and field.type == "paragraph":
            self.readings = (Reading.BLOCK, Reading.RUN, Reading.PEELED_BLOCK)
        elif field.many:
            self.readings = tuple(reading for reading in self.readings if reading != Reading.COMMA)
        self._read = cache(self._read_phrase)

    def tokens(self, block: Block) -> list[Candidate]:
        found = []
        whole = len(block.text)
        for start, end, support in self._token_spans(block):
            run = block.run_at(start)
            if start < run.start and run is block.runs[0] and not self._type.counts:
                continue
            if end - start < whole and support > _UNRECOGNISED:
                low = 0 if self._type.quoted_in_prose and (start, end) == run[:2] else run.start
                support *= _isolation(block.text, max(low, start - 80), start, end, run.end)
            look = block.fragment_at(start).look if start < run.start else run.look
            if self._weigh:
                support *= self._weigh(block.text, start, end)
            if self.field.ordered and closes_range(block.text, start):
                support *= _END_OF_RANGE  # no list is sorted by the ends of ranges
            if self.field.not_labels and self.not_labels.beside(block.text, start, end) == 1:
                support *= _RULED_OUT
            found.append(Candidate(block, start, end, support * (_STRUCK_OUT if look.struck else 1), look))
        return found

    def _token_spans(self, block: Block) -> Sequence[Span]:
        if self.field.granularity in (None, "block"):
            spans: Sequence[Span] = self.tag(block.text)
            # A label such as "Pages" that ends a phrase in another look is that phrase's last word.
            borrows = (run.start < s.start < run.end < s.end for s in spans for run in [block.run_at(s.start)])
            if self.field.type != "range" or not any(borrows):
                return spans
        boxes = [(start, start + len(part.text)) for start, part in zip(block.starts, block.fragments, strict=True)]
        areas = boxes if self.field.granularity == "box" else [(run.start, run.end) for run in block.runs]
        return [
            Span(low + s.start, low + s.end, s.support) for low, high in areas for s in self.tag(block.text[low:high])
        ]

    def phrase(self, block: Block, piece: Piece) -> Candidate | None:
        offset, end = piece
        read = self._read(block.text[offset:end])
        if read is None:
            return None
        whole, items = read
        runs = block.runs
        look = runs[0].look if len(runs) == 1 else max(runs, key=lambda r: min(r.end, end) - max(r.start, offset)).look
        if offset and items:
            items = [Span(offset + item.start, offset + item.end, item.support) for item in items]
        support = whole.support * (_STRUCK_OUT if look.struck else 1)
        if (
            len(runs) > 1
            and self.field.type not in _MIXED_TYPES
            and block.run_at(offset + whole.start).end < offset + whole.end
        ):
            support *= _MIXED_LOOKS
        return Candidate(block, offset + whole.start, offset + whole.end, support, look, items)

    def _read_phrase(self, text: str) -> tuple[Span, Sequence[Span]] | None:
        """The value in a piece of text, and its items if it is a list."""
        spans = self.tag(text) if ALPHANUMERIC.search(text) else ()
        if not spans:
            if self.constrained or text.count(" ") > 4 or not (spans := tag_text(text)):
                return None
            spans = [spans[0]._replace(support=_UNRECOGNISED)]
        if self.labels.name(text) == 1:
            return None
        start, end, support = spans[0].start, spans[-1].end, spans[0].support
        if self.field.type == "person" and not self.constrained:
            support = _list_support(text, spans)
        if len(spans) > 1 and not self.field.many:
            end, support = (end, 0.8 * support) if len(spans) == 2 else (spans[0].end, 0.4 * support)
        if self.field.many and not self.field.join and self.field.type in _LISTED_TYPES and len(spans) == 1:
            parts = _LIST_ITEM.finditer(text, start, end)
            spans = [Span(part.start(), part.start() + len(part.group().rstrip()), support) for part in parts]
        return Span(start, end, support), spans if self.field.many else ()


def _list_support(text: str, spans: Sequence[Span]) -> float:
    """The mean support of the names, less for all the words that are neither names nor in brackets."""
    named = sum(span.end - span.start for span in spans)
    mean = sum(span.support * (span.end - span.start) for span in spans) / max(named, 1)
    if named + 3 * len(spans) >= len(text):
        return mean
    plain = without_brackets(text)
    letters = len(LETTER.findall(plain if len(plain) >= named else text)) + plain.count(" ")
    return float(mean * min(1.0, (named + 3 * len(spans)) / max(letters, 1)) ** 0.5)


def _isolation(text: str, low: int, start: int, end: int, high: int) -> float:
    """A value in the middle of a sentence is seldom a field."""
    if text.count(" ", low, high) < 4:
        return 1.0
    before, after = _WORDS_BEFORE.search(text, low, start), _WORDS_AFTER.match(text, end, min(high, end + 80))
    left, right = (len(match.group().split()) if match else 0 for match in (before, after))
    if before and before.group().rstrip().endswith(","):
        left = 0
    if after and after.group().startswith(","):
        right = 0
    if not left or not right:
        return 1.0 if left + right <= 2 else 0.8
    return 1.0 if left + right <= 3 else 0.45 if left + right <= 7 else 0.25
