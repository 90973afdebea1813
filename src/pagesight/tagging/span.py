"""What a tagger is: a function from text to the spans that may be values, each with a support."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Span(NamedTuple):
    """`text[start:end]` may be a value. A support of 0.9 is near certain, 0.5 plausible, and 0.1 merely possible."""

    start: int
    end: int
    support: float = 1.0


# The spans of one call are in order and do not overlap.
Tagger = Callable[[str], Sequence[Span]]
