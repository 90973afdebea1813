"""Phrases, the text on one line of one cell, and tiers, the phrases that stand level with each other."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from pagesight.layout.blocks import Block
from pagesight.layout.fragments import Fragment
from pagesight.layout.look import Look
from pagesight.layout.structure.grids.figures import is_figure
from pagesight.layout.structure.grids.rulings import Rule, between
from pagesight.layout.structure.groups import Stretch

# In em.
_CELL_GAP, _NUMBER_GAP, _LEVEL, _SIGN_REACH = 0.9, 0.42, 0.33, 8.0
_SPACES = re.compile(r"\s+")
_DIGITS_APART = re.compile(r"[\d%)]\s+[-−+($€£]?\d")
_PUNCTUATED_NUMBER = re.compile(r"[-−+($€£]{0,2}\d+(?:[.,]\d+)+[%)]?")


class Space(NamedTuple):
    """A place where a phrase can be cut: its offsets in the block's text, and its edges."""

    start: int
    end: int
    left: float
    right: float


@dataclass(slots=True, eq=False)
class Phrase:
    stretch: Stretch
    text: str
    left: float
    top: float
    right: float
    bottom: float
    first: Fragment
    look: Look
    is_figure: bool
    sign: Stretch | None = None  # a currency sign that stands apart, at the left of its cell
    lane: int = 0

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def order(self) -> int:
        """Its place in the order of writing."""
        return self.first.box

    def spaces(self) -> list[Space]:
        block, start, end = self.stretch
        found = []
        for match in (
            () if self.first.rotation or self.first.right_to_left else _SPACES.finditer(block.text, start, end)
        ):
            left, right = _extent(block, match.start() - 1)[1], _extent(block, match.end())[0]
            found.append(Space(match.start(), match.end(), left, right))
        return found

    def cut(self, spaces: list[Space]) -> list["Phrase"]:
        if not spaces:
            return [self]
        block, start, end = self.stretch
        parts, left = [], self.left
        for space in (*spaces, Space(end, end, self.right, self.right)):
            text, first = block.text[start : space.start], block.fragment_at(start)
            stretch, sign = Stretch(block, start, space.start), None if parts else self.sign
            parts.append(
                Phrase(stretch, text, left, self.top, space.left, self.bottom, first, first.look, is_figure(text), sign)
            )
            start, left = space.end, space.right
        return parts

    def turned(self) -> "Phrase":
        """As it lies once the sheet is turned to make it level."""
        if self.first.rotation == 90:
            return replace(self, left=-self.bottom, top=self.left, right=-self.top, bottom=self.right)
        return replace(self, left=self.top, top=-self.right, right=self.bottom, bottom=-self.left)


def _extent(block: Block, offset: int) -> tuple[float, float]:
    fragment = block.fragment_at(offset)
    inner = offset - block.starts[block.fragments.index(fragment)]
    return fragment.extent(inner, inner + 1)


@dataclass(slots=True, eq=False)
class Tier:
    phrases: list[Phrase]  # from the left
    top: float
    bottom: float
    size: float

    @classmethod
    def of(cls, phrases: list[Phrase]) -> "Tier":
        size = max([phrase.look.size for phrase in phrases])
        return cls(phrases, min([p.top for p in phrases]), max([p.bottom for p in phrases]), size)

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


def stretches_of(phrases: Iterable[Phrase]) -> list[Stretch]:
    return [stretch for phrase in phrases for stretch in (phrase.sign, phrase.stretch) if stretch]


def read_phrases(blocks: Iterable[Block], upright: list[Rule]) -> list[Phrase]:
    return [part for block in blocks for phrase in _phrases(block) for part in _parted(phrase, upright)]


def _phrases(block: Block) -> Iterator[Phrase]:
    position = 0
    for line in block.lines:
        fragments, opening = line.fragments, 0
        for index, fragment in enumerate(fragments, 1):
            if index < len(fragments) and not _stand_apart(fragment, fragments[index]):
                continue
            own = fragments[opening:index]
            start, end = block.starts[position + opening], block.starts[position + index - 1] + len(fragment.text)
            text, main = block.text[start:end], fragment
            left, right = fragment.left, fragment.right
            if len(own) > 1:
                main = max(own, key=lambda part: len(part.text))
                left, right = min(part.left for part in own), max(part.right for part in own)
            stretch = Stretch(block, start, end)
            yield Phrase(stretch, text, left, main.top, right, main.bottom, own[0], main.look, is_figure(text))
            opening = index
        position += len(fragments)


def _stand_apart(before: Fragment, fragment: Fragment) -> bool:
    is_bullet = before.marker and len(before.text) == 1
    return not is_bullet and fragment.left - before.right > _CELL_GAP * fragment.look.size


def _parted(phrase: Phrase, upright: list[Rule]) -> list[Phrase]:
    """Cut where a rule runs through a space, and between two numbers."""
    walls = [at for at, start, end in between(upright, phrase.left, phrase.right) if start < phrase.middle < end]
    if not walls and not _DIGITS_APART.search(phrase.text):
        return [phrase]
    spaces, words = phrase.spaces(), phrase.text.split()
    cuts = [
        space
        for space, pair in zip(spaces, pairwise(words), strict=False)
        if any(space.left - 1 <= wall <= space.right + 1 for wall in walls) or _parts_numbers(phrase, space, pair)
    ]
    return phrase.cut(cuts)


def _parts_numbers(phrase: Phrase, space: Space, words: tuple[str, str]) -> bool:
    if not phrase.is_figure and any(map(str.isalpha, phrase.text)):
        return False
    is_wide = space.right - space.left > _NUMBER_GAP * phrase.look.size and not phrase.first.typewritten
    return all(map(is_figure if is_wide else _PUNCTUATED_NUMBER.fullmatch, words))


def find_tiers(phrases: Iterable[Phrase]) -> list[Tier]:
    levels: list[list[Phrase]] = []
    middle = size = 0.0
    for phrase in sorted(phrases, key=lambda phrase: phrase.top + phrase.bottom):
        if levels and phrase.middle - middle <= _LEVEL * max(size, phrase.look.size):
            levels[-1].append(phrase)
        else:
            levels.append([phrase])
            middle, size = phrase.middle, phrase.look.size
    return [Tier.of(_signed(sorted(level, key=lambda phrase: phrase.left))) for level in levels]


def _signed(phrases: list[Phrase]) -> list[Phrase]:
    """Accounts set a currency sign at the left of the cell and the amount at its right."""
    joined: list[Phrase] = []
    for phrase in phrases:
        before = joined[-1] if joined else None
        is_sign = before and len(before.text) == 1 and unicodedata.category(before.text) == "Sc"
        if before and is_sign and phrase.is_figure and phrase.left - before.right < _SIGN_REACH * phrase.look.size:
            joined[-1] = replace(phrase, sign=before.stretch)
        else:
            joined.append(phrase)
    return joined
