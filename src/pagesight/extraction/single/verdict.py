"""Whether a page is about one thing, or lists many."""

from math import log
from statistics import fmean

from pagesight.extraction.candidates.pieces import LETTER
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.outcome import Outcome
from pagesight.extraction.single.choice import Choice
from pagesight.extraction.single.outline import Role
from pagesight.extraction.single.subject import Subject
from pagesight.layout import Block
from pagesight.tagging.metadata import Wording

_DECLARED = 3.0  # the page says that it is about one such thing
_LISTED = 3.0  # the values nearest to its title belong to a list
_DEPICTED = 3.5  # a picture is described by its title
_SPECIFIC = 18  # bytes
_OWN_HEADING = 1.0  # the list has a heading of its own, as recommendations do
_SURE = 2.5  # the merit beyond which a value says no more
_CARD = 3  # blocks before a value that show what it is part of
_PROSE = 80  # characters
_INCIDENTAL = 6.0
_PRIOR = 1.0  # a value's merit already pays for its distance and its rivals, so a fair one is below zero
_ALONE_PRIOR = 4.0  # with no list on the page, the only other reading is that it has no such record


def merit_as_one(subject: Subject, one: Choice, many: Outcome) -> float:
    """Positive if the page is best read as one record."""
    document = subject.document
    required = [seeker.name for seeker in document.seekers if not seeker.field.optional]
    if not one.matches or any(name not in one.merits for name in required):
        return -1.0
    values = one.matches[0].values
    anchor = document.anchor.name
    names = [name for name in required if name != anchor] or [name for name in one.merits if name != anchor]
    if not names and len(document.seekers) > 1:
        return -1.0
    names = names or [anchor]
    merit = min(fmean(one.merits[name] for name in names), _SURE) + min(one.merits[anchor], 0)
    merit += _DECLARED * bool(subject.statements and subject.statements.declares_subject)
    is_member = _is_listed(subject, anchor, values[anchor][0], many)
    merit += -_LISTED if is_member else _DEPICTED * _is_depicted(subject, values[anchor][0])
    if not many.matches:
        return merit + _ALONE_PRIOR - _INCIDENTAL * fmean(_is_incidental(one, name) for name in names)
    merit -= _LISTED * fmean(_is_listed(subject, name, values[name][0], many) for name in names)
    merit += _OWN_HEADING * _has_own_heading(subject, one.matches[0].anchor, many)
    return (
        merit
        + _room_left(subject, many)
        + _PRIOR
        - _INCIDENTAL / 2 * fmean(_is_incidental(one, name) for name in names)
    )


def _is_incidental(one: Choice, name: str) -> bool:
    """Any page has some such text: an unlabelled one that its tagger doubts, or one in the middle of prose."""
    value = one.matches[0].values[name][0]
    is_doubtful = value.support < 0.6 or len(value.block.text) - len(value.text) > _PROSE
    return is_doubtful and one.merits[name] < 0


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
