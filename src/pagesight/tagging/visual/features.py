"""A layout → numbers for each of its runs. Sizes are relative to the page's own text, so that they travel."""

from collections import Counter
from functools import lru_cache
from math import copysign, log1p
from typing import NamedTuple

from pagesight.layout import Block, Layout, Look
from pagesight.layout.blocks import Run

_LONGEST_TITLE = 250  # characters
_PROSE = 120


class Features(NamedTuple):
    """A stored classifier refers to these by position: any change of order or meaning needs a new version."""

    size: float
    size_among_largest: float
    bold: float
    italic: float
    underline: float
    struck: float
    linked: float
    text_in_look: float
    runs_in_look: float
    left: float
    right: float
    indent: float
    top: float
    progress: float
    prose_before: float
    below_title: float
    beside_title: float
    blocks_after_title: float
    beside_prose: float
    depth: float
    gap_before: float
    gap_after: float
    size_before: float
    size_after: float
    length_before: float
    length_after: float
    length: float
    block_length: float
    lines: float
    runs_before: float
    runs_after: float
    marked: float
    digits: float
    capitals: float
    punctuation: float
    ends_sentence: float
    luminosity: float
    background: float
    contrast: float
    text_in_colour: float


FEATURES = Features._fields


class Areas:
    """The runs of a page in reading order, each with its features."""

    def __init__(self, layout: Layout) -> None:
        self._layout, blocks = layout, layout.blocks
        self.runs = [(block, run) for block in blocks for run in block.runs]
        self._sizes: Counter[float] = Counter()
        self._looks: Counter[Look] = Counter()
        self._colours: Counter[str] = Counter()
        for _, (start, end, look, _) in self.runs:
            self._sizes[look.size] += end - start
            self._looks[look] += end - start
            self._colours[look.color] += end - start
        self._look_runs = Counter(run.look for _, run in self.runs)
        self._characters = max(self._sizes.total(), 1)
        self._usual = max(max(self._sizes, key=self._sizes.__getitem__, default=1.0), 1.0)
        self._largest = max([1.0, *self._sizes])
        self._width = max([1.0, *(sheet.width for sheet in layout.page.sheets)])
        self._tops = {sheet.number: sheet.top for sheet in layout.page.sheets}
        self._prose_before = [0]
        margins: Counter[int] = Counter()
        for block in blocks:
            prose = len(block.text) * (len(block.text) > _PROSE)
            self._prose_before.append(self._prose_before[-1] + prose)
            margins[round(block.left)] += prose
        self._margin = max(margins, key=margins.__getitem__, default=0)
        title = max(blocks, key=_titleness, default=None)
        self.features = [
            tuple(round(float(value), 3) for value in self._describe(block, position, title or block))
            for block in blocks
            for position in range(len(block.runs))
        ]

    def _describe(self, block: Block, position: int, title: Block) -> Features:
        layout, run = self._layout, block.runs[position]
        look, text, fragment = run.look, block.text[run.start : run.end], block.fragment_at(run.start)
        following = min(block.index + 1, len(layout.blocks) - 1)
        before, after = layout.blocks[max(block.index - 1, 0)], layout.blocks[following]
        ink, paper = _luminosity(look.color), _luminosity(layout.page.boxes[fragment.box].style.background)
        length = max(len(text), 1)
        return Features(
            size=look.size / self._usual,
            size_among_largest=look.size / self._largest,
            bold=look.bold,
            italic=look.italic,
            underline=look.underline,
            struck=look.struck,
            linked=look.linked,
            text_in_look=self._looks[look] / self._characters,
            runs_in_look=log1p(self._look_runs[look]),
            left=block.left / self._width,
            right=block.right / self._width,
            indent=_damped((fragment.left - block.left) / self._usual),
            top=_damped((block.top - self._tops[block.sheet]) / self._usual),
            progress=block.index / len(layout.blocks),
            prose_before=self._prose_before[block.index] / max(self._prose_before[-1], 1),
            below_title=_damped((block.top - title.top) / self._usual),
            beside_title=_damped((block.left - title.left) / self._usual),
            blocks_after_title=_damped(block.index - title.index),
            beside_prose=_damped((block.left - self._margin) / self._usual),
            depth=layout.nesting.shared_depth(block.unit, block.unit),
            gap_before=layout.gaps[block.index],
            gap_after=layout.gaps[following],
            size_before=before.look.size / self._usual,
            size_after=after.look.size / self._usual,
            length_before=log1p(len(before.text)),
            length_after=log1p(len(after.text)),
            length=log1p(len(text)),
            block_length=log1p(len(block.text)),
            lines=log1p(len(block.lines)),
            runs_before=log1p(position),
            runs_after=log1p(len(block.runs) - position - 1),
            marked=block.marked,
            digits=sum(map(str.isdigit, text)) / length,
            capitals=sum(map(str.isupper, text)) / length,
            punctuation=1 - (sum(map(str.isalnum, text)) + text.count(" ")) / length,
            ends_sentence=block.text.endswith((".", "!", "?", "。")),
            luminosity=ink,
            background=paper,
            contrast=log1p((max(ink, paper) + 0.05) / (min(ink, paper) + 0.05)),
            text_in_colour=self._colours[look.color] / self._characters,
        )


def overlap(run: Run, start: int, end: int) -> int:
    return max(min(run.end, end) - max(run.start, start), 0)


def _titleness(block: Block) -> float:
    """A landmark to measure from: large text of a few words, which a logo or a drop cap is not."""
    return float(block.look.prominence * min(len(block.text), 30) ** 0.3 * (len(block.text) <= _LONGEST_TITLE))


def _damped(distance: float) -> float:
    return copysign(log1p(abs(distance)), distance)


@lru_cache(maxsize=1024)
def _luminosity(colour: str) -> float:
    """Relative luminance, with the usual approximation of sRGB's curve."""
    red, green, blue = (float((int(colour[at : at + 2], 16) / 255) ** 2.2) for at in (1, 3, 5))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
