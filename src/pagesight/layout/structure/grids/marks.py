"""Footnote marks. They are no part of the name or figure that they cling to, and would change its value."""

import re
from collections.abc import Iterable
from itertools import pairwise

from pagesight.layout.fragments import Fragment

# In em.
_SMALLER, _RAISED, _REACH = 0.87, 0.15, 0.6
_MARK = re.compile(r"\(?(?:\d{1,2}|[a-zA-Z])[)/]?(?:[, ] ?\(?(?:\d{1,2}|[a-z])[)/]?)*")
_TAKES_POWER = re.compile(r"(?<![^\W_])(?<![.,])(?:[^\W\d_]|[kcdm]m|ft|in|yd|mi|10)$|\d ?[kcdm]?m$")
_WHOLE = re.compile(r"\d(?<![.,]\d)(?<![.,]\d\d)[.,]?$")
_CENTS = re.compile(r"\d\d")


def find_marks(fragments: Iterable[Fragment]) -> set[Fragment]:
    marks = set()
    for one, other in pairwise(sorted(fragments, key=lambda fragment: fragment.box)):
        if other.look.size < one.look.size and _clings(other, one):
            is_cents = _CENTS.fullmatch(other.text) and _WHOLE.search(one.text)
            if not (is_cents or _TAKES_POWER.search(one.text)):
                marks.add(other)
        elif one.look.size < other.look.size and _clings(one, other):
            marks.add(one)
    return marks


def _clings(mark: Fragment, host: Fragment) -> bool:
    size = host.look.size
    if mark.look.size > _SMALLER * size or mark.rotation or not _MARK.fullmatch(mark.text):
        return False
    is_raised = host.top < mark.bottom and mark.top + mark.bottom < host.top + host.bottom - 2 * _RAISED * size
    return is_raised and -1 < max(mark.left - host.right, host.left - mark.right) < _REACH * size


def unmarked(fragments: list[Fragment], marks: set[Fragment]) -> tuple[range, int]:
    """The fragments between the marks at either end, and how many characters of the last only open a mark."""
    start, stop, opening = 0, len(fragments), 0
    if stop > 2 and fragments[-1].text == ")" and fragments[-2] in marks and (host := fragments[-3].text)[-1] == "(":
        stop, opening = stop - 2, len(host) - len(host[:-1].rstrip())
        if opening == len(host):
            stop, opening = stop - 1, 0
    while start < stop and fragments[stop - 1] in marks:
        stop -= 1
    while start < stop and fragments[start] in marks:
        start += 1
    return range(start, stop), opening
