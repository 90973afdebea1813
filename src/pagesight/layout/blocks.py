"""Paragraphs → blocks: text as one string, with its runs and the rectangles of any span of it.

The three granularities of a visual area are a fragment (box), a run (inline) and a block.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

from pagesight.layout.fragments import Fragment
from pagesight.layout.lines import Line
from pagesight.layout.look import Look
from pagesight.model import Rect

_WORD_GAP = 0.15  # em
_ALPHANUMERIC = re.compile(r"[^\W_]")
_LATIN = re.compile("[A-Za-z]")
_CENTS = re.compile(r"\d\d(?:\s?[^\w\s.,])?")  # raised cents or minutes stand for a decimal point
_CLOSES_PHRASE = tuple(".,:;|")


class Run(NamedTuple):
    """A stretch of a block in one look, not counting a stressed word or a change of font inside it."""

    start: int
    end: int
    look: Look
    link: str | None


@dataclass(slots=True, eq=False)
class Block:
    text: str
    runs: list[Run]  # without the list marker
    lines: list[Line]
    fragments: list[Fragment]
    starts: list[int]  # of each fragment, in `text`
    left: float
    top: float
    right: float
    bottom: float
    look: Look  # of most of its text
    index: int = 0  # in reading order

    @property
    def unit(self) -> int:
        return self.lines[0].first.unit

    @property
    def sheet(self) -> int:
        return self.fragments[0].sheet

    @property
    def marked(self) -> bool:
        return self.lines[0].marked

    @property
    def indent(self) -> float:
        return self.lines[0].indent

    def run_at(self, offset: int) -> Run:
        for run in self.runs:
            if offset < run.end:
                return run
        return self.runs[-1]

    def fragment_at(self, offset: int) -> Fragment:
        return self.fragments[max(bisect_right(self.starts, offset) - 1, 0)]

    def line_ends(self) -> list[int]:
        lasts = {line.last for line in self.lines[:-1]}
        return [start + len(f.text) for start, f in zip(self.starts, self.fragments, strict=True) if f in lasts]

    def printed(self, start: int, end: int) -> list[tuple[str, Rect]]:
        """The text and rectangle of a span, one for each line that it touches."""
        parts: list[tuple[int, int, Rect]] = []
        for position in range(max(bisect_right(self.starts, start) - 1, 0), len(self.starts)):
            offset, fragment = self.starts[position], self.fragments[position]
            if offset >= end:
                break
            low, high = max(start, offset), min(end, offset + len(fragment.text))
            if low >= high:
                continue
            rect = fragment.rect(low - offset, high - offset)
            if parts and not fragment.rotation and rect.y + rect.height / 3 < parts[-1][2].bottom:
                parts[-1] = (parts[-1][0], high, Rect.around((parts[-1][2], rect)))
            else:
                parts.append((low, high, rect))
        return [(self.text[low:high].replace("\t", " "), rect) for low, high, rect in parts]


def make_block(lines: list[Line]) -> Block:
    first = lines[0]
    if len(lines) == 1 and len(first.fragments) == 1:
        only = first.fragments[0]
        runs = [Run(0, len(only.text), only.look, only.link)]
        return Block(
            only.text, runs, lines, first.fragments, [0], only.left, only.top, only.right, only.bottom, only.look
        )
    fragments: list[Fragment] = []
    starts: list[int] = []
    pieces: list[str] = []
    length = 0
    for line in lines:
        for fragment in line.fragments:
            glue = _glue(fragments[-1], fragment, fragment is line.fragments[0]) if fragments else ""
            starts.append(length + len(glue))
            length += len(glue) + len(fragment.text)
            pieces += (glue, fragment.text)
            fragments.append(fragment)
    text = "".join(pieces)
    runs = _runs(text, fragments, starts)
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    top, bottom = min(line.top for line in lines), max(line.bottom for line in lines)
    look = max(runs, key=lambda run: run.end - run.start).look
    return Block(text, runs, lines, fragments, starts, left, top, right, bottom, look)


def _glue(before: Fragment, fragment: Fragment, wrapped: bool) -> str:
    end, start = before.text[-1], fragment.text[0]
    if wrapped:
        inside_word = (end in "-/‐" and before.text[-2:-1].isalnum()) or min(end, start) >= "\u2e80"
        unspaced = inside_word and not fragment.spaced and not "\uac00" <= start <= "\ud7af"
        return "" if unspaced else " "
    gap = max(fragment.left - before.right, before.left - fragment.right)
    size = before.look.size
    is_raised = fragment.look.size < 0.87 * size and fragment.bottom < before.bottom - 0.15 * size
    if is_raised and end.isdigit() and gap < 0.4 * size and _CENTS.fullmatch(fragment.text):
        return "," if "." in before.text else "."
    set_off = (before.link != fragment.link and not start.islower()) or (
        end.isalpha() != start.isalpha() and before.look.color != fragment.look.color
    )
    separate = (before.unit != fragment.unit or set_off) and (end.isalnum() or end in ")?") and start.isalnum()
    if not (fragment.spaced or separate or before.marker or gap > _WORD_GAP * fragment.look.size):
        return ""
    # A space could be read as grouping the digits of one number, which a tab cannot.
    return "\t" if end.isdigit() and start.isdigit() and (separate or before.look != fragment.look) else " "


def _runs(text: str, fragments: list[Fragment], starts: list[int]) -> list[Run]:
    runs: list[Run] = []
    previous = None
    for start, fragment in zip(starts, fragments, strict=True):
        if fragment.marker and previous is None:
            continue
        run = Run(start, start + len(fragment.text), fragment.look, fragment.link)
        if previous is not None and _same_run(text, runs[-1], run, previous.unit == fragment.unit):
            bare = not _ALPHANUMERIC.search(text, runs[-1].start, runs[-1].end)
            outweighs = (
                run.end - run.start > 3 * (runs[-1].end - runs[-1].start) and run.look.size == runs[-1].look.size
            )
            runs[-1] = (run if bare or outweighs else runs[-1])._replace(start=runs[-1].start, end=run.end)
        elif len(runs) > 1 and _is_stressed(text, runs[-2], runs[-1], run):
            runs[-2:] = [runs[-2]._replace(end=run.end)]
        else:
            runs.append(run)
        previous = fragment
    return runs


def _same_run(text: str, before: Run, run: Run, same_unit: bool) -> bool:
    if not _ALPHANUMERIC.search(text, before.start, before.end):
        return True
    if not _ALPHANUMERIC.search(text, run.start, run.end):
        return text[run.end - 1] not in "([“"
    inside_word = before.end == run.start and text[before.end - 1].isalpha() and text[run.start].isalpha()
    if inside_word and before.look.bold == run.look.bold and before.look.color == run.look.color:
        return True
    if before.link != run.link or not same_unit:
        return False
    if before.look == run.look:
        return True
    # Letters that a font lacks are taken from another, which says nothing about their role.
    only_font = before.look.family != run.look.family and before.look.distance(run.look) == 1
    return only_font and not (_LATIN.search(text, before.start, before.end) and _LATIN.search(text, run.start, run.end))


def _is_stressed(text: str, before: Run, middle: Run, after: Run) -> bool:
    """Whether a few words in the middle of a phrase are merely italic, raised or in another font."""
    if (before.look, before.link) != (after.look, after.link) or middle.link != before.link:
        return False
    if middle.look.bold != before.look.bold or middle.look.color != before.look.color or middle.look.struck:
        return False
    inner = text[middle.start : middle.end]
    open_ended = not text[: before.end].endswith(_CLOSES_PHRASE) and not inner.endswith(_CLOSES_PHRASE)
    return inner.count(" ") < 3 and open_ended
