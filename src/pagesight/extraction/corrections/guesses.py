"""Ways to describe a field so that it takes, or leaves, one example. The likeliest to hold elsewhere come first."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.corrections.examples import Example
from pagesight.extraction.outcome import Match
from pagesight.extraction.saved.describing import by_look, further_traits, with_words
from pagesight.extraction.saved.format import READINGS, Cut, Heads, SavedField
from pagesight.extraction.saved.looks import describe_looks, look_distance
from pagesight.extraction.saved.sight import Sight, line, side

_Count = int | Literal["last"]
_COUNTS: tuple[_Count, ...] = (1, 2, "last", 3, 4, 5, 6)
_HEADS: tuple[Heads, ...] = ("section", "row", "column")


def readings(sight: Sight, example: Example) -> list[tuple[Cut | None, Candidate]]:
    """Each different value that the example's text can be read as."""
    seeker = example.seeker
    found: dict[tuple[int, int], tuple[Cut | None, Candidate]] = {}
    for cut in (None,) if seeker.is_token else READINGS:
        for value in sight.document.candidates(seeker, example.span.block, READINGS[cut or "block"]):
            if value.overlaps(example.span):
                found.setdefault((value.start, value.end), (cut, value))
    return list(found.values())


def like(sight: Sight, example: Example, record: Match | None) -> Iterator[SavedField]:
    """Descriptions of the example alone, which may lie in a record."""
    for cut, value in readings(sight, example):
        plain = replace(by_look([value]), cut=cut)
        if example.seeker.field.shared:
            yield from (replace(plain, heads=heads) for heads in _HEADS)
            # A labelled value of the header wins over one that is known by its look alone.
            pins: list[dict[str, Any]] = [{"preceded_by": words}] if (words := sight.words_before(value)) else []
            yield from (replace(plain, heads="section", **pin) for pin in [*pins, {"count": 1}])
            continue
        place: dict[str, Any] = {}
        if record and example.seeker is not sight.document.anchor:
            place = {"side": side(value, record.anchor), "line": line(value, record.anchor)}
        label = sight.words_before(value)
        traits: list[dict[str, Any]] = [{"preceded_by": label}] if label.endswith((":", "：")) else []
        if sight.tables.is_cell(value.block):
            traits.append({"column": sight.tables.number(value.block), "looks": ()})
        traits += [place, *(trait | place for trait in further_traits([(sight, value)]))]
        described = [replace(plain, **trait) for trait in traits]
        yield from described
        yield from (replace(saved, count=count) for saved in described[:2] for count in _COUNTS)


def widened(sight: Sight, example: Example, saved: SavedField) -> Iterator[SavedField]:
    """Descriptions of the example as well as of the values so far."""
    for _, value in readings(sight, example)[:1]:
        is_known = not look_distance(saved.looks, value.look)
        wider = saved if is_known else replace(saved, looks=saved.looks + describe_looks([value.look]))
        yield wider
        yield SavedField(saved.example, wider.looks, saved.cut, saved.heads, column=saved.column, count=saved.count)
        yield SavedField(saved.example, wider.looks, saved.cut, saved.heads)


def narrowed(sight: Sight, wrong: Candidate, saved: SavedField, others: Sequence[Candidate]) -> Iterator[SavedField]:
    """Descriptions of the other values that may leave the wrong one out, and then of its neighbours."""
    if unlike := [value for value in others if value.look != wrong.look]:
        yield replace(saved, looks=describe_looks(value.look for value in unlike))
    seen = [(sight, value) for value in others]
    if seen:
        yield with_words(saved, seen, 1)
        yield from (replace(saved, **trait) for trait in further_traits(seen))
    yield from (SavedField(cut=saved.cut, count=count) for count in _COUNTS)
