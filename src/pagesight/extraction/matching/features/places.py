"""How a spot looks, where it stands in its entry, and what lies on either side of it."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import log, log1p
from typing import NamedTuple

from pagesight.extraction.matching.spelled import spelled_in
from pagesight.extraction.matching.spots import Spot, are_names, goes_on
from pagesight.layout.structure.passages import WORD, Passage, Template
from pagesight.layout.structure.tree import Tree
from pagesight.tagging.span import Span

_MARKS = {
    "separator": "|·•/–—-\t;›»~｜",
    "colon": ":：",
    "comma": ",，、",
    "bracket": "()[]（）【】",
    "stop": '.?!。"“”„«',
}
_KIND_OF_MARK = {mark: number for number, marks in enumerate(_MARKS.values()) for mark in marks}
_LETTERS = re.compile(r"[\W_]+")
_IN_FIGURE = re.compile(r"\d[.,:/]\d")
_NEAR = 3  # characters
_HEADING_DEPTH = 4  # elements


class Place(NamedTuple):
    in_heading: float
    heading_recurs: float
    heading_distance: float
    is_spanning: float
    is_repeated: float
    in_lane: float
    offset: float
    is_first_part: float
    is_last_part: float
    part_number: float
    across: float
    down: float
    size_in_entry: float
    size_in_page: float
    is_largest: float
    bold: float
    italic: float
    linked: float
    main_link: float
    struck: float
    grey: float
    red: float
    in_heading_tag: float
    in_time_tag: float
    in_marker: float


class Borders(NamedTuple):
    parts: float
    looks: float
    links: float
    is_area: float
    is_firm: float
    share_of_area: float
    share_of_part: float
    opens_cell: float
    closes_cell: float
    opens_part: float
    closes_part: float
    opens_fragment: float
    closes_fragment: float
    opens_look: float
    closes_look: float
    goes_on_above: float
    goes_on_below: float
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
    value_before: float
    value_after: float
    opens_with_value: float
    closes_with_value: float
    values: float
    template_before: float
    template_after: float
    opens_with_template: float
    closes_with_template: float
    template: float
    said_in_markup: float
    said_in_address: float
    said_twice: float
    is_cell: float
    is_part: float
    is_link: float
    joins_unlike_parts: float
    opens_in_running_text: float
    closes_in_running_text: float
    splits_word: float
    splits_figure: float
    spelled_before: float
    spelled_after: float
    opens_with_spelled: float
    closes_with_spelled: float
    spelled: float
    splits_spelled: float


class _Edge(NamedTuple):
    """Either end of a spot, and what lies beyond it."""

    fragment: int
    part: int
    ends_cell: bool
    ends_part: bool
    ends_fragment: bool
    ends_look: bool
    goes_on: bool
    marks: tuple[bool, bool, bool, bool, bool]
    in_running_text: bool
    splits_word: bool
    splits_figure: bool
    splits_spelled: bool


_OFFSET = Place._fields.index("offset")


class Surroundings:
    """What all the spots of one entry are measured against."""

    def __init__(
        self, passage: Passage, tree: Tree, template: Template, values: Sequence[Span], body_size: float
    ) -> None:
        self._passage, self._tree, self._values, self._body_size = passage, tree, values, body_size
        own = passage.fragments[: passage.own_fragments]
        self.root = tree.holder(min(each.box for each in own), max(each.box for each in own))
        self._left, self._top = min(each.left for each in own), min(each.top for each in own)
        self._width = max(each.right for each in own) - self._left + 1
        self._height = max(each.bottom for each in own) - self._top + 1
        self._largest = max(each.look.prominence for each in own)
        self._template = [span for part in passage.parts for span in template.spans(passage, part)]
        boxes = [tree.boxes[index] for index in passage.entry.boxes[:400]]
        links = Counter(box.link for box in boxes if box.link and (box.tag == "a" or box.kind == "image"))
        self._main_link = max(links, key=links.__getitem__, default=None)
        titles = (value for box in boxes for name, value in box.attributes if name in ("title", "alt", "aria-label"))
        self._titles = {_bare(title) for title in titles}
        self._address = " ".join(links).casefold()
        self._spelled = spelled_in(passage)
        self._repeats = Counter(part.stretch.text for part in passage.parts)
        # Many spots share a fragment or a border.
        self._places: dict[int, Place] = {}
        self._spreads: dict[tuple[int, int], tuple[float, float, bool, bool]] = {}
        self._openings: dict[int, _Edge] = {}
        self._closings: dict[int, _Edge] = {}

    def place(self, spot: Spot) -> tuple[float, ...]:
        passage = self._passage
        at = passage.fragment_at(spot.low)
        if at + 1 < len(passage.starts) and passage.ends[at] - spot.low < _NEAR < spot.high - passage.starts[at + 1]:
            at += 1  # a sign or a mark may have a look of its own
        place = self._places.get(at) or self._places.setdefault(at, self._place(at))
        offset = 0 if place.in_heading else min(spot.low / passage.own_end, 1)
        return *place[:_OFFSET], offset, *place[_OFFSET + 1 :]

    def _place(self, at: int) -> Place:
        passage = self._passage
        fragment, number = passage.fragments[at], passage.parts_at[at]
        part, look = passage.parts[number], fragment.look
        tags = self._tags(fragment.box)
        grey, red = tint(look.color)
        return Place(
            in_heading=bool(part.heading),
            heading_recurs=bool(part.heading and part.heading.siblings > 1),
            heading_distance=log1p(part.heading.distance) if part.heading else 0,
            is_spanning=part.cell.source == "spanning",
            is_repeated=part.cell.source == "repeated",
            in_lane=bool(part.cell.lane),
            offset=0,
            is_first_part=number == 0,
            is_last_part=number == passage.own_parts - 1,
            part_number=0 if part.heading else log1p(number) / 3,
            across=min(max((fragment.left - self._left) / self._width, 0), 1),
            down=min(max((fragment.top - self._top) / self._height, 0), 1),
            size_in_entry=min(look.prominence / self._largest, 1.5),
            size_in_page=min(max(log(look.size / self._body_size), -1), 1),
            is_largest=look.prominence >= self._largest,
            bold=look.bold,
            italic=look.italic,
            linked=look.linked or look.underline,
            main_link=bool(fragment.link) and fragment.link == self._main_link,
            struck=look.struck,
            grey=grey,
            red=red,
            in_heading_tag=any(tag[:1] == "h" and tag[1:].isdigit() for tag in tags),
            in_time_tag="time" in tags,
            in_marker=fragment.marker,
        )

    def _tags(self, box: int) -> list[str]:
        tags: list[str] = []
        while len(tags) < _HEADING_DEPTH and (box := self._tree.parents[box]) > 0:
            tags.append(self._tree.boxes[box].tag)
        return tags

    def borders(self, spot: Spot) -> Borders:
        passage, low, high = self._passage, spot.low, spot.high
        left = self._openings.get(low) or self._openings.setdefault(low, self._opening(low))
        right = self._closings.get(high) or self._closings.setdefault(high, self._closing(high))
        reach = left.fragment, right.fragment
        looks, links, is_link, is_mixed = self._spreads.get(reach) or self._spreads.setdefault(
            reach, self._spread(*reach)
        )
        opening, closing, own = passage.parts[left.part], passage.parts[right.part], passage.text[low:high]
        words = WORD.findall(own[:80].casefold()) if self._address else ()
        return Borders(
            log(right.part - left.part + 1),
            looks,
            links,
            high - low + _NEAR >= spot.area.high - spot.area.low,
            spot.is_firm,
            min((high - low) / (spot.area.high - spot.area.low), 1),
            (high - low) / (closing.high - opening.low),
            left.ends_cell,
            right.ends_cell,
            left.ends_part,
            right.ends_part,
            left.ends_fragment,
            right.ends_fragment,
            left.ends_look,
            right.ends_look,
            left.goes_on,
            right.goes_on,
            *left.marks,
            *right.marks,
            *_beside(self._values, low, high),
            *_beside(self._template, low, high),
            bool(self._titles) and _bare(own) in self._titles,
            sum(len(word) for word in words if len(word) > 2 and word in self._address) / min(len(own), 80),
            self._repeats.get(own, 0) > 1,
            bool(opening.cell.lane) and left.ends_cell and right.ends_cell and opening.cell is closing.cell,
            left.ends_part and right.ends_part and opening is closing,
            left.ends_fragment and right.ends_fragment and is_link,
            is_mixed,
            left.in_running_text,
            right.in_running_text,
            left.splits_word + right.splits_word,
            left.splits_figure or right.splits_figure,
            *_beside(self._spelled, low, high),
            left.splits_spelled or right.splits_spelled,
        )

    def _opening(self, low: int) -> _Edge:
        passage, text = self._passage, self._passage.text
        at = passage.fragment_at(low)
        number, start = passage.parts_at[at], passage.starts[at]
        part, above = passage.parts[number], passage.parts[number - 1] if 0 < number < passage.own_parts else None
        before = text[max(part.low, low - 12) : low]
        opens_part = not _bare(before)
        opens = opens_part or (low - start < _NEAR and not _bare(text[start:low]))
        return _Edge(
            at,
            number,
            opens_part and not (above and above.cell is part.cell),
            opens_part,
            opens,
            opens_part or (opens and passage.fragments[at - 1].look != passage.fragments[at].look),
            bool(opens_part and above and goes_on(above, part)),
            mark_kinds(before.rstrip(" ")[-1:]),
            not opens and before.rstrip()[-1:].isalnum(),
            bool(before) and (before[-1] + text[low]).isalnum(),
            bool(_IN_FIGURE.fullmatch(before[-2:] + text[low])),
            any(span.start < low < span.end for span in self._spelled),
        )

    def _closing(self, high: int) -> _Edge:
        passage, text, fragments = self._passage, self._passage.text, self._passage.fragments
        at = passage.fragment_at(high - 1)
        number, end = passage.parts_at[at], passage.ends[at]
        part, below = passage.parts[number], passage.parts[number + 1] if number + 1 < passage.own_parts else None
        after = text[high : min(part.high, high + 12)]
        closes_part = not _bare(after)
        closes = closes_part or (end - high < _NEAR and not _bare(text[high:end]))
        return _Edge(
            at,
            number,
            closes_part and not (below and below.cell is part.cell),
            closes_part,
            closes,
            closes_part or (closes and at + 1 < len(fragments) and fragments[at + 1].look != fragments[at].look),
            bool(closes_part and below and goes_on(part, below)),
            mark_kinds(after.lstrip(" ")[:1]),
            not closes and after.lstrip()[:1].isalnum(),
            bool(after) and (text[high - 1] + after[0]).isalnum(),
            bool(_IN_FIGURE.fullmatch(text[high - 1] + after[:2])),
            any(span.start < high < span.end for span in self._spelled),
        )

    def _spread(self, first: int, last: int) -> tuple[float, float, bool, bool]:
        """Of some fragments: their looks, their links, whether they are one whole link and whether unlike parts."""
        passage = self._passage
        worded = [each for each in passage.fragments[first : last + 1] if len(each.text) > 1 or each.text.isalnum()]
        parts = passage.parts[passage.parts_at[first] : passage.parts_at[last] + 1]
        return (
            min(len({each.look.key for each in worded}), 4) / 2,
            min(len({each.link for each in worded}), 4) / 2,
            self._is_whole_link(first, last),
            not all(goes_on(*pair) or are_names(*pair) for pair in pairwise(parts)),
        )

    def _is_whole_link(self, first: int, last: int) -> bool:
        fragments = self._passage.fragments
        link = fragments[first].link
        beside = (fragments[at].link for at in (first - 1, last + 1) if 0 <= at < len(fragments))
        return bool(link) and fragments[last].link == link and link not in beside


@lru_cache(maxsize=8192)
def _bare(text: str) -> str:
    return _LETTERS.sub("", text).casefold()


@lru_cache(maxsize=1024)
def mark_kinds(character: str) -> tuple[bool, bool, bool, bool, bool]:
    kind = _KIND_OF_MARK.get(character)
    return kind == 0, kind == 1, kind == 2, kind == 3, kind == 4


def _beside(spans: Sequence[tuple[int, int] | Span], low: int, high: int) -> tuple[bool, bool, bool, bool, float]:
    """Whether one ends just before, starts just after, opens or closes a stretch of text, and how much they cover."""
    if not spans:
        return False, False, False, False, 0
    before = after = opens = closes = False
    covered = 0
    for span in spans:
        start, end = span[0], span[1]
        if end <= low:
            before = before or low - end <= _NEAR
        elif start >= high:
            after = after or start - high <= _NEAR
        else:
            opens, closes = opens or start <= low + 1, closes or end >= high - 1
            covered += min(end, high) - max(start, low)
    return before, after, opens, closes, min(covered / (high - low), 1)


@lru_cache(maxsize=1024)
def tint(color: str) -> tuple[float, float]:
    red, green, blue = (int(color[at : at + 2], 16) / 255 for at in (1, 3, 5))
    return min(red, green, blue), max(red - max(green, blue), 0)
