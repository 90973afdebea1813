"""Options for the text that names the page's subject."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from math import log

from pagesight.extraction.candidates.pieces import Piece, Reading
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.single.option import Option
from pagesight.extraction.single.outline import Role
from pagesight.extraction.single.site import Template
from pagesight.extraction.single.stated import confirm
from pagesight.extraction.single.subject import Subject
from pagesight.layout import Block
from pagesight.tagging.metadata import folded

_WORD = re.compile(r"[\u2e80-\u9fff]|[^\W_\u2e80-\u9fff]+")
_LONGEST = 400  # characters
_SUPPORT = 0.6  # taggers know titles by their wording, and a thing may be called anything
_PROMINENCE = 2.5  # for each e-fold of the usual text's size
_TALLEST = 2.0  # times the usual size; beyond it, a masthead is no likelier than a headline
_HEADLINE = 1.0
_CONFIRMED = 4.0
_LINKED = 0.7
_ASIDE = 1.5
_ONE_OF_MANY = 0.9  # for each e-fold of other texts in its look
_ECHO = 1.5  # its words come again, in a trail of links, the text or the description of a picture
_TEMPLATE = 4.0
_PART = 1.0


def find_headlines(subject: Subject, seeker: Seeker, template: Template) -> list[Option]:
    outline = subject.outline
    blocks = [block for block in subject.blocks if len(block.text) <= _LONGEST]
    options = [Option(c, folded(c.text)) for block in blocks for c in _candidates(subject, seeker, block)]
    options = confirm(subject, seeker, options)
    alike = Counter(look for look, _ in {(block.look, block.text) for block in blocks})
    printings = _printings(subject)
    site_names = (
        {folded(text) for text, _ in subject.statements.about("site_name", None, None)} if subject.statements else set()
    )
    for option in options:
        candidate = option.candidate
        block, look, role = candidate.block, candidate.look, outline.role(candidate.block)
        option.slots = ((outline.path(block), look.key), (look.key,))
        option.label = float(seeker.labels.beside(block.text, candidate.start, candidate.end) == 1)
        option.merit = (
            log(max(candidate.support, 0.05)) * _SUPPORT
            + _PROMINENCE * log(min(max(look.prominence, 1) / outline.text_size, _TALLEST * 1.15))
            + _HEADLINE * (Role.HEADLINE in role and look.prominence >= outline.text_size) * (1 + option.confirmed)
            + _CONFIRMED * max(option.confirmed, option.label)
            + _ECHO * _echo(candidate.text, printings)
            - _LINKED * (look.linked + block.marked)
            - _ASIDE * bool(role & (Role.ASIDE | Role.CONTROL))
            - _ONE_OF_MANY * min(log(max(alike[look], 1)), 2.5)
            - _TEMPLATE * max(template.share(block) ** 2, option.value in site_names)
            - _PART * block.text.endswith((".", ":", "…"))
            - _PART * (1 - len(candidate.text) / len(block.text))
        )
    return options


def likeliest_title(subject: Subject, template: Template) -> Block | None:
    """Going by its own merit, before any other field has a say."""
    anchor = subject.document.anchor
    options = [] if anchor.is_token else find_headlines(subject, anchor, template)
    return max(options, key=lambda option: option.merit).candidate.block if options else None


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(_WORD.findall(text.casefold())))


def _printings(subject: Subject) -> Counter[tuple[str, str]]:
    pictures = {box.text for box in subject.document.layout.page.boxes if box.kind == "image"}
    texts = (*(block.text for block in subject.blocks), *pictures)
    return Counter(pair for text in texts for pair in _pairs(text))


def _echo(text: str, printings: Counter[tuple[str, str]]) -> float:
    pairs = _pairs(text)
    return sum(printings[pair] > 1 for pair in pairs) / (len(pairs) + 2)


def _elements(subject: Subject, block: Block) -> Iterator[Piece]:
    """A heading may hold a kicker or a badge, which only a stylesheet would have set apart."""
    boxes = subject.document.layout.page.boxes
    placed = zip(block.starts, block.fragments, strict=True)
    for _, group in groupby(placed, key=lambda each: boxes[each[1].box].parent):
        members = list(group)
        yield members[0][0], members[-1][0] + len(members[-1][1].text)


def _candidates(subject: Subject, seeker: Seeker, block: Block) -> list[Candidate]:
    readings = [reading for reading in (Reading.RUN, Reading.BLOCK) if reading in seeker.readings] or seeker.readings
    found = [c for reading in readings for c in subject.document.candidates(seeker, block, reading)]
    if Role.HEADING in subject.outline.role(block) and seeker.field.granularity is None:
        found += filter(None, (seeker.phrase(block, piece) for piece in _elements(subject, block)))
    return list({(candidate.start, candidate.end): candidate for candidate in found}.values())
