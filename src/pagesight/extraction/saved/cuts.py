"""A field's values → the way to cut them from their blocks."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from pagesight.extraction.candidates.seeker import Candidate, Completed, Seeker
from pagesight.extraction.saved.format import READINGS, Cut, Joins, SavedField
from pagesight.extraction.saved.sight import Sight

_SAMPLE = 200  # values
_ELEMENTS_TRIED = 6
_NEARBY = 40  # characters
_USUAL = 1 / 3
_LEADS = re.compile(r"(?:[^\W\d_]+ ?){0,2}\W*$"), re.compile(r"[^\W\d_]*\W*$"), re.compile(r"\W*$")
_TRAILS = re.compile(r"\W*[^\W\d_]*"), re.compile(r"\W*")
_JOINS: tuple[Joins, ...] = ("lines", "box", "outer box", "look")


def ways_to_cut(sight: Sight, seeker: Seeker, values: Sequence[Candidate]) -> list[SavedField]:
    """First those that give the most values' first pieces exactly, and of those the plainest."""
    sample = values[:: len(values) // _SAMPLE + 1]
    whole = SavedField(joins=next(ways_to_join(values), None), attribute=_attribute(sight, sample))

    def hits(saved: SavedField) -> int:
        return sum(opening_of(sight, seeker, saved, value) is not None for value in sample)

    ways = {way: hits(way) for way in _ways(sight, seeker, whole, sample)}
    return sorted(ways, key=lambda way: -ways[way])


def opening_of(sight: Sight, seeker: Seeker, saved: SavedField, value: Candidate) -> Candidate | None:
    """A value's first piece as a description cuts it, if it does."""
    openings = sight.cutter.openings(seeker, saved, value.block)
    return next((each for each in openings if _span(each) == _span(value)), None)


def ways_to_join(values: Sequence[Candidate]) -> Iterator[Joins]:
    counts = {len(value.pieces) for value in values}
    if counts != {1}:
        yield from counts if len(counts) == 1 else ()
        yield from _JOINS


def _span(value: Candidate) -> tuple[int, int]:
    return (value.items[0].start, value.items[-1].end) if value.items else (value.start, value.end)


def _ways(sight: Sight, seeker: Seeker, whole: SavedField, values: Sequence[Candidate]) -> Iterator[SavedField]:
    cuts: list[Cut | None] = [None] if seeker.is_token else list(READINGS)
    yield from (replace(whole, cut=cut) for cut in cuts)
    elements = sight.markup.selectors(values)[:_ELEMENTS_TRIED]
    frames = [replace(whole, cut="element", element=element) for element in elements]
    yield from frames
    befores = [value.block.text[max(value.start - _NEARBY, 0) : value.start] for value in values]
    afters = [value.block.text[value.end : value.end + _NEARBY] for value in values]
    leads = [_usual(map(words.search, befores)) for words in _LEADS]
    trails = [_usual(map(words.match, afters)) for words in _TRAILS]
    for frame in (replace(whole, cut="block"), replace(whole, cut="run"), *frames[:1]):
        for lead in dict.fromkeys([None, *leads]):
            yield from (replace(frame, cut_after=lead, cut_before=trail) for trail in dict.fromkeys([None, *trails]))


def _usual(found: Iterable[re.Match[str] | None]) -> str | None:
    """The commonest words, if they are more than one record's."""
    counts = Counter(match[0] for match in found if match and match[0])
    return next((words for words, count in counts.most_common(1) if count > _USUAL * counts.total()), None)


def _attribute(sight: Sight, values: Sequence[Candidate]) -> str | None:
    completed = (value for value in values if isinstance(value, Completed))
    names = Counter(name for v in completed for name, text in sight.markup.attributes(v).items() if text == v.stated)
    return next((name for name, _ in names.most_common(1)), None)
