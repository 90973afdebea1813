"""A field's options on a page about one thing."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import replace
from datetime import date
from itertools import pairwise

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import ALPHANUMERIC, LETTER, Reading, split
from pagesight.extraction.candidates.seeker import Candidate, Completed, Seeker
from pagesight.extraction.single.amounts import spelled_support
from pagesight.extraction.single.cues import Words
from pagesight.extraction.single.cutting import LONGEST_LINE, headline_pieces, pieces_of, row_from, stacks_from
from pagesight.extraction.single.option import Option
from pagesight.extraction.single.stated import confirm, value_of
from pagesight.extraction.single.subject import Subject
from pagesight.layout import Block
from pagesight.schema import read_column

_LONGEST_TITLE = 400  # characters
_NAMES = ("person", "organization", "place")
_LABEL = re.compile(r"\s[^\W\d]+\s?[:：]")
_LABEL_OR_NUMBER = re.compile(rf"{_LABEL.pattern}|\s\d")
_CENTS = re.compile(r"\d\d(?:\s?[^\w\s%]|\s[A-Z]{3})?")
_FIGURES = re.compile(r"\d\d?[/-]\d\d?[/-]\d{2,4}")
_SURE_DATE = 0.6
_SURE_NAME, _ODD_NAME = 0.6, 0.4


def find_options(subject: Subject, seeker: Seeker) -> list[Option]:
    """In the order of the page."""
    labels, values = Words([seeker.name.replace("_", " "), *seeker.field.labels]), dict[str, Hashable]()
    options = []
    for candidate in (each for block in subject.blocks for each in _candidates(subject, seeker, block, labels)):
        if (text := candidate.text) not in values:
            values[text] = value_of(subject, seeker, text)
        if values[text] is not None:
            options.append(Option(candidate, values[text]))
    options = confirm(subject, seeker, options)
    if seeker.field.type == "date":
        _settle_order(subject.document, seeker, options)
    return sorted(options, key=lambda option: option.candidate.place)


def _settle_order(document: Document, seeker: Seeker, options: list[Option]) -> None:
    """The page's other dates show whether 03/04 starts with the day, as those of a column do."""
    dated = [each for each in options if isinstance(each.value, date) and each.candidate.support >= _SURE_DATE]
    texts = [each.candidate.text for each in dated]
    column = read_column(seeker.field, document.schema, texts, document.layout.language)
    for option, reading in zip(dated, column.readings, strict=True) if not column.problems else ():
        if reading and _FIGURES.fullmatch(option.candidate.text) and not seeker.constrained:
            option.candidate, option.value = Completed.of(option.candidate, str(reading.value)), reading.value


def _candidates(subject: Subject, seeker: Seeker, block: Block, labels: Words) -> list[Candidate]:
    field, document = seeker.field, subject.document
    if seeker.is_token:
        tokens = _tokens(document, seeker, block)
        return [replace(each, support=spelled_support(seeker, each)) if each.look.struck else each for each in tokens]
    if field.granularity or field.type == "paragraph":
        found = [each for reading in seeker.readings[:2] for each in document.candidates(seeker, block, reading)]
    elif len(block.text) > _LONGEST_TITLE and len(block.runs) == 1 and field.type != "text":
        return []
    else:
        is_whole = field.type in ("title", "heading") and subject.is_headline(seeker) and ":" not in block.text
        pieces = headline_pieces(subject, block) if is_whole else pieces_of(subject, block)
        found = list(filter(None, (seeker.phrase(block, piece) for piece in sorted(pieces) if piece[0] < piece[1])))
        found += _long_text(subject, seeker, block) if field.type == "text" and len(block.text) > LONGEST_LINE else ()
        found += [*_after_labels(seeker, block, labels), *_joined(subject, seeker, block)]
    if field.type == "person" and not seeker.constrained:
        found = [candidate if candidate.below else _only_names(seeker, candidate) for candidate in found]
    elif field.many and not seeker.constrained:  # a comma need not part two items
        found = [replace(each, items=()) for each in found] + [each for each in found if len(each.items) > 1]
    distinct = {(c.start, c.end, len(c.text), bool(c.items)): c for c in sorted(found, key=lambda each: each.support)}
    return [
        candidate
        for candidate in distinct.values()
        if not labels.pattern.fullmatch(candidate.text) and seeker.not_labels.name(candidate.text) < 1
        if field.type not in _NAMES or seeker.constrained or LETTER.search(candidate.text)
    ]


def _long_text(subject: Subject, seeker: Seeker, block: Block) -> list[Candidate]:
    """Prose is a value only under or after the field's own label."""
    opening, previous = seeker.labels.opening.match(block.text), subject.document.blocks[max(block.index - 1, 0)]
    is_labelled = opening or seeker.labels.name(previous.text) == 1
    value = is_labelled and seeker.phrase(block, (opening.end() if opening else 0, len(block.text)))
    return [value] if value else []


def _joined(subject: Subject, seeker: Seeker, block: Block) -> Iterator[Candidate]:
    """Values that run over several lines or cells."""
    for slot in subject.pairs.slots[block] if not seeker.constrained and seeker.field.type != "person" else ():
        for spans in filter(None, [row_from(subject, slot)] if seeker.field.many else stacks_from(subject, slot)):
            (_, start, end), *rest = spans
            start = colon + 2 if 0 < (colon := block.text.find(": ", start, slot.end)) < slot.end - 2 else start
            support = max((span.support for span in seeker.tag(block.text[start:end])), default=0.05)
            below = tuple(Candidate(*span, support, span[0].look) for span in rest)
            yield Candidate(block, start, end, support, block.run_at(start).look, below=below)


def _after_labels(seeker: Seeker, block: Block, labels: Words) -> Iterator[Candidate]:
    """A label inside a line shows where free text starts, as in "Posted on 3 May by ana"."""
    for label in labels.pattern.finditer(block.text) if len(block.text) <= LONGEST_LINE else ():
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
