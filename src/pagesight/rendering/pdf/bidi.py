"""Right-to-left text, from the order in which it is drawn to the order in which it is read.

This undoes the common cases of the Unicode Bidirectional Algorithm (UAX #9): words and numbers of one direction
within a line of the other.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from pagesight.rendering.pdf.glyphs import Glyph
from pagesight.rendering.pdf.runs import Run, read_runs

_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "N", "AN": "N", "ET": "N", "CS": ",", "ES": ",", "NSM": "M"}
_LEFT_TO_RIGHT = re.compile(r"L(?:[^R]*[LN])?|N(?:,?N)*")
_RIGHT_TO_LEFT = re.compile(r"R(?:[^L]*R)?M*")
_LAM_ALEF = re.compile("^(\u0644)([\u0622\u0623\u0625\u0627])$")  # one glyph, whose letters come in either order
_PAIRS = (("(", ")"), ("[", "]"), ("{", "}"))


def logical_runs(glyphs: list[Glyph]) -> list[Run]:
    if "R" not in _classes("".join({glyph[1] for glyph in glyphs})):
        return read_runs(glyphs)
    runs = []
    for line in _lines(glyphs):
        classes = _classes("".join(glyph[1] for glyph in line))
        runs += _turned_line(line, classes.count("R") >= classes.count("L")) if "R" in classes else read_runs(line)
    return runs


def _classes(text: str) -> str:
    return "".join(_CLASSES.get(unicodedata.bidirectional(char), " ") for char in text)


def _lines(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    start = 0
    for index, glyph in enumerate(glyphs):
        if abs(glyph[4] - glyphs[start][4]) > glyph[6].pen.size / 2:
            yield glyphs[start:index]
            start = index
    yield glyphs[start:]


def _turned_line(line: list[Glyph], mostly_rtl: bool) -> list[Run]:
    # PDFium has turned parts of the line already, in ways that vary, so only positions can be trusted.
    visual = sorted(line, key=itemgetter(2))
    runs = read_runs((glyph[0], _LAM_ALEF.sub(r"\2\1", glyph[1]), *glyph[2:5], 0.0, glyph[6]) for glyph in visual)
    if mostly_rtl:
        runs = _from_the_right(runs)
    first = min(run.order for run in runs)
    for run in runs:
        body, classes = run.text.rstrip(" "), _classes(run.text)
        whole = ("R" in classes and "L" not in classes) or (mostly_rtl and ("R" in classes or "L" not in classes))
        text = (_turned(body) if whole else _with_turned_words(body)) + run.text[len(body) :]
        run.order, run.text = first, text
        run.in_visual_order &= "R" not in classes and text.startswith(body)
    _unmirror(runs)
    return runs


def _from_the_right(runs: list[Run]) -> list[Run]:
    """Reverse the runs. The space between two stays at the end of the one that is read first."""
    groups: list[list[Run]] = []
    for left_to_right, group in groupby(runs, lambda run: set(_classes(run.text)) & {"L", "R"} == {"L"}):
        members = list(group)
        groups += [members] if left_to_right else [[run] for run in members]
    for left, right in zip(groups[-2::-1], groups[:0:-1], strict=True):
        if left[-1].text.endswith(" "):
            left[-1].text = left[-1].text[:-1]
            left[-1].edges.pop()
            right[-1].text += " "
            right[-1].in_visual_order = False
    return [run for group in reversed(groups) for run in group]


def _turned(visual: str) -> str:
    classes = _classes(visual)
    pieces: list[str] = []
    position = 0
    for span in _LEFT_TO_RIGHT.finditer(classes):
        pieces += [*_clusters(visual[position : span.start()]), visual[span.start() : span.end()]]
        position = span.end()
    return "".join(reversed([*pieces, *_clusters(visual[position:])]))


def _with_turned_words(visual: str) -> str:
    for span in _RIGHT_TO_LEFT.finditer(_classes(visual)):
        visual = visual[: span.start()] + _turned(visual[span.start() : span.end()]) + visual[span.end() :]
    return visual


def _clusters(text: str) -> list[str]:
    """Each letter with its marks."""
    return [text[span.start() : span.end()] for span in re.finditer(".M*", _classes(text))]


def _unmirror(runs: list[Run]) -> None:
    """Some writers, and PDFium at times, mirror brackets. If a line's brackets all close first, swap them."""
    line = "".join(run.text for run in runs)
    for opening, closing in _PAIRS:
        brackets = "".join(char for char in line if char in (opening, closing))
        if brackets and not brackets.replace(closing + opening, ""):
            for run in runs:
                run.text = run.text.translate(str.maketrans(opening + closing, closing + opening))
