"""The parts of a drawing that matter to layout: ruling lines, filled rectangles, badges and bullets."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import pypdfium2.raw as raw

from pagesight.rendering.pdf import native
from pagesight.rendering.pdf.native import Bounds, Matrix, Out

_HAIRLINE = 0.5  # pixels; the width given to a line that has none
_SOLID = 0.7  # the share of its bounds that a figure must fill; a disc fills 0.79


@dataclass(slots=True)
class Outline:
    points: list[tuple[float, float]]
    straight: list[bool]  # for each point after the first, whether a straight line leads to it

    def bounds(self) -> Bounds:
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    def area(self) -> float:
        return abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise([*self.points, self.points[0]]))) / 2


def outlines(segments: list[int], matrix: Matrix, out: Out) -> list[Outline]:
    figures: list[Outline] = []
    a, b, c, d, e, f = matrix
    values, x_at, y_at = out.values, out.at[0], out.at[1]
    for segment in segments:
        native.segment_point(segment, x_at, y_at)
        x, y = values[0], values[1]
        point = (a * x + c * y + e, b * x + d * y + f)
        kind = native.segment_type(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO or not figures:
            figures.append(Outline([point], []))
        else:
            figures[-1].points.append(point)
            figures[-1].straight.append(kind == raw.FPDF_SEGMENT_LINETO)
    return figures


def filled_parts(figures: list[Outline]) -> Iterator[Bounds]:
    solid = []
    for figure in figures:
        left, top, right, bottom = figure.bounds()
        if len(figure.points) > 2 and figure.area() >= _SOLID * (right - left) * (bottom - top):
            solid.append(
                (left, top, right if right > left else left + _HAIRLINE, bottom if bottom > top else top + _HAIRLINE)
            )
    if len(solid) == 2 and (sides := _frame(*solid) or _frame(*reversed(solid))):
        yield from sides
    else:
        yield from solid


def _frame(outer: Bounds, inner: Bounds) -> list[Bounds]:
    """A figure inside another is a hole in it, which leaves four sides."""
    left, top, right, bottom = outer
    if outer == inner or native.overlap(outer, inner) != inner:
        return []
    return [
        (left, top, right, inner[1]),
        (inner[2], top, right, bottom),
        (left, inner[3], right, bottom),
        (left, top, inner[0], bottom),
    ]


def stroked_parts(figures: list[Outline], width: float) -> Iterator[Bounds]:
    half = max(width, _HAIRLINE) / 2
    for figure in figures:
        for ((x0, y0), (x1, y1)), straight in zip(pairwise(figure.points), figure.straight, strict=True):
            across, down = abs(x1 - x0), abs(y1 - y0)
            if straight and down < _HAIRLINE < across:
                yield min(x0, x1), y0 - half, max(x0, x1), y0 + half
            elif straight and across < _HAIRLINE < down:
                yield x0 - half, min(y0, y1), x0 + half, max(y0, y1)
