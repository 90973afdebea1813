"""Takes off entries what is no part of them: a heading, or the rest of the page at an end of the list."""

from collections import Counter
from itertools import chain
from statistics import median

from pagesight.layout.structure.flow.cycles import Cycle, sample
from pagesight.layout.structure.flow.sequence import NEXT_LINE, WALL, Sign

_FAMILIAR = 0.25  # the share of the entries in which a block at an end of the list must have a counterpart
_AGAIN = 0.8  # how much less familiar a sign is each time that it comes again in one entry
_REGULAR = 0.75  # the share of the entries from which a look is no heading's
_MARGIN = 0.1  # by which one barrier is firmer than another
_TIGHT = NEXT_LINE + 0.3  # the barrier between two lines of a paragraph is less
_HANG = (0.5, 4.0)  # em, by which the later lines of a paragraph may be indented
_LONGISH = 0.8  # the share of the entries that are no longer than a longish one
_OVER = 2  # blocks over the first entry, among which its heading is


def trim(cycle: Cycle, spans: list[range]) -> list[range]:
    """`spans` hold one marker each, and together the whole sequence."""
    edges = _Edges(cycle, spans)
    return [
        span if edges.is_plain(span) else range(edges.start(span, marker), edges.end(span, marker))
        for span, marker in zip(spans, cycle.markers, strict=True)
    ]


