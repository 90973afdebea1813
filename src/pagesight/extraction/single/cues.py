"""The words around a value: its field's labels, the field's `not_labels`, or a label of something else."""

import re
from collections.abc import Iterable

from pagesight.extraction.candidates.seeker import Candidate
from pagesight.layout import Block, Layout
from pagesight.layout.rows import level

_REACH = 40  # characters
_LETTER = r"[^\W\d_\u2e80-\ud7ff]"  # of scripts that part their words
_WORD = re.compile(r"[^\W\d_]+")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_DIGIT = re.compile(r"\d")
_PARTED = re.compile(r"[|·•;]|\s[-–—/]\s")
# "Free delivery" is a badge, and labels no amount.
_FREE = re.compile(
    r"\bfree\b(?!.*(?:over|from|:)$)|gr[aá]tis|gratuit|kostenlos|kostenfrei|бесплатн|免运|無料", re.IGNORECASE
)
_CURRENCY = re.compile("[$£¥₠-₿円元]")
_QUALIFIED = 0.8  # "theme by", "starting price"
_AMONG_WORDS = 0.6


class Words:
    def __init__(self, words: Iterable[str]) -> None:
        ordered = sorted(set(words), key=lambda word: (-len(word), word))
        spelled = (r"[\s-]+".join(map(re.escape, word.split())) + "s?" * (len(word) > 3) for word in ordered)
        either = "|".join(spelled) or "(?!)"
        self.pattern = re.compile(rf"(?<!{_LETTER})(?:{either})(?!{_LETTER}|['’]\w)", re.IGNORECASE)

    def before(self, text: str) -> float:
        """1 if the text ends in one of the words, and less if a few other words come between."""
        matches = list(self.pattern.finditer(text))
        if not matches:
            return 0.0
        rest = text[matches[-1].end() :]
        if not _ALPHANUMERIC.search(rest):
            qualified = re.search(r"[^\W\d_] $", text[: matches[-1].start()])
            return _QUALIFIED if qualified and len(matches) == 1 else 1.0
        return _AMONG_WORDS if len(_WORD.findall(rest)) <= 2 and not _PARTED.search(rest) else 0.0

    def after(self, text: str) -> float:
        """As in "4 servings". Before a colon or a number, a word belongs to what follows."""
        match = self.pattern.search(text)
        if not match or re.match(r"\s?[:：]|\s?\W?\d", text[match.end() :]):
            return 0.0
        between = text[: match.start()]
        return 0.9 if not between.strip(" \xa0(") or re.fullmatch(r"\s?(?:[-–]|\w\w)\s?\d+\s", between) else 0.0


def text_before(layout: Layout, candidate: Candidate, previous_end: int) -> str:
    """What leads up to a value since the field's previous candidate: in its block, or else in a short one before."""
    block = candidate.block
    text = block.text[max(previous_end, candidate.start - _REACH) : candidate.start]
    if previous_end or _ALPHANUMERIC.search(text, block.runs[0].start) or not block.index:
        return text
    before = layout.blocks[block.index - 1]
    if level(before, block) and not before.text.endswith((":", "：")):
        before = _column_head(layout, block) or before
    is_label = before.text.endswith((":", "：")) or not (before.look.linked or _ends_in_value(before.text))
    is_label = is_label and not (_FREE.search(before.text) and _CURRENCY.search(candidate.text))
    return before.text if is_label and len(before.text) <= _REACH else text


def _ends_in_value(text: str) -> bool:
    return ":" in text or len(_DIGIT.findall(text)) > 2


def _column_head(layout: Layout, block: Block) -> Block | None:
    """The label over a value, where the neighbour on its left is a value with a label of the same look over it."""
    left = layout.blocks[block.index - 1]
    if left.look != block.look:
        return None
    heads = [next(iter(layout.above(each, 2 * block.look.size)), None) for each in (left, block)]
    first, second = heads
    return second if first and second and first is not second and first.look == second.look != block.look else None


def last_words(text: str) -> str:
    """The end of a text, for telling apart the values that share a style."""
    return " ".join(_WORD.findall(_PARTED.split(text)[-1].casefold())[-1:])
