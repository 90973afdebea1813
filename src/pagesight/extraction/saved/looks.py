"""Looks in a pattern file's words."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from pagesight.extraction.saved.format import Emphasis, SavedLook
from pagesight.layout import Look

_SAME_SIZE = 0.5  # pixels; sizes in a PDF are rounded differently from file to file
_MOST_VARIANTS = 3  # more colours or fonts than this depend on the value, so they say nothing of the field


def describe_looks(looks: Iterable[Look]) -> tuple[SavedLook, ...]:
    saved = [SavedLook(look.size, _style(look), look.color, look.family) for look, _ in Counter(looks).most_common()]
    for feature in ("color", "font", "size"):
        if len({getattr(look, feature) for look in saved}) > _MOST_VARIANTS:
            saved = [replace(look, **{feature: None}) for look in saved]
    return tuple(dict.fromkeys(saved))


def look_distance(saved: tuple[SavedLook, ...], look: Look) -> int:
    """In how many features a look differs from the nearest saved one."""
    return min((_distance(each, look) for each in saved), default=0)


def _style(look: Look) -> tuple[Emphasis, ...]:
    holds: dict[Emphasis, bool] = {
        "bold": look.bold,
        "italic": look.italic,
        "underlined": look.underline,
        "struck": look.struck,
        "link": look.linked,
    }
    return tuple(word for word, held in holds.items() if held)


def _distance(saved: SavedLook, look: Look) -> int:
    """A link's colour and underline count as one feature. Text that is struck out is never a variant."""
    style = set() if saved.style is None else set(saved.style) ^ set(_style(look))
    ink = bool(style & {"link", "underlined"}) or (saved.color or look.color).lower() != look.color.lower()
    size = saved.size is not None and abs(saved.size - look.size) > _SAME_SIZE
    font = saved.font is not None and saved.font.casefold() != look.family.casefold()
    return ink + size + font + len(style & {"bold", "italic"}) + 3 * ("struck" in style)
