"""The signs by which one of a page's amounts is the price that a field asks for."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from math import log

from pagesight.extraction.candidates.seeker import Seeker
from pagesight.extraction.matching.meaning import Meaning, concepts_in
from pagesight.extraction.single.amounts import CURRENT, FORMER, PRICE, RATES, Amount
from pagesight.extraction.single.markup import Markup, box_of
from pagesight.layout import Block

Signs = dict[str, float]  # each from 0 to 1

SIGNS: tuple[str, ...] = (
    "marked",
    "marked_bare",
    "marked_otherwise",
    "said_otherwise",
    "rate",
    "total",
    "difference",
    "named",
    "paired",
)
SIGNS += ("higher", "opposed", "in_card", "elsewhere", "far_from_title", "far_from_button", "late")

_PRICES = frozenset({PRICE, CURRENT, FORMER, "advance_price", "door_price"})
_NO_PRICES = frozenset({"discount", "shipping", "starting_price", "deposit", "rating", "subtotal"})
_ELSEWHERE = re.compile(
    r"related|recommend|similar|(?:up|cross)[-_]?sell|recently|accessor|carousel|(?<![a-z])(?:header|footer|menu|nav)$"
    r"|(?:mini|header|side|top)[-_]?(?:cart|basket|bag)|(?:cart|basket)[-_]?(?:total|drawer|summary|preview|content)",
    re.IGNORECASE,
)
_BUYING = re.compile(
    r"add[-_]?(?:to)?[-_]?(?:cart|basket|bag)|buy[-_]?(?:now|button|box|btn)|cart[-_/]add", re.IGNORECASE
)
_LEAST_SHARE = 0.3  # of a former price that a reduced one is; less is a saving or an instalment
_FARTHEST = log(50)  # times as much text as around the nearest amount
_LATEST = log(8)  # amounts


def wanted_by(seeker: Seeker) -> frozenset[str]:
    """The things of the glossary that a field stands for."""
    return concepts_in(seeker.name) or Meaning(seeker.name, seeker.field.labels).concepts


def price_signs(markup: Markup, wanted: frozenset[str], amounts: Sequence[Amount], title: Block | None) -> list[Signs]:
    if wanted.isdisjoint(_PRICES):
        return [{"named": float(not wanted.isdisjoint(amount.marked))} for amount in amounts]
    of_kind = _as_former if FORMER in wanted else _as_current
    signs = [_as_any_price(amount) | of_kind(amount) for amount in amounts]
    if title and any(amount.is_sure for amount in amounts):
        surroundings = _Surroundings(markup, amounts, title)
        signs = [own | surroundings.signs(amount) for own, amount in zip(signs, amounts, strict=True)]
    return signs


def _as_any_price(amount: Amount) -> Signs:
    is_marked = not _PRICES.isdisjoint(amount.surrounded)
    is_alone = len(amount.option.candidate.block.text) == len(amount.option.candidate.text)
    return {
        "marked": is_marked and amount.is_sure,
        "marked_bare": is_alone and not amount.is_sure and not _PRICES.isdisjoint(amount.marked),
        "marked_otherwise": not (_NO_PRICES | RATES).isdisjoint(amount.marked) and CURRENT not in amount.marked,
        "said_otherwise": not _NO_PRICES.isdisjoint(amount.said),
        "rate": not RATES.isdisjoint(amount.said),
        "total": "total" in amount.kinds,
        "difference": _is_difference(amount),
    }


def _is_difference(amount: Amount) -> bool:
    pairs = combinations((other.value for other in amount.neighbours), 2)
    return any(abs(one - other) == amount.value < min(one, other) for one, other in pairs)


def _as_current(amount: Amount) -> Signs:
    """A "regular price" is the current one unless a lower one stands beside it."""
    is_higher = _has_reduction(amount)
    return {
        "named": CURRENT in amount.kinds and FORMER not in amount.kinds,
        "paired": any(FORMER in other.kinds and _reduces(amount, other) for other in amount.neighbours),
        "higher": is_higher,
        "opposed": is_higher and FORMER in amount.kinds,
    }


def _as_former(amount: Amount) -> Signs:
    is_named = FORMER in amount.kinds
    if _has_reduction(amount) and (is_named or not amount.is_worded):
        return {"named": is_named, "paired": True}
    return {"named": True} if amount.option.candidate.look.struck else {"opposed": True, "marked": 0, "marked_bare": 0}


def _has_reduction(amount: Amount) -> bool:
    return any(_reduces(other, amount) for other in amount.neighbours)


def _reduces(lower: Amount, higher: Amount) -> bool:
    is_apart = lower.place != higher.place and PRICE not in lower.kinds
    is_mentioned = is_apart and lower.is_worded and lower.option.candidate.start > 0  # "Free delivery from $50"
    is_other = is_mentioned or _is_difference(lower) or not (_NO_PRICES | RATES).isdisjoint(lower.kinds)
    is_price = CURRENT in lower.kinds or not is_other
    is_plausible = CURRENT in lower.kinds or float(lower.value) > _LEAST_SHARE * float(higher.value)
    return is_price and is_plausible and 0 < lower.value < higher.value


class _Surroundings:
    """Where an amount stands to the title and to the button that buys the thing."""

    def __init__(self, markup: Markup, amounts: Sequence[Amount], title: Block) -> None:
        self._markup, self._title, self._title_place = markup, box_of(title), title.index
        sure = [amount for amount in amounts if amount.is_sure]
        teasers: defaultdict[tuple[int, str], set[int]] = defaultdict(set)
        for amount in sure:
            for element in filter(markup.is_teaser, markup.apart_from(amount.box, self._title)):
                teasers[markup.kind(element)].add(element)
        self._cards = {card for alike in teasers.values() if len(alike) > 1 for card in alike}
        self._aside: dict[int, bool] = {}
        self._button = self._find_button()
        self._nearest = {
            landmark: min(markup.texts_around(amount.box, landmark) for amount in sure)
            for landmark in (self._title, self._button)
            if landmark is not None
        }
        self._places = sorted({each.place for each in sure if self._cards.isdisjoint(markup.ancestors(each.box))})

    def signs(self, amount: Amount) -> Signs:
        apart = self._markup.apart_from(amount.box, self._title)
        between = abs(bisect_left(self._places, amount.place) - bisect_left(self._places, self._title_place))
        return {
            "in_card": not self._cards.isdisjoint(apart),
            "elsewhere": any(map(self._is_aside, apart)),
            "far_from_title": self._remoteness(amount, self._title),
            "far_from_button": 0.0 if self._button is None else self._remoteness(amount, self._button),
            "late": min(log(1 + between) / _LATEST, 1.0),
        }

    def _remoteness(self, amount: Amount, landmark: int) -> float:
        ratio = self._markup.texts_around(amount.box, landmark) / self._nearest[landmark]
        return min(max(log(ratio), 0.0) / _FARTHEST, 1.0)

    def _is_aside(self, element: int) -> bool:
        if element not in self._aside:
            self._aside[element] = any(map(_ELSEWHERE.search, self._markup.names(element)))
        return self._aside[element]

    def _find_button(self) -> int | None:
        """Of the buttons and forms that buy something outside any card, the nearest to the title."""
        markup = self._markup
        buttons = (
            index
            for index, box in enumerate(markup.boxes)
            if box.tag in ("button", "input", "form", "a")
            if any(_BUYING.search(value) for name, value in box.attributes if name != "href")
            if self._cards.isdisjoint(markup.ancestors(index))
        )
        return min(buttons, key=lambda button: markup.texts_around(button, self._title), default=None)