class _Side:
    """What entries have on one side of their marker."""

    def __init__(self, cycle: Cycle, parts: list[range]) -> None:
        self._signs = cycle.sequence.signs
        usual = [part for part in parts if len(part) <= cycle.longest]
        self._longest = max(map(len, usual), default=0)
        lengths = sorted(map(len, usual)) or [0]
        # Parts that differ little in length are expected to differ little at the ends of the list too.
        self._expected = 2 * lengths[int(_LONGISH * len(lengths))] - lengths[len(lengths) // 2]
        self._weights = cycle.weights
        usual = sample(usual)
        self._entries = max(len(usual), 1)
        self._counts = Counter(chain.from_iterable(map(cycle.sequence.signs_in, usual)))

    def reach(self, outwards: range) -> int:
        """How many of these blocks are like those of the other entries."""
        seen: dict[Sign, int] = {}
        best, most, gain = 0, 0.0, 0.0
        for count, position in enumerate(outwards[: self._longest + 2] if self._longest else (), 1):
            familiarity = 0.0
            for sign in self._signs[position]:
                times = seen[sign] = seen.get(sign, -1) + 1
                if count <= self._expected or (not times and self._weights[sign] >= _REGULAR):
                    familiarity = max(familiarity, self._counts[sign] / self._entries - _AGAIN * times)
            gain += min(familiarity, 1) - _FAMILIAR
            if gain > most:
                best, most = count, gain
        return best


class _Edges:
    def __init__(self, cycle: Cycle, spans: list[range]) -> None:
        self._cycle, self._sequence = cycle, cycle.sequence
        marked = list(zip(spans, cycle.markers, strict=True))
        self._leads = _Side(cycle, [range(span.start, marker) for span, marker in marked[1:]])
        self._tails = _Side(cycle, [range(marker + 1, span.stop) for span, marker in marked[:-1]])
        whole = sample([span for span in spans[1:-1] if len(span) <= cycle.longest]) or [range(*cycle.markers[:2])]
        barriers = cycle.sequence.barriers
        border = median(barriers[span.start] for span in sample(spans[1:]))
        inside = median(max(barriers[span.start + 1 : span.stop], default=0) for span in whole)
        self._firm = border - _MARGIN if border > inside + 2 * _MARGIN else WALL  # a barrier that ends an entry
        first = cycle.markers[0]
        lead = self._leads.reach(range(first - 1, -1, -1))
        self._headings = _Headings(cycle, whole, range(max(first - lead - _OVER, 0), first))

    def is_plain(self, span: range) -> bool:
        """Whether an entry has nothing that could be taken off, as most have not."""
        sequence, start, stop = self._sequence, span.start, span.stop
        if len(span) > self._cycle.longest or sequence.barriers[start] >= WALL or sequence.wall_after(start) <= stop:
            return False
        is_tight = max(sequence.barriers[start + 1 : stop], default=0) < self._firm
        return is_tight and self._headings.regular.issuperset(sequence.looks[start:stop]) and not self._headings.kinds

    def start(self, span: range, marker: int) -> int:
        is_open = marker - span.start > self._cycle.longest
        start = marker
        while start > max(span.start, marker - self._cycle.longest):
            if self._sequence.barriers[start] >= WALL or self._headings.has(start - 1):
                is_open = False
                break
            if span.start == 0 and self._opens_list(start, marker):
                break
            start -= 1
        if start < marker and (is_open or span.start == 0 or self._sequence.barriers[start] >= WALL):
            return marker - self._leads.reach(range(marker - 1, start - 1, -1))
        return start

    def end(self, span: range, marker: int) -> int:
        end = span.stop
        if end == marker + 1:
            return end
        wall = self._sequence.wall_after(marker)
        if wall <= end or len(span) > self._cycle.longest:
            end = marker + 1 + self._tails.reach(range(marker + 1, min(wall, end)))
        for position in range(marker + 1, end):
            if self._is_parted(position) and not self._goes_on(range(marker, position), range(position, end)):
                return position
            if self._headings.has(position) and not self._goes_on(
                range(marker, position + 1), range(position + 1, end)
            ):
                return position
        return end

    def _is_parted(self, position: int) -> bool:
        """Whether the barrier before a block is like those between entries, and it does not hang under the last."""
        sequence = self._sequence
        barrier = sequence.barriers[position]
        if barrier < self._firm or position in sequence.unmeasured:
            return False
        above, block = sequence.blocks[position - 1 : position + 1]
        hangs = block.look == above.look and _HANG[0] < (block.indent - above.indent) / block.look.size < _HANG[1]
        return not (hangs and barrier < _TIGHT)

    def _opens_list(self, start: int, marker: int) -> bool:
        """Whether the first entry is whole from here on, and parted from what leads up to it."""
        first = range(start, max(marker + 1, start + self._cycle.length))
        return self._is_parted(start) and not self._goes_on(first, range(start - 1, -1, -1))

    def _goes_on(self, part: range, rest: range) -> bool:
        """Whether a regular role that a part of an entry lacks is still to come."""
        cycle = self._cycle
        seen = set(self._sequence.signs_in(part))
        roles = map(cycle.role_of, rest[: cycle.length])
        return any(cycle.weights[sign] >= _REGULAR and sign not in seen for sign in roles)


class _Headings:
    """A heading is prominent, and in few entries. It is mostly like one that stands over the first entry."""

    def __init__(self, cycle: Cycle, entries: list[range], over_first: range) -> None:
        self._sequence, self.regular = cycle.sequence, cycle.seen_in(_REGULAR)
        kinds, prominences = cycle.sequence.kinds, cycle.sequence.prominences
        self._prominence = median(max(prominences[span.start : span.stop]) for span in entries)
        self._faces = {cycle.sequence.faces[position] for position in over_first}
        within = Counter(kind for span in entries for kind in set(kinds[span.start : span.stop]))
        # A heading may have the look of the titles, if it stands elsewhere.
        self.kinds = {
            kinds[position]
            for position in over_first
            if prominences[position] >= self._prominence and within[kinds[position]] < len(entries) / 2
        }.difference(kinds[marker] for marker in cycle.markers)

    def has(self, position: int) -> bool:
        sequence = self._sequence
        if sequence.barriers[position] == 0:
            return False
        if sequence.looks[position] in self.regular:
            return sequence.kinds[position] in self.kinds
        prominence = sequence.prominences[position]
        if sequence.faces[position] in self._faces:
            return sequence.blocks[position].look.bold or prominence >= self._prominence
        return prominence > self._prominence
