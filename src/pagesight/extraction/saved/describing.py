"""A field's values → its description: what nearly all of them have in common."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, TypeVar

from msgspec.structs import replace

from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.outcome import Match
from pagesight.extraction.saved.format import SavedField
from pagesight.extraction.saved.looks import describe_looks
from pagesight.extraction.saved.sight import Sight, separator, word_after

T = TypeVar("T")
Seen = tuple[Sight, Candidate]

NEARLY_ALL = 0.9
ENOUGH = 3  # values, to tell a template's word from a coincidence
_EXAMPLE_LENGTH = 60


def usual(values: Iterable[T], share: float = NEARLY_ALL) -> T | None:
    counts = Counter(values)
    return next((value for value, count in counts.most_common(1) if count >= share * counts.total()), None)


def printed(values: Sequence[Candidate]) -> tuple[str, ...]:
    return tuple(text for value in values for text in value.texts)


def differing(found: Sequence[Match], wanted: Sequence[Match]) -> int:
    def whole(match: Match) -> frozenset[tuple[str, tuple[str, ...]]]:
        return frozenset((name, printed(values)) for name, values in match.values.items() if values)

    ours, theirs = Counter(map(whole, found)), Counter(map(whole, wanted))
    return max((ours - theirs).total(), (theirs - ours).total())


def by_look(values: Sequence[Candidate]) -> SavedField:
    text = " ".join(values[len(values) // 2].text.split())
    example = text if len(text) <= _EXAMPLE_LENGTH else text[: _EXAMPLE_LENGTH - 1] + "…"
    return SavedField(example, describe_looks(value.look for value in values))


def with_words(saved: SavedField, seen: Sequence[Seen], share: float) -> SavedField:
    """The template's words on either side. A word that few values show must end in a colon to be trusted."""
    before = [sight.words_before(value).split() for sight, value in seen]
    endings = (usual((" ".join(words[-length:]) for words in before), share) for length in (6, 2, 1))
    label = next(filter(None, endings), "")
    is_repeated = len(seen) >= ENOUGH
    after = usual((word_after(value) for _, value in seen), share) if is_repeated else None
    is_trusted = label.endswith((":", "：")) or (is_repeated and any(map(str.isalpha, label)))
    return replace(saved, preceded_by=label if is_trusted else None, followed_by=after or None)


def usual_count(places: Sequence[tuple[Candidate, Sequence[Candidate]]], share: float) -> int | Literal["last"] | None:
    """Each value comes with all near it that agrees with its description."""
    numbers = [next((n for n, other in enumerate(fellows, 1) if other.overlaps(value)), 0) for value, fellows in places]
    is_last = usual((number == len(fellows) for number, (_, fellows) in zip(numbers, places, strict=True)), share)
    return usual(numbers, share) or ("last" if is_last else None)


def further_traits(seen: Sequence[Seen]) -> Iterator[dict[str, Any]]:
    """What else all the values have in common, from what is likeliest to hold on other pages to what is least."""
    traits: dict[str, Iterable[object]] = {
        "bullet": (value.block.marked for _, value in seen),
        "separator": (separator(value) or None for _, value in seen),
        "opens_box": (sight.opens_box(value.block) for sight, value in seen),
        "starts": (sight.starts(value.block) for sight, value in seen),
        "column": (sight.tables.number(value.block) for sight, value in seen),
    }
    for key, observed in traits.items():
        if (common := usual(observed, 1)) is not None:
            yield {key: common}
    edges = [value.block.indent for _, value in seen]
    if max(edges) - min(edges) <= 4:
        yield {"left": round((max(edges) + min(edges)) / 2)}
