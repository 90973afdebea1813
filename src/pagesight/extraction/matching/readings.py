"""What a field makes of a spot: the value within it, how well that fits its type, and its items if it is a list."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pagesight.extraction.candidates.pieces import LETTER
from pagesight.extraction.candidates.seeker import Seeker
from pagesight.extraction.matching.spots import Spot
from pagesight.layout.structure.passages import Passage
from pagesight.tagging.span import Span

_NAMES = ("person", "organization", "place")  # their taggers may miss a part of a name, so the whole is offered too
_LONGEST_NAME, _LONGEST_TITLE = 200, 400  # characters
_LONGEST_LIST = 3000
_ITEM = re.compile(r"[^\s,;|·•、](?:[^,;|·•、]*[^\s,;|·•、])?")


class Reading(NamedTuple):
    low: int
    high: int
    support: float
    tagged: float  # the share of it that the tagger accounts for
    names: int  # that the tagger found
    items: Sequence[Span] = ()


def read_spot(seeker: Seeker, passage: Passage, spot: Spot) -> Iterator[Reading]:
    low, high, field = spot.low, spot.high, seeker.field
    if seeker.is_token:
        yield Reading(low, high, spot.support, 1.0, 1)
        return
    longest = _LONGEST_LIST if field.many else _LONGEST_NAME if field.type in _NAMES else _LONGEST_TITLE
    if high - low > longest and field.type not in ("text", "paragraph"):
        return
    text = _as_list(passage, low, high) if field.many else passage.text[low:high]
    if seeker.labels.name(text) == 1 or (field.granularity and not _is_grain(field.granularity, passage, spot)):
        return
    spans = seeker.tag(text)
    if not spans:
        if not seeker.constrained and (LETTER.search(text) or field.type not in _NAMES):
            yield Reading(low, high, 0.0, 0.0, 0)
        return
    start, end = low + spans[0].start, low + spans[-1].end
    length = sum(span.end - span.start for span in spans)
    support = sum(span.support * (span.end - span.start) for span in spans) / max(length, 1)
    items = _items(seeker, text, low, spans) if field.many else ()
    yield Reading(start, end, support, min((length + 2 * len(spans) - 2) / (high - low), 1), len(spans), items)
    if field.type in _NAMES and not (seeker.constrained or field.many) and (start, end) != (low, high):
        yield Reading(low, high, support, length / (high - low), len(spans))


def _items(seeker: Seeker, text: str, low: int, spans: Sequence[Span]) -> list[Span]:
    field = seeker.field
    if len(spans) == 1 and not field.join and field.type in ("text", "organization", "place"):
        spans = [Span(*item.span(), spans[0].support) for item in _ITEM.finditer(text, spans[0].start, spans[0].end)]
    return [Span(low + span.start, low + span.end, span.support) for span in spans]


def _as_list(passage: Passage, low: int, high: int) -> str:
    """The text with a separator between its parts, and in place of any notes in another size or slant."""
    first, last = passage.fragment_at(low), passage.fragment_at(high - 1)
    if first == last:
        return passage.text[low:high]
    letters, fragments = list(passage.text[low:high]), passage.fragments
    lead = next((each.look for each in fragments[first : last + 1] if LETTER.search(each.text)), fragments[first].look)
    for at in range(first + 1, last + 1):
        fragment, before = fragments[at], passage.parts[passage.parts_at[at - 1]]
        start, end = passage.starts[at] - low, min(passage.ends[at], high) - low
        look = fragment.look
        is_greyed = look.color != lead.color and not (look.linked or lead.linked or look.bold or lead.bold)
        if ((look.size, look.italic) != (lead.size, lead.italic) or is_greyed) and LETTER.search(fragment.text):
            letters[start:end] = ";".ljust(end - start)
        elif passage.parts_at[at] != passage.parts_at[at - 1]:
            has_wrapped = fragment.unit < 0 and "," in before.stretch.text
            if not has_wrapped and letters[start - 2 : start - 1] != [","]:
                letters[start - 1] = ";"
    return "".join(letters)


def _is_grain(granularity: str, passage: Passage, spot: Spot) -> bool:
    first, last = passage.fragment_at(spot.low), passage.fragment_at(spot.high - 1)
    if granularity == "block":
        return spot.cut == spot.cut_from_end and passage.parts[passage.parts_at[first]].low >= passage.starts[first] - 4
    if granularity == "box":
        return first == last
    return len({fragment.look for fragment in passage.fragments[first : last + 1]}) == 1
