"""The texts that may be an option's label, and how closely each is tied to it."""

import re
from math import log1p
from typing import NamedTuple

from pagesight.extraction.candidates.pieces import ALPHANUMERIC, LETTER
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.single.subject import Subject
from pagesight.layout.structure.pairs import Slot

_LONGEST = 48  # characters
_COLONS = (":", "：")
_BEFORE_REVERSED = re.compile(r"[\s:：#=(\[.$€£*_-]*((?:[\s.'’/()%°º&-]{0,3}[^\W\d]++){1,5})")
_AFTER = re.compile(r"[\s)\]]?(/?\s?\(?(?:[^\W\d_]+[²³2]?|%)(?:\s[^\W\d_]+){0,2})(\s?:)?")
_PARTED = re.compile(r"[|·•;]|\s[-–—]\s")
_HAS_VALUE = re.compile(r"[:：]\s*\w|\d{3}|\d[.,/]\d")
_OWN_ELEMENTS, _OUTER_ELEMENTS = 3, 4


class Labels(NamedTuple):
    beside: str  # just before it, in its own text or to its left
    lead: str  # further back on its line, or in its block
    above: str
    head: str  # of its column
    after: str
    below: str
    section: str
    own: str  # the markup of the elements that hold little else
    outer: str
    crossed: str  # the heads of its row and its column together
    text: str


TIED = Labels._fields[:6]


class Tie(NamedTuple):
    """Of one label."""

    tie: float = 0  # all the rest in one figure, from 0 to 1
    inline: float = 0
    colon: float = 0
    gap: float = 0
    has_value: float = 0  # so it is a pair of its own
    length: float = 0
    same_look: float = 0
    is_next: float = 0  # in the order of reading
    aligned: float = 0


_NO_LABEL = "", Tie()


def labels_of(subject: Subject, value: Candidate) -> tuple[Labels, list[Tie]]:
    pairs, block, last = subject.pairs, value.block, value.pieces[-1]
    slot, closing = pairs.slot_at(block, value.start), pairs.slot_at(last.block, last.end - 1)
    around, row, column = pairs.around(slot), pairs.row_head(slot), pairs.column_head(slot)
    is_inside = bool(LETTER.search(block.text, slot.start, value.start))
    beside = _before(value, slot.start, value.start) if is_inside else _neighbour(value, slot, around.left)
    colon = max(block.text.rfind(mark, max(value.start - 2 * _LONGEST, 0), value.start) for mark in _COLONS)
    lead = _before(value, 0, colon + 1) if colon > 0 else _neighbour(value, slot, row)
    is_ended = not ALPHANUMERIC.search(last.block.text, last.end, closing.end)
    after = _neighbour(value, closing, pairs.around(closing).right) if is_ended else _after(last)
    above, head = (_neighbour(value, slot, each) for each in (around.above, column))
    if beside[1].colon and beside[1].tie:
        above, head = ((text, tie._replace(tie=tie.tie / 3)) for text, tie in (above, head))
    found = [beside, lead, above, head, after, _neighbour(value, closing, pairs.around(closing).below)]
    section = pairs.section(block)
    crossed = f"{row.text[-_LONGEST:]} {column.text[:_LONGEST]}" if row and column else ""
    texts = [text for text, _ in found] + [section.text if section else "", *_markup(subject, value)]
    return Labels._make([*texts, crossed, value.text[: 2 * _LONGEST]]), [tie for _, tie in found]


def _before(value: Candidate, low: int, high: int) -> tuple[str, Tie]:
    block = value.block
    last = high - 1 - len(block.text[:high]) + len(block.text[:high].rstrip(" :："))
    run = block.run_at(max(last, 0))
    # A label in a look of its own opens there, whatever stands before it.
    opening = max(low, high - _LONGEST, run.start if LETTER.search(block.text, run.start, high) else 0)
    text = _PARTED.split(block.text[opening:high])[-1]
    if not (match := _BEFORE_REVERSED.match(text[::-1])):
        return _NO_LABEL
    label, has_colon = match[1][::-1].strip(), text.rstrip().endswith(_COLONS)
    gap = log1p(value.start - high) / 2
    tie = (1 if has_colon else 0.8) / (1 + gap)
    return label, Tie(tie, 1, has_colon, gap, 0, log1p(len(label)) / 3, run.look == value.look, 1, 0)


def _after(value: Candidate) -> tuple[str, Tie]:
    match = _AFTER.match(value.block.text, value.end, value.end + _LONGEST)
    if not match:
        return _NO_LABEL
    is_same = value.block.run_at(match.end(1) - 1).look == value.look
    return match[1], Tie(0 if match[2] else 0.8, 1, bool(match[2]), 0, 0, log1p(len(match[1])) / 3, is_same, 1, 0)


def _neighbour(value: Candidate, slot: Slot, other: Slot | None) -> tuple[str, Tie]:
    if other is None:
        return _NO_LABEL
    text, size = other.text, max(value.look.size, 1)
    across, down = (
        max(other.left - slot.right, slot.left - other.right),
        max(other.top - slot.bottom, slot.top - other.bottom),
    )
    gap = log1p(max(down if down > -size / 2 else across / 4, 0) / size)
    has_colon, has_value = text.rstrip(" *").endswith(_COLONS), bool(_HAS_VALUE.search(text))
    follows = other.top >= slot.bottom - size / 2 or other.left >= slot.right - 1
    is_next = abs(other.block.index - slot.block.index) <= 1
    tie = (0.2 if has_colon else 0.6) if follows else (1 if has_colon else 0.85)
    tie *= (0.3 if has_value and not has_colon else 1) * (0.3 if len(text) > _LONGEST else 1)
    offset = min(
        abs(other.left - slot.left),
        abs(other.right - slot.right),
        abs(other.left + other.right - slot.left - slot.right),
    )
    return text[:_LONGEST] if follows else text[-_LONGEST:], Tie(
        tie / (1 + gap * (0.1 if is_next else 0.3)),
        0,
        has_colon,
        min(gap, 3),
        has_value,
        log1p(len(text)) / 3,
        other.block.look == value.look,
        is_next,
        offset < size / 2,
    )


def _markup(subject: Subject, value: Candidate) -> tuple[str, str]:
    tree, box = subject.tree, value.block.fragment_at(value.start).box
    if not tree.has_markup:
        return "", ""
    own, outer = [tree.hint(box)], list[str]()
    for element in tree.ancestors(box)[1:-2]:
        is_own = len(own) <= _OWN_ELEMENTS and not outer and subject.markup.texts_in(element) <= len(value.pieces) + 1
        (own if is_own or len(own) == 1 else outer).append(tree.words(element))
        if len(outer) == _OUTER_ELEMENTS:
            break
    return " ".join(filter(None, own)), " ".join(filter(None, outer))
