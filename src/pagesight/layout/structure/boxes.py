"""Groups from the box tree: like elements, and runs of siblings that a like element opens or closes.

Each set of elements with one tag, path or class marks one record apiece. The marks grow to the largest boxes that
keep them apart, and the more sets arrive at the same boxes, the likelier those are records.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import accumulate, pairwise, starmap
from math import log
from operator import gt

from pagesight.layout.layout import Layout
from pagesight.layout.structure.groups import Cell, Entry, Group, Origin, Stretch
from pagesight.layout.structure.tree import Tree

Marks = tuple[int, ...]
Extents = tuple[tuple[int, int], ...]  # ranges of boxes

_MOST_GROUPS, _MOST_LONE = 48, 6
_TEXTLESS_MARKS = ("img", "hr", "br")
_MOST_CLASSES = 4  # of one element
_LONGEST_RUN = 40  # siblings
_RICH_ENTRY, _LONGEST_LONE = 6, 40  # fragments
_USUAL = 0.6  # of the records
_CARD = re.compile("item|card|product|result|entry|tile|listing|teaser", re.IGNORECASE)


def find_box_groups(layout: Layout, tree: Tree) -> list[Group]:
    return _Proposer(layout, tree).groups() if tree.has_markup else []


class _Proposer:
    def __init__(self, layout: Layout, tree: Tree) -> None:
        self._tree = tree
        placed = [
            (fragment.box, Stretch(block, start, start + len(fragment.text)))
            for block in layout.blocks
            for start, fragment in zip(block.starts, block.fragments, strict=True)
        ]
        placed.sort(key=lambda pair: pair[0])
        self._pieces = [piece for _, piece in placed]
        held = [0] * len(tree.boxes)
        for box, _ in placed:
            held[box] += 1
        self._before = list(accumulate(held, initial=0))  # fragments before each box
        self._sizes = [self._before[end] - start for start, end in zip(self._before, tree.ends, strict=False)]
        self._entries: dict[tuple[int, int], Entry] = {}
        self._cells: dict[tuple[int, int], Cell] = {}
        blocks = [piece.block for piece in self._pieces]
        # The fragments at which another block begins, and the cell from each to the next.
        self._borders = [at for at, block in enumerate(blocks) if not at or block is not blocks[at - 1]]
        self._whole = list(starmap(self._cell, pairwise(self._borders)))

    def groups(self) -> list[Group]:
        grown = Counter(map(self._grown, self._marks()))
        votes: Counter[Extents] = Counter()
        offers: dict[Extents, tuple[Origin, Extents]] = {}
        before = self._before
        for marks, count in grown.items():
            for origin, boxes in self._readings(marks):
                extents = tuple([extent for extent in boxes if before[extent[0]] < before[extent[1]]])
                text = tuple([(before[low], before[high]) for low, high in extents])
                if len(text) > 1:
                    votes[text] += count
                    offers.setdefault(text, (origin, extents))
        best = sorted(offers, key=lambda text: -_merit(text, votes[text]))[:_MOST_GROUPS]
        groups = [self._group(*offers[text], votes[text]) for text in best]
        repeated = {low for _, extents in offers.values() for low, _ in extents}
        return groups + [self._group("boxes", ((box, self._tree.ends[box]),), 0) for box in self._lone(repeated)]

    def _marks(self) -> Iterator[Marks]:
        tree = self._tree
        paths = [0] * len(tree.boxes)
        sets: dict[Hashable, list[int]] = defaultdict(list)
        for index, box in enumerate(tree.boxes):
            if not box.tag or box.parent < 0:
                continue
            path = paths[index] = hash((paths[box.parent], box.tag))
            if box.tag.startswith(":") or not (self._sizes[index] or box.tag in _TEXTLESS_MARKS):
                continue
            sets[path].append(index)
            sets[box.parent, box.tag, 0].append(index)
            for name in tree.classes(index)[:_MOST_CLASSES]:
                sets[path, name].append(index)
                sets[box.tag, name].append(index)
                sets[-box.parent, name].append(index)
        for members in dict.fromkeys(tuple(members) for members in sets.values() if len(members) > 1):
            outermost = [members[0]]
            for member in members:
                if member >= tree.ends[outermost[-1]]:
                    outermost.append(member)
            if len(outermost) > 1:
                yield tuple(outermost)

    def _grown(self, marks: Marks) -> Marks:
        parents, ends = self._tree.parents, self._tree.ends
        while True:
            outer = tuple([parents[mark] for mark in marks])
            if outer[0] < 0 or any(map(gt, map(ends.__getitem__, outer), outer[1:])):
                return marks
            marks = outer

    def _readings(self, marks: Marks) -> Iterator[tuple[Origin, Extents]]:
        parents, ends, before = self._tree.parents, self._tree.ends, self._before
        yield "boxes", tuple([(mark, ends[mark]) for mark in marks])
        siblings = [(one, other) for one, other in pairwise(marks) if parents[one] == parents[other]]
        if 3 * sum(before[ends[one]] < before[other] for one, other in siblings) > len(siblings):
            after, ahead = self._runs(marks, 1), self._runs(marks, -1)
            for own, other, end in ((after, ahead, -1), (ahead, after, 0)):
                # If the mark at the end has nothing on this side, and all have on the other, that side is theirs.
                if own[end] or not all(other):
                    runs = zip(marks, own, strict=True)
                    yield "runs", tuple((min([mark, *run]), ends[max([mark, *run])]) for mark, run in runs)

    def _runs(self, marks: Marks, step: int) -> list[list[int]]:
        """The siblings that go with each mark, on one side of it."""
        tree = self._tree
        found = [self._siblings(marks, position, step) for position in range(len(marks))]
        inner = [run for run, is_closed in found if is_closed]
        counts = Counter(kind for run in inner for kind in {tree.kind(box) for box in run})
        longest = max((sum(self._sizes[box] > 0 for box in run) for run in inner), default=0)
        # What also stands before the first record, and only now and then between two, heads a section.
        opening = [box for box in self._siblings(marks, 0, -1)[0] if self._sizes[box]][:2]
        heads = {tree.kind(box) for box in opening if tree.boxes[box].tag} - {tree.kind(mark) for mark in marks}
        runs = []
        for run, is_closed in found:
            kept: list[int] = []
            for box in filter(self._sizes.__getitem__, run):
                kind = tree.kind(box)
                is_rare = counts[kind] < _USUAL * len(inner)
                if is_rare and (tree.is_heading(box) or kind in heads):
                    break
                if not is_closed and (not counts[kind] or len(kept) == longest):
                    break
                kept.append(box)
            runs.append(kept)
        return runs

    def _siblings(self, marks: Marks, position: int, step: int) -> tuple[list[int], bool]:
        """Those that lead away from a mark, and whether they reach the next mark."""
        tree, box = self._tree, marks[position]
        parent = tree.parents[box]
        run: list[int] = []
        neighbour = marks[position + step] if 0 <= position + step < len(marks) else -1
        while len(run) < _LONGEST_RUN:
            box = tree.ends[box] if step > 0 else box - 1
            if not parent < box < tree.ends[parent]:
                break
            while tree.parents[box] != parent and box > parent:
                box = tree.parents[box]
            if box <= neighbour < tree.ends[box] or box <= parent:
                return run, box == neighbour
            run.append(box)
        return run, False

    def _lone(self, repeated: set[int]) -> list[int]:
        """Boxes that are marked up as a list's items, or else open with a link, though each is the only one."""
        tree = self._tree
        found: dict[tuple[Stretch, int], tuple[bool, int, int]] = {}
        for index, box in enumerate(tree.boxes):
            if box.tag and 1 < (size := self._sizes[index]) <= _LONGEST_LONE and index not in repeated:
                first, last = self._pieces[self._before[index]], self._pieces[self._before[index] + size - 1]
                is_marked = box.tag in ("li", "article") or bool(_CARD.search(tree.attribute(index, "class")))
                if is_marked or (first.block.look.linked and not last.block.look.linked):
                    rank = (not is_marked, abs(size - _RICH_ENTRY), index)
                    found[first, size] = min(rank, found.get((first, size), rank))
        return [index for _, _, index in sorted(found.values())[:_MOST_LONE]]

    def _group(self, origin: Origin, extents: Extents, votes: int) -> Group:
        return Group(origin, [self._entry(*extent) for extent in extents], {"votes": log(1 + votes) / 3})

    def _entry(self, low: int, high: int) -> Entry:
        if (low, high) not in self._entries:
            start, end = self._before[low], self._before[high]
            first, last = bisect_right(self._borders, start), bisect_left(self._borders, end)
            if first == last:
                cells = [self._cell(start, end)]
            else:
                inner = self._whole[first : last - 1]
                cells = [self._cell(start, self._borders[first]), *inner, self._cell(self._borders[last - 1], end)]
            self._entries[low, high] = Entry(cells, range(low, high))
        return self._entries[low, high]

    def _cell(self, start: int, end: int) -> Cell:
        """Of fragments that are all in one block."""
        if (start, end) not in self._cells:
            block, offset, _ = self._pieces[start]
            self._cells[start, end] = Cell((Stretch(block, offset, self._pieces[end - 1].end),))
        return self._cells[start, end]


def _merit(text: Extents, votes: int) -> float:
    """Many entries of several pieces each, and all of about one size."""
    sizes = sorted([high - low for low, high in text])
    half = len(sizes) // 2
    usual = sizes[half]
    evenness = (sum(sizes[:half]) + usual * (len(sizes) - half)) / (usual * half + sum(sizes[half:]))
    return log(len(text)) * log(1.3 + min(usual - 1, _RICH_ENTRY)) * evenness * log(2 + votes)
