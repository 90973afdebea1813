"""The spots of values that have a spelling of their own, such as dates and amounts."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, pairwise

from pagesight.extraction.candidates.seeker import Seeker
from pagesight.extraction.matching.dates import SHORT_PIECE, dates_in_pieces
from pagesight.extraction.matching.spots import Area, Spot
from pagesight.layout.structure.passages import Passage
from pagesight.tagging.span import Span

_PIECEMEAL = ("date", "datetime", "time", "money")  # types that pages print in several boxes
_LONGEST = 600  # characters of a part that are searched
_MOST = 40  # values of one type in one part
_WHOLE, _CENTS = re.compile(r"\D{0,4}\d[\d.,' ]*"), re.compile(r"[.,]?\s?(\d\d)(\s?[^\W\d_]{0,3}[^\w\s%]?)")
_SURE = 0.5

Found = tuple[int, int, float, str, str]  # a span, its support, what it reads as, and how it was found


def kind_of(seeker: Seeker) -> Hashable:
    """Equal for fields that have the same spots."""
    field = seeker.field
    return field.type, field.pattern, field.values, field.min, field.max, field.unit, id(field.tagger)


def find_tokens(seeker: Seeker, entry: int, passage: Passage, areas: Sequence[Area]) -> list[Spot]:
    found: dict[tuple[int, int], Found] = {}
    for each in _found(seeker, passage):
        found.setdefault(each[:2], each)
    holders = [_holder(areas, low, high) for low, high in sorted(found)] if found else []
    totals, seen = Counter(holders), Counter[Area]()
    spots = []
    for area, span in zip(holders, sorted(found), strict=True):
        low, high, support, stated, way = found[span]
        seen[area] += 1
        cuts = (way, seen[area]), (way, totals[area] - seen[area])
        spots.append(Spot(entry, low, high, area, *cuts, is_firm=not way, support=support, stated=stated))
    return spots


def _holder(areas: Sequence[Area], low: int, high: int) -> Area:
    """The smallest area around a span, or else the one in which it starts."""
    around = [area for area in areas if area.low <= low < area.high]
    return min(around or areas, key=lambda area: (area.high < high, area.high - area.low))


def _found(seeker: Seeker, passage: Passage) -> Iterator[Found]:
    def tagged(low: int, high: int) -> list[Span]:
        spans = seeker.tag(passage.text[low : min(high, low + _LONGEST)])
        return [Span(low + span.start, low + span.end, span.support) for span in spans[:_MOST]]

    for part in passage.parts:
        yield from ((*span, "", "") for span in tagged(part.low, part.high))
    if len(passage.fragments) > len(passage.parts):
        # Without a stylesheet, neighbouring elements run together: "$200" and "2 bids" read "$2002 bids".
        for at, (end, start) in enumerate(zip(passage.ends, passage.starts[1:], strict=False)):
            if (
                start - end < 2
                and passage.parts_at[at] == passage.parts_at[at + 1]
                and _may_merge(passage.text, end, start)
            ):
                for low, high in ((passage.starts[at], end), (start, passage.ends[at + 1])):
                    yield from ((*span, "", "") for span in tagged(low, high))
    if seeker.field.type in _PIECEMEAL:
        for low, high in _pieces(passage):
            yield from ((*span, "", "joined") for span in tagged(low, high) if _crosses(passage, span))
    if seeker.field.type == "money":
        yield from _with_cents(passage)
    if seeker.field.type == "date" and not seeker.constrained:
        yield from dates_in_pieces(seeker, passage)


def _may_merge(text: str, end: int, start: int) -> bool:
    return text[end - 1].isdigit() or text[start : start + 1].isdigit()


def _crosses(passage: Passage, span: Span) -> bool:
    return passage.parts_at[passage.fragment_at(span.start)] != passage.parts_at[passage.fragment_at(span.end - 1)]


def _pieces(passage: Passage) -> Iterator[tuple[int, int]]:
    """Wrapped cells, and rows of short parts."""
    parts = passage.parts[: passage.own_parts]
    for _, members in groupby(parts, key=lambda part: part.cell):
        if len(cell := list(members)) > 1:
            yield cell[0].low, cell[-1].high
    if not parts[0].cell.lane:
        for is_short, members in groupby(parts, key=lambda part: part.high - part.low <= SHORT_PIECE):
            if is_short and len(row := list(members)) > 1:
                yield row[0].low, row[-1].high


def _with_cents(passage: Passage) -> Iterator[Found]:
    """Cents in an element of their own, with no mark before them."""
    pieces = list(zip(passage.starts, passage.ends, strict=True))[: passage.own_fragments]
    for at, ((low, end), (start, high)) in enumerate(pairwise(pieces)):
        if high - start <= SHORT_PIECE and (cents := _CENTS.fullmatch(passage.text, start, high)):
            whole = passage.text[low:end]
            is_one_cell = passage.parts[passage.parts_at[at]].lane is passage.parts[passage.parts_at[at + 1]].lane
            if is_one_cell and _WHOLE.fullmatch(whole) and not re.search(r"[.,]\d\d?$", whole):
                yield low, high, _SURE, f"{re.sub(r'[., ](?=[0-9]|$)', '', whole)}.{cents[1]}{cents[2]}", "cents"
