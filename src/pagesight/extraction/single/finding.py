"""A field's candidates, where no neighbouring record shows how the text is to be cut."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import ALPHANUMERIC, LETTER, Reading, split
from pagesight.extraction.candidates.seeker import Candidate, Completed, Seeker
from pagesight.extraction.single.cues import Words
from pagesight.layout import Block

_READINGS = (Reading.BLOCK, Reading.RUN, Reading.PEELED_RUN, Reading.PEELED_BLOCK, Reading.SEPARATED, Reading.BOX)
_LONGEST_LINE = 320  # characters; free text in a longer block is part of its prose
_NAMES = ("person", "organization", "place")
_LABEL = re.compile(r"\s[^\W\d]+\s?[:：]")
_LABEL_OR_NUMBER = re.compile(rf"{_LABEL.pattern}|\s\d")
_CENTS = re.compile(r"\d\d(?:\s?[^\w\s%]|\s[A-Z]{3})?")
_SURE_NAME, _ODD_NAME = 0.6, 0.4


def find_candidates(document: Document, seeker: Seeker, block: Block, labels: Words) -> list[Candidate]:
    if seeker.is_token:
        return _tokens(document, seeker, block)
    is_long = len(block.text) > _LONGEST_LINE and seeker.field.type != "paragraph"
    if is_long and len(block.runs) == 1:
        return []
    readings = [reading for reading in ((Reading.RUN,) if is_long else _READINGS) if reading in seeker.readings]
    found = [candidate for reading in readings for candidate in document.candidates(seeker, block, reading)]
    if not is_long:
        found += _after_labels(seeker, block, labels)
    if seeker.field.type == "person" and not seeker.constrained:
        found = [_only_names(seeker, candidate) for candidate in found]
    distinct = {(c.start, c.end): c for c in sorted(found, key=lambda candidate: candidate.support)}
    return [
        candidate
        for candidate in distinct.values()
        if not labels.pattern.fullmatch(candidate.text)
        if seeker.field.type not in _NAMES or seeker.constrained or LETTER.search(candidate.text)
    ]


def _after_labels(seeker: Seeker, block: Block, labels: Words) -> Iterator[Candidate]:
    """A label inside a line shows where free text starts, as in "Posted on 3 May by ana"."""
    for label in labels.pattern.finditer(block.text):
        first = ALPHANUMERIC.search(block.text, label.end())
        if first is None or (block.run_at(label.start()).link and block.run_at(label.start()).start < label.start()):
            continue
        start = first.start()
        is_person = seeker.field.type == "person"
        next_value = (_LABEL_OR_NUMBER if is_person else _LABEL).search(block.text, start)
        limit = next_value.start() if next_value else len(block.text)
        for end in sorted({min(block.run_at(start).end, limit), limit}):
            pieces = [*split(block.text, (start, end), Reading.SEPARATED)[:1]]
            pieces += split(block.text, (start, end), Reading.COMMA)[:1] if is_person else []
            yield from filter(None, (seeker.phrase(block, piece) for piece in pieces))


def _only_names(seeker: Seeker, candidate: Candidate) -> Candidate:
    """Of "Ada Byron, Editor", the name; of several names, the first, unless the field is a list."""
    text = candidate.block.text
    names = list(candidate.items) or [
        span._replace(start=candidate.start + span.start, end=candidate.start + span.end)
        for span in seeker.tag(candidate.text)
    ]
    if len(names) < 2 or names[0].support < _SURE_NAME:
        return candidate
    kept = names[:1]
    for before, name in pairwise(names) if seeker.field.many else ():
        if name.support < _ODD_NAME and name is names[-1] and text[before.end : name.start].strip() == ",":
            break
        kept.append(name)
    if len(kept) == len(names):
        return candidate
    return replace(candidate, end=kept[-1].end, support=names[0].support, items=kept if seeker.field.many else ())


def _tokens(document: Document, seeker: Seeker, block: Block) -> list[Candidate]:
    """Without a stylesheet, neighbouring elements run together: "$200" and "2 bids" read "$2002 bids"."""
    found = list(document.candidates(seeker, block, Reading.BLOCK))
    text = block.text
    seams = [start for start in block.starts[1:] if text[start - 1 : start + 1].isalnum()]
    if not seams:
        return found
    inside_number = [seam for seam in seams if text[seam - 1 : seam + 1].isdigit()]
    kept = []
    for candidate in found:
        crossed = [seam for seam in inside_number if candidate.start < seam < candidate.end]
        if not crossed or seeker.field.type not in ("money", "number", "integer", "date", "datetime"):
            kept.append(candidate)
        elif seeker.field.type == "money" and _CENTS.fullmatch(block.fragment_at(crossed[-1]).text):
            kept += _with_cents(candidate, crossed[-1])
    for low, high in pairwise([0, *seams, len(text)]):
        for start, end, support in seeker.tag(text[low:high]):
            part = Candidate(block, low + start, low + end, support, block.fragment_at(low + start).look)
            rivals = [other for other in kept if other.overlaps(part)]
            if all(_yields(other, part) for other in rivals):
                kept = [other for other in kept if other not in rivals] + [part]
    return kept


def _yields(whole: Candidate, part: Candidate) -> bool:
    """Whether a value read across elements gives way to one read inside an element."""
    takes_from_it = whole.start < part.start < whole.end < part.end
    return not isinstance(whole, Completed) and (whole.support < part.support or takes_from_it)


def _with_cents(amount: Candidate, seam: int) -> list[Candidate]:
    whole, cents = amount.block.text[amount.start : seam], amount.block.text[seam : amount.end]
    if re.search(r"[.,]\d\d?$", whole):
        return []
    return [Completed.of(amount, re.sub(r"(?<=\d)[.,](?=\d)", "", whole) + "." + cents)]
