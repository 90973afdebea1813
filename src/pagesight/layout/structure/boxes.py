"""Groups from the box tree: like elements, and runs of siblings that a like element opens or closes.

Each set of elements with one tag, path or class marks one record apiece. The marks grow to the largest boxes that
keep them apart, and the more sets arrive at the same boxes, the likelier those are records.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import pairwise
from math import log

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
        owners = [box for box, _ in placed]
        self._before = [bisect_left(owners, box) for box in range(len(tree.boxes) + 1)]  # fragments before each box
        self._entries: dict[tuple[int, int], Entry] = {}
        self._cells: dict[Stretch, Cell] = {}

    def groups(self) -> list[Group]:
        grown = Counter(map(self._grown, self._marks()))
        votes: Counter[Extents] = Counter()
        offers: dict[Extents, tuple[Origin, Extents]] = {}
        for marks, count in grown.items():
            for origin, boxes in self._readings(marks):
                extents = tuple(extent for extent in boxes if self._before[extent[0]] < self._before[extent[1]])
                text = tuple((self._before[low], self._before[high]) for low, high in extents)
                if len(text) > 1:
                    votes[text] += count
                    offers.setdefault(text, (origin, extents))
        best = sorted(offers, key=lambda text: -_merit(text, votes[text]))[:_MOST_GROUPS]
        groups = [self._group(*offers[text], votes[text]) for text in best]
        repeated = {low for _, extents in offers.values() for low, _ in extents}
        return groups + [self._group("boxes", ((box, self._tree.ends[box]),), 0) for box in self._lone(repeated)]

    def _size(self, box: int) -> int:
        return self._before[self._tree.ends[box]] - self._before[box]

    def _marks(self) -> Iterator[Marks]:
        tree = self._tree
        paths = [0] * len(tree.boxes)
        sets: dict[Hashable, list[int]] = defaultdict(list)
        for index, box in enumerate(tree.boxes):
            if not box.tag or box.parent < 0:
                continue
            path = paths[index] = hash((paths[box.parent], box.tag))
            if box.tag.startswith(":") or not (self._size(index) or box.tag in _TEXTLESS_MARKS):
                continue
            sets[path].append(index)
            sets[box.parent, box.tag, 0].append(index)
            for name in tree.classes(index)[:_MOST_CLASSES]:
                for scope in (path, box.tag, -box.parent):
                    sets[scope, name].append(index)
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
            outer = tuple(parents[mark] for mark in marks)
            if outer[0] < 0 or any(ends[one] > other for one, other in pairwise(outer)):
                return marks
            marks = outer

    def _readings(self, marks: Marks) -> Iterator[tuple[Origin, Extents]]:
        parents, ends, before = self._tree.parents, self._tree.ends, self._before
        yield "boxes", tuple((mark, ends[mark]) for mark in marks)
        siblings = [(one, other) for one, other in pairwise(marks) if parents[one] == parents[other]]
        if 3 * sum(before[ends[one]] < before[other] for one, other in siblings) > len(siblings):
            for step in (1, -1):
                runs = zip(marks, self._runs(marks, step), strict=True)
                yield "runs", tuple((min([mark, *run]), ends[max([mark, *run])]) for mark, run in runs)

    def _runs(self, marks: Marks, step: int) -> list[list[int]]:
        """The siblings that go with each mark, on one side of it."""
        tree = self._tree
        found = [self._siblings(marks, position, step) for position in range(len(marks))]
        inner = [run for run, is_closed in found if is_closed]
        counts = Counter(kind for run in inner for kind in {tree.kind(box) for box in run})
        longest = max((sum(self._size(box) > 0 for box in run) for run in inner), default=0)
        # What also stands before the first record, and only now and then between two, heads a section.
        opening = [box for box in self._siblings(marks, 0, -1)[0] if self._size(box)][:2]
        heads = {tree.kind(box) for box in opening if tree.boxes[box].tag} - {tree.kind(mark) for mark in marks}
        runs = []
        for run, is_closed in found:
            kept: list[int] = []
            for box in filter(self._size, run):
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
        parent, run = tree.parents[box], []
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
            if box.tag and 1 < (size := self._size(index)) <= _LONGEST_LONE and index not in repeated:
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
            stretches: list[Stretch] = []
            for piece in self._pieces[self._before[low] : self._before[high]]:
                if stretches and stretches[-1].block is piece.block:
                    stretches[-1] = Stretch(piece.block, stretches[-1].start, piece.end)
                else:
                    stretches.append(piece)
            cells = [self._cells.get(each) or self._cells.setdefault(each, Cell((each,))) for each in stretches]
            self._entries[low, high] = Entry(cells, range(low, high))
        return self._entries[low, high]


def _merit(text: Extents, votes: int) -> float:
    """Many entries of several pieces each, and all of about one size."""
    sizes = sorted(high - low for low, high in text)
    usual = sizes[len(sizes) // 2]
    evenness = sum(min(size, usual) for size in sizes) / sum(max(size, usual) for size in sizes)
    return log(len(text)) * log(1.3 + min(usual - 1, _RICH_ENTRY)) * evenness * log(2 + votes)
