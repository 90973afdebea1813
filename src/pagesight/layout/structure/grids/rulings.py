"""The ruling lines of a sheet, with strokes that continue each other joined."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pagesight.model import Page

SNAP = 3.0  # pixels within which lines are one, or meet
_THIN, _SHORTEST = 3.5, 6.0


class Rule(NamedTuple):
    at: float  # the y of a rule that runs across, or the x of an upright one
    start: float
    end: float


class Rulings(NamedTuple):
    across: list[Rule]
    upright: list[Rule]

    def turned(self, rotation: int) -> "Rulings":
        """As they lie once text of this rotation is level."""
        if rotation == 90:
            across = [Rule(at, -end, -start) for at, start, end in self.upright]
            return Rulings(sorted(across), sorted(Rule(-at, start, end) for at, start, end in self.across))
        upright = [Rule(at, -end, -start) for at, start, end in self.across]
        return Rulings(sorted(Rule(-at, start, end) for at, start, end in self.upright), sorted(upright))


def between(rules: list[Rule], low: float, high: float) -> list[Rule]:
    return rules[bisect_left(rules, (low,)) : bisect_right(rules, (high, float("inf")))]


def read_rulings(page: Page) -> dict[int, Rulings]:
    """By the number of the sheet."""
    strokes: dict[int, Rulings] = defaultdict(lambda: Rulings([], []))
    for box in page.boxes:
        if box.kind != "shape" or not box.visible:
            continue
        rect = box.rect
        if rect.height <= _THIN and rect.width >= rect.height:
            strokes[page.sheet_at(rect.y).number].across.append(Rule(rect.y + rect.height / 2, rect.x, rect.right))
        elif rect.width <= _THIN:
            strokes[page.sheet_at(rect.y).number].upright.append(Rule(rect.x + rect.width / 2, rect.y, rect.bottom))
    return {sheet: Rulings(_joined(across), _joined(upright)) for sheet, (across, upright) in strokes.items()}


def _joined(strokes: list[Rule]) -> list[Rule]:
    rules: list[Rule] = []
    for line in _collinear(strokes):
        at = line[0].at
        line.sort(key=lambda stroke: stroke.start)
        _, start, end = line[0]
        for stroke in line:
            if stroke.start > end + SNAP:
                rules.append(Rule(at, start, end))
                start = stroke.start
            end = max(end, stroke.end)
        rules.append(Rule(at, start, end))
    return [rule for rule in rules if rule.end - rule.start >= _SHORTEST]


def _collinear(strokes: Iterable[Rule]) -> Iterator[list[Rule]]:
    line: list[Rule] = []
    for stroke in sorted(strokes):
        if line and stroke.at - line[0].at > SNAP:
            yield line
            line = []
        line.append(stroke)
    if line:
        yield line
