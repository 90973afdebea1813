"""Justified lines in narrow cells, whose words may stand as far apart as cells do."""

from pagesight.layout.fragments import Fragment
from pagesight.layout.nesting import NO_FLOW

# In em.
_WIDEST_SPACE, _LEADING, _EVEN = 6.0, 0.5, 0.06
_FLUSH = 0.5  # pixels
_NEAR = 12  # fragments


def mark_justified(fragments: list[Fragment]) -> None:
    """Such a line is single words at even gaps, and is followed by a line under its first word."""
    for stop in range(2, len(fragments)):
        last, below = fragments[stop - 1], fragments[stop]
        if below.left >= last.left or below.flow != NO_FLOW or " " in last.text or last.typewritten or last.rotation:
            continue
        if not -_LEADING < (below.top - last.bottom) / last.look.size < _LEADING:
            continue
        start = _first_word(fragments, stop)
        if start is not None and _is_prose(fragments, start, stop):
            for word in fragments[start + 1 : stop]:
                word.justified = True


def _first_word(fragments: list[Fragment], stop: int) -> int | None:
    last, below = fragments[stop - 1], fragments[stop]
    size, space = last.look.size, last.left - fragments[stop - 2].right
    for start in range(stop - 2, -1, -1) if 0 < space < _WIDEST_SPACE * size else ():
        word = fragments[start]
        is_even = abs(fragments[start + 1].left - word.right - space) < _EVEN * size
        if not is_even or " " in word.text or word.look != last.look or abs(word.top - last.top) > 1:
            break
        if abs(word.left - below.left) < 1:
            return start
    return None


def _is_prose(fragments: list[Fragment], start: int, stop: int) -> bool:
    """In a row of a table, there are figures, or cells that line up with those of other rows."""
    words, following = fragments[start:stop], fragments[stop : stop + _NEAR]
    if 2 * sum(word.text[0].isalpha() for word in words) <= len(words) or following[0].look != words[0].look:
        return False
    others = [
        other
        for other in fragments[max(start - _NEAR, 0) : start] + following
        if not other.justified and abs(other.top - words[0].top) > 1
    ]
    return not any(
        abs(word.left - other.left) < _FLUSH or abs(word.left + word.right - other.left - other.right) < _FLUSH
        for word in words[1:]
        for other in others
    )
