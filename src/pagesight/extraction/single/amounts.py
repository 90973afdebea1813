"""The amounts on a page, each with what its markup and the words beside it say it is."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice

from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.matching.meaning import concepts_in
from pagesight.extraction.single.cues import text_before
from pagesight.extraction.single.markup import Markup, box_of
from pagesight.extraction.single.option import Option
from pagesight.extraction.single.subject import Subject

PRICE, CURRENT, FORMER = "price", "current_price", "former_price"
RATES = frozenset({"unit_price", "instalment"})

_SURE = 0.6  # the support of an amount that has a currency or cents
_NEAR_ELEMENTS = 4
_NEAR_BLOCKS = 3
_MOST_NEIGHBOURS = 4  # on each side
_STRUCK_TAGS = ("del", "s", "strike")
_STRUCK_NAME = re.compile("strike|line-?through|crossed", re.IGNORECASE)
_DISCOUNTED_NAME = re.compile("price.*discount(?:ed)?$", re.IGNORECASE)  # as often the reduced price as the saving
_DIGIT = re.compile(r"\d")
_WORD = re.compile(r"[^\W\d_]{4}")
_OWN_LABEL = re.compile(r"[^\d|·•;]*$")
_TIMES = re.compile(r"(?:\d\s?[x×](?:\s[^\W\d]{2,3})?|payments of)\s?$", re.IGNORECASE)  # "12x de"
_TIMES_REACH = 16  # characters
_MEASURE = re.compile(r"\s?(?:/|per\s|pro\s|par\s|por\s|al?\s)\s?\d*\s?[^\W\d]+")
# Before a colon or a number, a word belongs to what follows.
_NEXT_WORD = re.compile(r"\s?([^\W\d]+)\b(?!\s?[:：]|\s?\W?\d)")


@dataclass(slots=True, eq=False)
class Amount:
    option: Option
    value: Decimal
    box: int
    support: float  # of its spelling alone
    said: frozenset[str]  # the things that its label and its unit name
    marked: frozenset[str] = frozenset()  # those that the elements name which hold no other amount
    surrounded: frozenset[str] = frozenset()  # those that the nearest elements name, whatever else they hold
    neighbours: list["Amount"] = field(default_factory=list)  # sure ones, of other values

    @property
    def is_sure(self) -> bool:
        return self.support >= _SURE

    @property
    def place(self) -> int:
        return self.option.candidate.block.index

    @property
    def is_worded(self) -> bool:
        """Whether its text has words besides."""
        candidate = self.option.candidate
        return bool(_WORD.search(candidate.block.text.replace(candidate.text, "")))

    @property
    def kinds(self) -> frozenset[str]:
        return self.said | self.marked


def find_amounts(subject: Subject, seeker: Seeker, options: Sequence[Option]) -> list[Amount]:
    """One for each option, in their order, which is that of the page."""
    amounts, previous = [], None
    for option in options:
        own = option.candidate
        since = previous.end if previous and previous.block is own.block else 0
        amounts.append(_amount(seeker, option, text_before(subject.document.layout, own, since)))
        previous = own
    sure = [amount for amount in amounts if amount.is_sure]
    for position, amount in enumerate(sure):
        beside = sure[max(position - _MOST_NEIGHBOURS, 0) : position + _MOST_NEIGHBOURS + 1]
        amount.neighbours = [
            other for other in beside if other.value != amount.value and abs(other.place - amount.place) <= _NEAR_BLOCKS
        ]
    in_tree = sorted(sure, key=lambda amount: amount.box)
    boxes = [amount.box for amount in in_tree]
    for amount in amounts:
        low, high = bisect_left(boxes, amount.box), bisect_right(boxes, amount.box)
        around = in_tree[max(low - _MOST_NEIGHBOURS, 0) : high + _MOST_NEIGHBOURS][: 3 * _MOST_NEIGHBOURS]
        _read_markup(subject.markup, amount, [other.box for other in around if other.value != amount.value])
    return amounts


def spelled_support(seeker: Seeker, candidate: Candidate) -> float:
    """Without what a candidate loses for its look or its company."""
    return max((span.support for span in seeker.tag(candidate.text)), default=candidate.support)


def _amount(seeker: Seeker, option: Option, before: str) -> Amount:
    candidate = option.candidate
    digit = _DIGIT.search(candidate.block.text, candidate.start, candidate.end)
    box = box_of(candidate.block, digit.start() if digit else candidate.start)
    support = spelled_support(seeker, candidate)
    said = _said(candidate, before) if support >= _SURE else frozenset()
    return Amount(option, Decimal(str(option.value)), box, support, said)


def _said(candidate: Candidate, before: str) -> frozenset[str]:
    text = candidate.block.text
    label = _OWN_LABEL.search(before)
    said = set(concepts_in(label[0])) if label else set()
    if not (text.endswith(before, 0, candidate.start) or before.rstrip().endswith((":", "："))):
        said &= {CURRENT, FORMER}  # the line above is as often a badge: "Fast delivery"
    if _TIMES.search(text, max(candidate.start - _TIMES_REACH, 0), candidate.start):
        said.add("instalment")
    if measure := _MEASURE.match(text, candidate.end):
        said |= concepts_in(measure[0]) & RATES
    elif word := _NEXT_WORD.match(text, candidate.end):
        said |= concepts_in(word[1]) & {"discount", "shipping", "instalment"}
    return frozenset(said)


def _read_markup(markup: Markup, amount: Amount, others: Sequence[int]) -> None:
    if amount.option.candidate.look.struck:
        amount.marked |= {FORMER}
    for element in islice(markup.ancestors(amount.box), _NEAR_ELEMENTS):
        amount.surrounded |= markup.concepts(element)
        if not any(markup.holds(element, other) for other in others):
            amount.marked |= _marks(markup, element)


def _marks(markup: Markup, element: int) -> frozenset[str]:
    marks, names = markup.concepts(element), markup.names(element)
    if markup.boxes[element].tag in _STRUCK_TAGS or any(map(_STRUCK_NAME.search, names)):
        marks |= {FORMER}
    if "discount" in marks and any(map(_DISCOUNTED_NAME.search, names)):
        marks = marks - {"discount"} | {PRICE}
    return marks
