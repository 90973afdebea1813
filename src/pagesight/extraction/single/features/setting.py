"""How an option is cut, how it looks and where it stands, whichever field asks."""

import re
from collections import Counter
from itertools import accumulate, pairwise
from math import log, log1p
from typing import NamedTuple

from pagesight.extraction.candidates.pieces import ALPHANUMERIC
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.matching.features.places import mark_kinds, tint
from pagesight.extraction.matching.spelled import spelled_values
from pagesight.extraction.single.outline import Role
from pagesight.extraction.single.subject import Subject
from pagesight.tagging.metadata import folded

_WORD = re.compile(r"[\u2e80-\u9fff]|[^\W_\u2e80-\u9fff]+")
_HOST = re.compile(r"(?:@|www\.|//)([\w.-]{4,})")
_PRICE = re.compile(r"\d[.,]\d\d(?!\d)|[$£¥₠-₿]")
_SPELLED, _PROSE, _NEXT_BLOCKS = 240, 80, 25  # characters, twice; blocks


class Setting(NamedTuple):
    pieces: float
    is_row: float
    share_of_block: float
    rest_of_block: float
    opens_block: float
    closes_block: float
    opens_line: float
    closes_line: float
    opens_run: float
    closes_run: float
    runs: float
    separator_before: float
    colon_before: float
    comma_before: float
    bracket_before: float
    stop_before: float
    separator_after: float
    colon_after: float
    comma_after: float
    bracket_after: float
    stop_after: float
    word_before: float
    word_after: float
    in_word: float
    in_spelled: float
    holds_spelled: float
    goes_on_above: float
    goes_on_below: float
    size: float
    is_largest: float
    bold: float
    linked: float
    struck: float
    grey: float
    red: float
    marked: float
    in_menu: float
    in_headline: float
    in_heading: float
    in_aside: float
    in_figure: float
    in_control: float
    in_inset: float
    has_markup: float
    later_sheet: float
    across: float
    down: float
    depth: float
    progress: float
    likes: float  # other texts in its look
    echo: float  # its words come again, in a trail of links, the text or the description of a picture
    in_address: float  # of a site or a mailbox that the page prints
    is_site_name: float
    prose_follows: float
    price_follows: float
    is_labelling: float  # what follows it is a figure in a slot of its own


class Settings:
    def __init__(self, subject: Subject) -> None:
        self._subject, blocks, page = subject, subject.document.blocks, subject.document.layout.page
        self._likes = Counter(look for look, _ in {(block.look, block.text) for block in blocks})
        pictures = {box.text for box in page.boxes if box.kind == "image"}
        self._printings = Counter(pair for text in (*(b.text for b in blocks), *pictures) for pair in _pairs(text))
        self._hosts = " ".join({folded(host) for block in blocks for host in _HOST.findall(block.text)})
        stated = subject.statements.about("site_name", None, None) if subject.statements else []
        self._site_names = {folded(text) for text, _ in stated}
        self._largest = max((block.look.prominence for block in blocks), default=1)
        lengths = (len(b.text) * (1 - share) for b, share in zip(blocks, subject.outline.link_share, strict=True))
        self._prose = [0, *accumulate(length * (length > _PROSE) for length in lengths)]
        self._prices = [
            0,
            *accumulate(len(block.text) < _PROSE and bool(_PRICE.search(block.text)) for block in blocks),
        ]
        self._sheets = {sheet.number: sheet for sheet in page.sheets}

    def of(self, value: Candidate) -> Setting:
        subject, block, last, look, text = self._subject, value.block, value.pieces[-1], value.look, value.text
        outline, pairs, sheet = subject.outline, subject.pairs, self._sheets[block.sheet]
        before, after = block.text[max(value.start - 8, 0) : value.start], last.block.text[last.end : last.end + 8]
        slot, closing = pairs.slot_at(block, value.start), pairs.slot_at(last.block, last.end - 1)
        above, (_, right, _, below) = pairs.around(slot).above, pairs.around(closing)
        spelled = spelled_values(block.text[:_SPELLED])
        role, words, bare = outline.role(block), _pairs(text), folded(text)
        following = min(block.index + _NEXT_BLOCKS, len(outline.blocks))
        return Setting(
            log(len(value.pieces)),
            last.block.top < block.bottom - look.size / 2 and last is not value,
            (value.end - value.start) / len(block.text),
            log1p((len(block.text) - value.end + value.start) / 20),
            not ALPHANUMERIC.search(block.text, block.runs[0].start, value.start),
            not ALPHANUMERIC.search(last.block.text, last.end),
            not ALPHANUMERIC.search(block.text, slot.start, value.start),
            not ALPHANUMERIC.search(last.block.text, last.end, closing.end),
            not ALPHANUMERIC.search(block.text, block.run_at(value.start).start, value.start),
            not ALPHANUMERIC.search(last.block.text, last.end, last.block.run_at(last.end - 1).end),
            min(sum(value.start < run.start < value.end for run in block.runs), 3) / 2,
            *mark_kinds(before.rstrip(" ")[-1:]),
            *mark_kinds(after.lstrip(" ")[:1]),
            before.rstrip()[-1:].isalnum(),
            after.lstrip()[:1].isalnum(),
            bool(re.search(r"\w[-/.]?$", before) or re.match(r"[-/.]?\w", after)),
            any(low < edge < high for low, high, _ in spelled for edge in (value.start, value.end)),
            any(value.start <= low and high <= value.end for low, high, _ in spelled),
            bool(above and above.block.look == look and slot.top - above.bottom < look.size / 2),
            bool(below and below.block.look == look and below.top - closing.bottom < look.size / 2),
            min(max(log(max(look.prominence, 1) / outline.text_size), -0.7), 1),
            look.prominence >= self._largest,
            look.bold,
            look.linked,
            look.struck,
            *tint(look.color),
            block.marked,
            outline.in_menu(block),
            Role.HEADLINE in role,
            Role.HEADING in role,
            Role.ASIDE in role,
            Role.FIGURE in role,
            Role.CONTROL in role,
            Role.INSET in role,
            subject.tree.has_markup,
            block.sheet != outline.blocks[0].sheet,
            min(max(slot.left / max(sheet.width, 1), 0), 1),
            min(max((slot.top - sheet.top) / max(sheet.height, 1), 0), 1),
            log1p(max(slot.top, 0) / 200) / 2,
            block.index / len(outline.blocks),
            min(log(max(self._likes[look], 1)), 4) / 2,
            sum(self._printings[pair] > 1 for pair in words) / (len(words) + 2),
            len(bare) > 3 and bare[:8] in self._hosts,
            bare in self._site_names,
            log1p((self._prose[following] - self._prose[block.index + 1]) / 200) / 2,
            self._prices[following] > self._prices[block.index + 1],
            bool(right and not right.is_worded and right.block.index == block.index + 1),
        )


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(_WORD.findall(text.casefold())))
