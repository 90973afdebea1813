"""Values that a mark ties to their record: `Ada Byron*`, and further down `* Analytical Society`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.outcome import Match, Outcome, in_words
from pagesight.layout import Block
from pagesight.model import PatternSummary

_SYMBOL = r"([*†‡§¶#$%+^°])\1{0,7}|[¹²³⁴⁵⁶⁷⁸⁹]+|\(\d\d?\)|\[\d\d?\]"
_OPENING = re.compile(rf"(?:{_SYMBOL})(?=\s*[^\W\d_])")
_SYMBOLS = re.compile(_SYMBOL)
_RAISED = re.compile(r"\d{1,2}|[a-h]")
_RAISED_LIST = re.compile(r"(?:\d{1,2}|[a-h])(?:\s*,\s*(?:\d{1,2}|[a-h]))*")
_JOINER = re.compile(r"[\s,;&]*(?:and\s)?")
_NOTE_TYPES = ("organization", "place")  # any footnote at all would pass as `text`
_REACH = 40  # blocks from a mark to its note
_SMALLER = 0.9  # the size of a raised mark, at most, to that of its text
_LEAST_SUPPORT, _SURE = 0.4, 0.8
_Mark = tuple[int, int, list[str]]  # its span in the block, and the notes that it names


def read_footnotes(document: Document) -> Outcome | None:
    """Only for a name with one such field, as the marks say nothing of where any other field stands."""
    seekers = [seeker for seeker in document.seekers if seeker is not document.anchor]
    if len(seekers) != 1 or seekers[0].field.type not in _NOTE_TYPES or seekers[0].is_token or document.anchor.is_token:
        return None
    notes: defaultdict[str, list[Candidate]] = defaultdict(list)
    for block in document.blocks:
        if block not in document.skipped and (note := _note(block, seekers[0])):
            notes[note[0]].append(note[1])
    if not notes:
        return None
    matches = [match for block in document.blocks for match in _marked(document, block, seekers[0], notes)]
    cited = [note for match in matches for note in match.values[seekers[0].name]]
    # One note, such as "* sold out", qualifies the records of a list and is not a field of theirs.
    is_field = len(set(cited)) > 1 or any(note.support >= _SURE for note in cited)
    if not is_field or len(matches) < 2 or fmean(match.anchor.support for match in matches) < _LEAST_SUPPORT:
        return None
    fields = (
        (document.anchor.name, in_words([match.anchor for match in matches], "before a mark")),
        (seekers[0].name, in_words(cited, "in the note that its mark names")),
    )
    score = round(fmean(match.confidence for match in matches), 2)
    return Outcome(matches, [PatternSummary(fields, len(matches), score)])


def _note(block: Block, seeker: Seeker) -> tuple[str, Candidate] | None:
    first = block.fragments[0]
    opening = _OPENING.match(block.text)
    if opening is None and len(block.fragments) > 1 and first.look.size < _SMALLER * block.look.size:
        opening = _RAISED.fullmatch(first.text)
    if opening is None:
        return None
    start = len(block.text) - len(block.text[opening.end() :].lstrip())
    support = max((span.support for span in seeker.tag(block.text[start:])), default=0.0)
    return opening[0], Candidate(block, start, len(block.text), support, block.look)


def _marks(block: Block) -> list[_Mark]:
    marks = [(found.start(), found.end(), [found[0]]) for found in _SYMBOLS.finditer(block.text)]
    for start, fragment in zip(block.starts, block.fragments, strict=True):
        if fragment.look.size < _SMALLER * block.look.size and _RAISED_LIST.fullmatch(fragment.text):
            marks.append((start, start + len(fragment.text), _RAISED.findall(fragment.text)))
    joined: list[_Mark] = []
    for start, end, names in sorted(marks):
        if joined and not block.text[joined[-1][1] : start].strip(", "):
            joined[-1] = (joined[-1][0], end, joined[-1][2] + names)
        else:
            joined.append((start, end, names))
    return joined


def _marked(document: Document, block: Block, seeker: Seeker, notes: dict[str, list[Candidate]]) -> Iterator[Match]:
    def following(name: str) -> list[Candidate]:
        return [note for note in notes.get(name, ()) if 0 < note.block.index - block.index <= _REACH][:1]

    low = block.runs[0].start
    for start, end, names in _marks(block) if block not in document.skipped else ():
        joiner = _JOINER.match(block.text, low)
        low, piece = end, (joiner.end() if joiner else low, len(block.text[:start].rstrip()))
        values = [note for name in names for note in following(name)]
        if values and piece[0] < piece[1] and (anchor := document.anchor.phrase(block, piece)):
            held = {document.anchor.name: [anchor], seeker.name: values if seeker.field.many else values[:1]}
            confidence = (1 + anchor.support) / 2
            yield Match(anchor, held, confidence, dict.fromkeys(held, confidence))
