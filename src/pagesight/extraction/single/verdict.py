"""Whether a page is about one thing, or lists many."""

from itertools import islice
from math import inf, log
from statistics import fmean
from typing import NamedTuple

import numpy as np

from pagesight.extraction.candidates.pieces import LETTER
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.matching.meaning import concepts_in
from pagesight.extraction.matching.model import shipped_model
from pagesight.extraction.outcome import Outcome
from pagesight.extraction.single.choice import Choice
from pagesight.extraction.single.outline import Role
from pagesight.extraction.single.subject import Subject
from pagesight.layout import Block
from pagesight.tagging.metadata import Wording

_SPECIFIC = 18  # bytes
_CARD = 3  # blocks before a value that show what it is part of
_PROSE = 80  # characters
_HEADING_REACH = 12  # blocks before a list, and elements around it
_MERITS = 6.0  # the merit beyond which a value says no more


class Signs(NamedTuple):
    """What speaks for or against one record."""

    merit: float
    merit_of_title: float
    is_declared: float  # the page says that it is about one such thing
    title_is_listed: float
    title_is_depicted: float
    title_is_main_heading: float
    values_are_listed: float
    values_are_incidental: float
    values_in_a_record: float
    title_in_a_record: float
    has_list: float
    score_of_list: float
    records: float
    is_lone_record: float
    list_has_own_heading: float  # as recommendations do
    list_is_remote: float
    room_left: float
    list_is_called_related: float  # "You may also like", in words or markup
    text_before_list: float
    value_precedes_list: float


def merit_as_one(subject: Subject, one: Choice, many: Outcome) -> float:
    """The logarithm of the odds that the page is best read as one record."""
    signs = signs_of(subject, one, many)
    return float(shipped_model()["verdict"](np.array(signs, np.float32))) if signs else -inf


def signs_of(subject: Subject, one: Choice, many: Outcome) -> Signs | None:
    """None where the page has no such record."""
    document = subject.document
    required = [seeker.name for seeker in document.seekers if not seeker.field.optional]
    merits = {name: decision.merit for name, decision in one.decisions.items() if decision.values}
    if not one.matches or any(name not in merits for name in required):
        return None
    values, anchor = one.matches[0].values, document.anchor.name
    names = [name for name in required if name != anchor] or [name for name in merits if name != anchor]
    if not names and len(document.seekers) > 1:
        return None
    names, title = names or [anchor], values[anchor][0]
    held = {stretch.block for match in many.matches for stretch in match.extent}
    after = [block.index - title.block.index for block in held if block.index > title.block.index]
    return Signs(
        merit=_scaled(fmean(merits[name] for name in names)),
        merit_of_title=_scaled(merits[anchor]),
        is_declared=bool(subject.statements and subject.statements.declares_subject),
        title_is_listed=_is_listed(subject, anchor, title, many),
        title_is_depicted=_is_depicted(subject, title),
        title_is_main_heading=document.layout.page.boxes[title.block.unit].tag == "h1",
        values_are_listed=fmean(_is_listed(subject, name, values[name][0], many) for name in names),
        values_are_incidental=fmean(_is_incidental(one, name) for name in names),
        values_in_a_record=fmean(values[name][0].block in held for name in names) * (title.block not in held),
        title_in_a_record=title.block in held,
        has_list=bool(held),
        score_of_list=min(many.chosen[0].score, 10) / 5 if held else 0,
        records=log(len(many.matches)) / 2 if held else 0,
        is_lone_record=len(many.matches) == 1,
        list_has_own_heading=bool(held) and _has_own_heading(subject, title, many),
        list_is_remote=log(min(after, default=100)) / 3 if held else 0,
        room_left=_room_left(subject, many) if held else 0,
        list_is_called_related=bool(held) and _is_called_related(subject, many.matches[0].anchor.block),
        text_before_list=_text_before(subject, title.block, many.matches[0].anchor.block) if held else 0,
        value_precedes_list=bool(held)
        and fmean(title.block.index <= values[name][0].block.index < min(b.index for b in held) for name in names),
    )


