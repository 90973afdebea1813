"""The lanes of a region, parted by gutters of white space."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass, field

from pagesight.layout.structure.grids.phrases import Phrase, Space, Tier
from pagesight.layout.structure.grids.regions import ALIGNED
from pagesight.layout.structure.grids.tables import Extent

_EXACT = 0.12  # em, within which a word starts or ends where its column does


@dataclass(slots=True, eq=False)
class _Column:
    left: float
    right: float
    tiers: set[int] = field(default_factory=set)


class Lanes:
    def __init__(self, extents: list[Extent]) -> None:
        self.extents = extents
        self._lefts, self._rights = [left for left, _ in extents], [right for _, right in extents]

    def under(self, left: float, right: float) -> range:
        return range(bisect_right(self._rights, left), bisect_left(self._lefts, right))

    def nearest(self, phrase: Phrase) -> int:
        """The lane that a phrase lines up with, or else overlaps most or stands nearest to."""
        lanes = self.under(phrase.left, phrase.right)
        if len(lanes) == 1:
            return lanes[0]
        reach = ALIGNED * phrase.look.size
        if lanes and phrase.is_figure and abs(self._rights[lanes[-1]] - phrase.right) < reach:
            return lanes[-1]
        if lanes and not phrase.is_figure and phrase.left < self._lefts[lanes[0]] + 4 * reach:
            return lanes[0]
        near = lanes or range(max(lanes.start - 1, 0), min(lanes.start + 1, len(self.extents)))
        return max(near, key=lambda lane: min(self._rights[lane], phrase.right) - max(self._lefts[lane], phrase.left))

    def cuts(self, phrase: Phrase) -> list[Space]:
        """The spaces at which a phrase is two cells that stand close."""
        lanes = self.under(phrase.left, phrase.right)
        spaces, reach = phrase.breaks() if len(lanes) > 1 else [], _EXACT * phrase.look.size
        cuts = []
        for lane in lanes[1:]:
            end, start = self._rights[lane - 1], self._lefts[lane]
            fitting = [
                space
                for space in spaces
                if abs(space.right - start) < reach
                or (space.left < start and space.right > end and _ends_flush(phrase, space, end, self._rights[lane]))
            ]
            cuts += fitting[-1:]
        return sorted(set(cuts))

    def place(self, tier: Tier) -> Tier:
        """The tier with each phrase in a lane. A phrase alone is a heading or a note, unless it fits several lanes."""
        phrases = [part for phrase in tier.phrases for part in phrase.cut(self.cuts(phrase))]
        if len(tier.phrases) == 1 and (len(phrases) < 3 or any(len(self.under(p.left, p.right)) > 1 for p in phrases)):
            phrases = list(tier.phrases)
        for phrase in phrases:
            phrase.lane = self.nearest(phrase)
        return Tier(phrases, tier.top, tier.bottom, tier.size)


def _ends_flush(phrase: Phrase, space: Space, end: float, next_end: float) -> bool:
    reach = _EXACT * phrase.look.size
    return abs(space.left - end) < reach or abs(phrase.right - next_end) < reach


def find_lanes(rows: list[Tier]) -> Lanes:
    """Narrow phrases found the columns, and wider ones widen them or join those that no row fills both of."""
    columns: list[_Column] = []
    bridges: list[Phrase] = []
    numbered = [(number, phrase) for number, tier in enumerate(rows) for phrase in tier.phrases]
    for number, phrase in sorted(numbered, key=lambda item: item[1].right - item[1].left):
        low = bisect_right(columns, phrase.left, key=lambda column: column.right)
        high = bisect_left(columns, phrase.right, key=lambda column: column.left)
        met = columns[low:high]
        if not met:
            columns.insert(low, _Column(phrase.left, phrase.right, {number}))
        elif len(met) == 1 or _are_one(met, number):
            column = _merged(met)
            column.left, column.right = min(column.left, phrase.left), max(column.right, phrase.right)
            column.tiers.add(number)
            columns[low:high] = [column]
        else:
            bridges.append(phrase)
    return _without_false_gutters(columns, bridges)


def _are_one(columns: list[_Column], number: int) -> bool:
    """Indented and ragged text makes columns that no tier has two of."""
    tiers = [column.tiers for column in columns]
    return len(set().union(*tiers)) == sum(map(len, tiers)) and all(number not in own for own in tiers)


def _merged(columns: list[_Column]) -> _Column:
    first = columns[0]
    for column in columns[1:]:
        first.right = column.right
        first.tiers |= column.tiers
    return first


def _without_false_gutters(columns: list[_Column], bridges: list[Phrase]) -> Lanes:
    """A gap that more rows write across than keep is a wide space."""
    lanes = Lanes([(column.left, column.right) for column in columns])
    crossed = Counter(
        lane
        for phrase in bridges
        for part in phrase.cut(lanes.cuts(phrase))
        for lane in lanes.under(part.left, part.right)[1:]
    )
    kept = columns[:1]
    for lane, column in enumerate(columns[1:], 1):
        if crossed[lane] > len(column.tiers & kept[-1].tiers):
            _merged([kept[-1], column])
        else:
            kept.append(column)
    lanes = Lanes([(column.left, column.right) for column in kept])
    for phrase in bridges:
        if len(met := lanes.under(phrase.left, phrase.right)) == 1:
            column = kept[met[0]]
            column.left, column.right = min(column.left, phrase.left), max(column.right, phrase.right)
    return Lanes([(column.left, column.right) for column in kept])
