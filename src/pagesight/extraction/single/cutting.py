"""The pieces of a block that may be free text's value, where no neighbouring record shows how it is to be cut."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from pagesight.extraction.candidates.pieces import Piece, Reading, split
from pagesight.extraction.matching.spelled import spelled_values
from pagesight.extraction.single.subject import Subject
from pagesight.layout import Block
from pagesight.layout.structure.pairs import Slot

LONGEST_LINE, _SHORT, _TINY = 320, 140, 50  # characters; free text in a longer block is part of its prose
_COLON = re.compile(r"(?:(?<=[^\W\d])|(?<=[.)#°º]))\s?(?::(?!//)|：)\s*|#\s?")
_NEXT_LABEL = re.compile(r"\s(?=[^\W\d]+(?:\s[^\W\d]+){0,2}\.?\s?[:：])")
_CODE = re.compile(r"(?<![^\s(\[#:°])[\w./-]*\d[\w,./-]*(?<![,./-])")
_SPACED_CODE = re.compile(r"(?<![^\s:#])(?:[A-Z]{1,4}|[A-Z]{0,4}\d[\dA-Z/.-]*)(?: [A-Z]?\d[\dA-Z/.-]*(?<![.-])(?!\w))+")
_CAPITALISED = re.compile(r"(?<=[a-z] )[A-Z][\w.'’-]*(?: (?:& )?[A-Z][\w.'’-]*)*")
_MOST_STACKED, _MOST_IN_ROW = 4, 4

Span = tuple[Block, int, int]


def headline_pieces(subject: Subject, block: Block) -> set[Piece]:
    """A heading may hold a kicker or a badge, which only a stylesheet would have set apart."""
    found = {(block.runs[0].start, len(block.text)), *(run[:2] for run in block.runs)}
    placed = zip(block.starts, block.fragments, strict=True)
    for _, group in groupby(placed, key=lambda each: subject.tree.parents[each[1].box]):
        members = [(start, fragment) for start, fragment in group if not fragment.marker]
        found |= {(members[0][0], members[-1][0] + len(members[-1][1].text))} if members else set()
    return found


def pieces_of(subject: Subject, block: Block) -> set[Piece]:
    text = block.text
    if len(text) > LONGEST_LINE:
        return {run[:2] for run in block.runs if run.end - run.start < _SHORT}
    wholes = headline_pieces(subject, block) | {(slot.start, slot.end) for slot in subject.pairs.slots[block]}
    if subject.outline.in_menu(block) and ":" not in text:
        return wholes
    found = wholes | {piece for whole in wholes for piece in _after_labels(text, *whole)}
    found |= {piece for whole in found for piece in split(text, whole, Reading.SEPARATED)}
    if len(text) < _SHORT:
        found |= {piece for whole in found for piece in _finer(text, *whole)}
    return found


def _after_labels(text: str, start: int, end: int) -> Iterator[Piece]:
    for colon in _COLON.finditer(text, start, end):
        labels = [label.start() for label in _NEXT_LABEL.finditer(text, colon.end(), end)][:3]
        yield from ((colon.end(), stop) for stop in (*labels, end) if colon.end() < stop)


def _finer(text: str, start: int, end: int) -> Iterator[Piece]:
    parts = split(text, (start, end), Reading.COMMA)
    yield from parts
    yield from ((one[0], other[1]) for one, other in pairwise(parts) if text.startswith(",", one[1]))
    for low, high, _ in spelled_values(text):
        yield from [(start, low), (high, end)] if start <= low and high <= end else ()
    yield from (name.span() for name in _CAPITALISED.finditer(text, start, end))
    for code in (*_CODE.finditer(text, start, end), *_SPACED_CODE.finditer(text, start, end)):
        yield code.span()
        if end - start < _TINY:
            yield from ((start, code.start()), (code.start(), end))
    if end - start < _TINY:  # "Colour Red", "Sold by Elm Tools"
        yield from ((space.end(), end) for space in list(re.compile(" ").finditer(text, start, end))[:2])


def stacks_from(subject: Subject, slot: Slot) -> Iterator[list[Span]]:
    """Lines that go on in one look, as those of an address do."""
    stack = [slot]
    while len(stack) < _MOST_STACKED and (below := subject.pairs.around(stack[-1]).below):
        look = stack[-1].block.fragment_at(stack[-1].end - 1).look
        if below.block.look != look or below.top - stack[-1].bottom > 0.6 * look.size or below.block.marked:
            return
        if look.linked or ":" in below.text or max(len(each.text) for each in (slot, below)) > _SHORT:
            return
        stack.append(below)
        yield _spans(stack)


def row_from(subject: Subject, slot: Slot) -> list[Span]:
    """The cells of one item of a list, such as an amount, its unit and an ingredient."""

    def is_near(one: Slot, other: Slot) -> bool:
        boxes = one.block.fragments[0].box, other.block.fragments[0].box
        return other.block.index == one.block.index + 1 and subject.markup.texts_around(*boxes) <= _MOST_IN_ROW

    row, blocks, index = [slot], subject.document.blocks, slot.block.index
    if index and is_near(subject.pairs.slots[blocks[index - 1]][-1], slot):
        return []
    for block in blocks[index + 1 : index + _MOST_IN_ROW]:
        if not is_near(row[-1], following := subject.pairs.slots[block][0]):
            break
        row.append(following)
    return _spans(row) if len(row) > 1 else []


def _spans(slots: list[Slot]) -> list[Span]:
    groups = (list(group) for _, group in groupby(slots, key=lambda slot: slot.block))
    return [(group[0].block, group[0].start, group[-1].end) for group in groups]
