"""Glyphs joined into runs: one pen, one baseline, and no gap wider than a space."""

from collections.abc import Iterator
from dataclasses import dataclass

from pagesight.rendering.pdf.glyphs import Glyph, turn
from pagesight.rendering.pdf.native import Bounds
from pagesight.rendering.pdf.objects import Pen

# All in ems.
_WORD_GAP = 0.14
_COLUMN_GAP = 0.52
_STEP_BACK = 0.35
_BASELINE_DRIFT = 0.1
_ASCENT, _DESCENT = 0.9, 0.22  # about those of common text fonts, so that boxes are like a browser's


@dataclass(slots=True)
class Run:
    order: int
    pen: Pen
    clip: Bounds
    baseline: float
    text: str
    edges: list[float]  # along the baseline

    def bounds(self) -> Bounds:
        size = self.pen.size
        box = (min(self.edges), self.baseline - _ASCENT * size, max(self.edges), self.baseline + _DESCENT * size)
        return turn(-self.pen.angle).bounds(*box) if self.pen.angle else box


def read_runs(glyphs: list[Glyph]) -> Iterator[Run]:
    run = None
    spaced = False
    for order, letters, start, end, baseline, text in glyphs:
        if letters == " ":
            spaced = True
            continue
        if not letters:
            continue
        pen = text.pen
        if run:
            size = max(pen.size, run.pen.size)
            gap = start - run.edges[-1]
            near = (
                abs(baseline - run.baseline) < _BASELINE_DRIFT * size
                and start >= run.edges[-2] - 0.01
                and gap < _COLUMN_GAP * size
            )
            if near and (gap > _WORD_GAP * size or (spaced and gap > 0.03 * size)):
                run.text += " "
                run.edges.append(start)
            if near and pen == run.pen:
                run.text += letters
                run.edges[-1] = start
                run.edges.extend([end] * len(letters))
                spaced = False
                continue
            yield run
        run = Run(order, pen, text.clip, baseline, letters, [start] + [end] * len(letters))
        spaced = False
    if run:
        yield run