def _is_called_related(subject: Subject, first: Block) -> bool:
    before = subject.outline.blocks[max(first.index - _HEADING_REACH, 0) : first.index]
    elements = islice(subject.markup.ancestors(first.fragments[0].box), _HEADING_REACH)
    return any("related" in concepts_in(block.text) for block in before if len(block.text) < _PROSE) or any(
        "related" in subject.markup.concepts(element) for element in elements
    )


def _text_before(subject: Subject, title: Block, first: Block) -> float:
    """Between a category's name and its goods stand filters, but between a thing and its likes, sentences."""
    between = subject.outline.blocks[title.index + 1 : first.index]
    return log(1 + sum(len(block.text) for block in between if len(block.text) > _PROSE / 2) / 200) / 2


def _scaled(merit: float) -> float:
    return min(max(merit / _MERITS, -2), 1)


def _is_incidental(one: Choice, name: str) -> bool:
    """Any page has some such text: an unlabelled one that its tagger doubts, or one in the middle of prose."""
    value = one.matches[0].values[name][0]
    is_doubtful = value.support < 0.6 or len(value.block.text) - len(value.text) > _PROSE
    return is_doubtful and one.decisions[name].merit < _MERITS / 2


def _is_depicted(subject: Subject, title: Candidate) -> bool:
    """A short title may describe a category's banner just as well."""
    name = Wording(title.text)
    pictures = (box for box in subject.document.layout.page.boxes if box.kind == "image" and box.text)
    return len(title.text.encode()) >= _SPECIFIC and any(name.likeness(box.text) > 0.7 for box in pictures)


def _is_listed(subject: Subject, name: str, value: Candidate, many: Outcome) -> bool:
    """Whether it looks like the values that the list has for its field, or stands in one of a row of like cards."""
    if name != subject.document.anchor.name and _is_in_card(subject, name, value):
        return True
    path = subject.outline.path
    others = (other for match in many.matches for other in match.values.get(name, ()) if not other.overlaps(value))
    return sum(other.look == value.look and path(other.block) == path(value.block) for other in others) >= 2


def _is_in_card(subject: Subject, name: str, value: Candidate) -> bool:
    document, outline = subject.document, subject.outline
    seeker = next(seeker for seeker in document.seekers if seeker.name == name)

    def approach(block: Block) -> list[Block]:
        return outline.blocks[max(block.index - _CARD, 0) : block.index + 1]

    if not any(block.look.linked for block in approach(value.block)):
        return False
    shape = [outline.style(block) for block in approach(value.block)]
    twins = (block for block in subject.blocks if outline.style(block) == shape[-1])
    alike = (block for block in twins if [outline.style(each) for each in approach(block)] == shape)
    return sum(document.best_support(seeker, block) >= 0.8 * value.support for block in alike) >= 3


def _has_own_heading(subject: Subject, title: Candidate, many: Outcome) -> bool:
    anchors = (match.anchor for match in many.matches if match.series == 0)
    first = next((anchor for anchor in anchors if anchor.block.index > title.block.index), None)
    if first is None:
        return True
    before = subject.outline.blocks[max(title.block.index + 1, first.block.index - 4) : first.block.index]
    return any(
        Role.HEADING in subject.outline.role(block) or block.look.prominence > 1.1 * first.look.prominence
        for block in before
        if not block.look.linked and block.look != first.look and LETTER.search(block.text)
    )


def _room_left(subject: Subject, many: Outcome) -> float:
    """A category page says little besides its list, whereas a thing's own page describes it."""
    listed = {stretch.block for match in many.matches for stretch in match.extent}
    listed |= {match.anchor.block for match in many.matches}
    shares = subject.outline.link_share
    rest = sum(len(block.text) * (1 - shares[block.index]) for block in subject.blocks if block not in listed)
    return max(-1.5, min(log((rest + 200) / (sum(len(block.text) for block in listed) + 200)), 1.5))
