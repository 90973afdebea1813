"""The half of the day, where a timetable on a clock of twelve hours does not print it with every time.

Some times are known: by their own `am`, by one that stands near, or by bold type that a legend explains. The others
follow from their neighbours, the nearest in time first.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import count, pairwise

from pagesight.extraction.candidates.seeker import Candidate, Completed
from pagesight.extraction.matching.crosstab.cells import Cell, Table
from pagesight.extraction.matching.crosstab.time_grid import HALF_DAY, clock_of, step
from pagesight.layout import Block, Layout
from pagesight.layout.rows import RowIndex, level

_LABEL = re.compile(
    r"\W*(?:([ap])\.? ?m\b\.?|(morning)|afternoon|evening)(?: times| trips| service)?\W*", re.IGNORECASE
)
_AFTERNOON = re.compile(r"\bp\.? ?m\b|afternoon", re.IGNORECASE)
_HEAVY = re.compile(r"\b(?:bold|dark|heavy)", re.IGNORECASE)
_BESIDE, _UNDER = 4, 8  # em from a label to its time
_OVERTAKING = 90  # minutes by which a trip may pass one that is listed before it
_NEXT_TRIP = 75  # minutes
_FIRST_TRIP, _LAST_TRIP = 4 * 60, 26 * 60  # a day's service seldom reaches beyond these

Links = Mapping[Cell, list[tuple[Cell, int]]]  # each time's neighbours, and the minutes to them


class Periods:
    def __init__(self, layout: Layout, tables: Sequence[Table], stops: Mapping[Cell, Candidate], by_row: set[Table]):
        self._minutes: dict[Cell, int] = {}  # from midnight
        self.guessed: set[Cell] = set()  # where nothing but the order of the times tells
        cells = [cell for table in tables for cell in table.cells if cell in stops]
        if not cells or any(not 1 <= clock_of(cell).hour <= 12 for cell in cells):
            return
        marked = dict(_marked(cells))
        known = dict(_in_bold(layout, cells)) | dict(_labelled(layout, cells)) | marked
        links = _links(tables, stops, by_row)
        if len(marked) == len(cells) or not (known or any(_passes_noon(cell, links) for cell in cells)):
            return
        self._spread(known, links)
        certain = set(self._minutes)
        latest: dict[str, Cell] = {}
        for cell in cells:
            if cell not in self._minutes:
                self._guess(cell, latest.get(stops[cell].text), links)
            latest[stops[cell].text] = cell
        self.guessed = set(cells) - certain

    def value(self, cell: Cell) -> Candidate:
        if cell not in self._minutes:
            return cell.value
        clock, period = clock_of(cell), "pm" if self._minutes[cell] // HALF_DAY % 2 else "am"
        return Completed.of(cell.value, f"{clock.hour}:{clock.minute:02} {period}")

    def _guess(self, first: Cell, previous: Cell | None, links: Links) -> None:
        """A table starts in the morning, unless it goes on from where another left its first stop."""
        reached = self._spread({first: False}, links)
        is_later = _on_dial(first) < _FIRST_TRIP
        if previous and 0 < step(previous, first) <= _NEXT_TRIP:
            goes_on_later = (self._minutes[previous] + step(previous, first)) // HALF_DAY == 1
            is_later = goes_on_later and max(self._minutes[cell] for cell in reached) + HALF_DAY < _LAST_TRIP
        for cell in reached if is_later else ():
            self._minutes[cell] += HALF_DAY

    def _spread(self, afternoons: Mapping[Cell, bool], links: Links) -> list[Cell]:
        """Prim's algorithm, from all known times at once. Gives the times that it reached."""
        order, reached = count(), []
        waiting = [(-1, next(order), cell, _on_dial(cell) + HALF_DAY * is_pm) for cell, is_pm in afternoons.items()]
        while waiting:
            *_, cell, minutes = heappop(waiting)
            if cell not in self._minutes:
                self._minutes[cell] = minutes
                reached.append(cell)
                for other, span in links.get(cell, ()):
                    heappush(waiting, (abs(span), next(order), other, minutes + span))
        return reached


def _on_dial(cell: Cell) -> int:
    clock = clock_of(cell)
    return clock.hour % 12 * 60 + clock.minute


def _passes_noon(cell: Cell, links: Links) -> bool:
    """A clock of 24 hours would have gone on to 13."""
    return any(
        0 < span < HALF_DAY / 2 and clock_of(other).hour < clock_of(cell).hour for other, span in links.get(cell, ())
    )


def _links(tables: Sequence[Table], stops: Mapping[Cell, Candidate], by_row: set[Table]) -> Links:
    """Along a trip, a time is near the one before. At a stop, it is later."""
    spans = []
    departures: dict[Candidate, list[Cell]] = defaultdict(list)
    for table in tables:
        for trip in (each for part in table.parts() for each in (part.columns if table in by_row else part.rows)):
            spans += [(*pair, step(*pair)) for pair in pairwise(cell for cell in trip if cell in stops)]
        for cell in table.cells:
            if cell in stops:
                departures[stops[cell]].append(cell)
    for cells in departures.values():
        spans += [(*pair, (step(*pair) + _OVERTAKING) % HALF_DAY - _OVERTAKING) for pair in pairwise(cells)]
    links = defaultdict(list)
    for earlier, later, span in spans:
        links[earlier].append((later, span))
        links[later].append((earlier, -span))
    return links


def _marked(cells: list[Cell]) -> Iterator[tuple[Cell, bool]]:
    """A lone `a` is a footnote, unless other times have a `p`."""
    marks = {cell: clock_of(cell).mark for cell in cells}
    periods = ("am", "pm", "a", "p") if "p" in marks.values() else ("am", "pm")
    return ((cell, mark[0] == "p") for cell, mark in marks.items() if mark in periods)


def _in_bold(layout: Layout, cells: list[Cell]) -> Iterator[tuple[Cell, bool]]:
    is_explained = any(_HEAVY.search(block.text) and _AFTERNOON.search(block.text) for block in layout.blocks)
    weights = {cell: cell.value.look.bold for cell in cells}
    if is_explained and len(set(weights.values())) > 1:
        yield from weights.items()


def _labelled(layout: Layout, cells: list[Cell]) -> Iterator[tuple[Cell, bool]]:
    index = RowIndex(cells)
    for block in layout.blocks:
        if (label := _LABEL.fullmatch(block.text)) and (cell := _nearest(block, index)):
            yield cell, not label[2] and label[1] not in ("a", "A")


def _nearest(label: Block, index: RowIndex[Cell]) -> Cell | None:
    """The time beside a label, or else the first under it."""
    em = label.look.size

    def gap(cell: Cell) -> float:
        return max(cell.left - label.right, label.left - cell.right, 0)

    if beside := [cell for cell in index.beside(label) if gap(cell) < _BESIDE * em]:
        has_time_before = [cell for cell in beside if cell.left < label.left]
        return min(has_time_before or beside, key=gap)
    under = [cell for cell in index.between(label.bottom, label.bottom + _UNDER * em) if not level(cell, label)]
    return min(under, key=lambda cell: (gap(cell) // em, cell.top), default=None)
