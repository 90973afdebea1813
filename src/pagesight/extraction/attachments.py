"""A record's link and picture."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from pagesight.extraction.document import Document
from pagesight.extraction.matches import Match
from pagesight.layout.nesting import NO_FLOW
from pagesight.model import Box, Evidence, Rect
from pagesight.schema import Field, tagger_for

_SMALLEST_PICTURE = 12  # pixels; less is a spacer or a tracker


class Attachments:
    def __init__(self, document: Document, matches: Sequence[Match]) -> None:
        self._document, self._matches = document, matches
        self._boxes = document.layout.page.boxes
        self._pictures = [
            index
            for index, box in enumerate(self._boxes)
            if box.image and box.visible and min(box.rect.width, box.rect.height) >= _SMALLEST_PICTURE
        ]
        self._ends = _subtree_ends(self._boxes)

    def find(self, field: Field) -> list[list[tuple[str, Evidence]]]:
        """For each record, the addresses that the field accepts, best first."""
        accepts = tagger_for(field, self._document.schema)
        found = []
        for position in range(len(self._matches)):
            boxes = self._matches[position].addresses.get(field.name)
            if boxes is None:
                boxes = self._linked(position, field) if field.type == "url" else self._pictured(position)
            addresses: dict[str, Evidence] = {}
            for box in boxes:
                address = (box.link if field.type == "url" else box.image) or ""
                for span in accepts(address)[:1]:
                    addresses.setdefault(
                        address[span.start : span.end] if _has_group(field) else address, self._place(box)
                    )
            found.append(list(addresses.items()))
        return found

    def _linked(self, position: int, field: Field) -> list[Box]:
        match = self._matches[position]
        values = [match.anchor, *(value for values in match.values.values() for value in values)]
        blocks = [reach.block for reach in match.extent.held()] if match.extent else [match.anchor.block]
        fragments = [value.block.fragment_at(value.start) for value in values[:1]]
        fragments += [fragment for block in blocks for fragment in block.fragments]
        names = {name.casefold() for name in (field.name, *field.labels)}
        fragments.sort(key=lambda fragment: fragment.text.strip("[]() ").casefold() not in names)
        boxes = [self._boxes[fragment.box] for fragment in fragments] + self._pictured(position)
        return [box for box in boxes if box.link and not box.link.startswith("javascript:")]

    def _pictured(self, position: int) -> list[Box]:
        low, high = self._own_boxes(position)
        indexes = self._pictures[bisect_left(self._pictures, low) : bisect_left(self._pictures, high)]
        pictures = [self._boxes[index] for index in indexes] or self._pictures_beside(position)
        return sorted(pictures, key=lambda box: (box.kind != "image", -box.rect.width * box.rect.height))

    def _own_boxes(self, position: int) -> tuple[int, int]:
        """The range of the outermost box that holds this record's anchor and no other."""
        firsts = [match.anchor.block.fragments[0].box for match in self._matches[max(position - 1, 0) : position + 2]]
        own = self._matches[position].anchor.block.fragments[0].box
        others = [first for first in firsts if first != own]
        box, parent = own, self._boxes[own].parent
        while parent != NO_FLOW and not any(parent <= other < self._ends[parent] for other in others):
            box, parent = parent, self._boxes[parent].parent
        return box, self._ends[box]

    def _pictures_beside(self, position: int) -> list[Box]:
        anchor = self._matches[position].anchor.block
        start = bisect_left(self._pictures, anchor.fragments[0].box)
        near = (self._boxes[index] for index in self._pictures[max(start - 2, 0) : start + 1])
        return [
            box
            for box in near
            if box.kind == "image" and box.rect.y < anchor.bottom and anchor.top < box.rect.bottom
            if max(box.rect.x - anchor.right, anchor.left - box.rect.right) < 4 * anchor.look.size
        ]

    def _place(self, box: Box) -> Evidence:
        rect: Rect = box.rect
        sheet = self._document.layout.page.sheet_at(rect.y)
        return Evidence(box.text.strip(), sheet.number, rect.x, rect.y - sheet.top, rect.width, rect.height)


def _has_group(field: Field) -> bool:
    return bool(field.pattern and re.compile(field.pattern).groups)


def _subtree_ends(boxes: Sequence[Box]) -> list[int]:
    ends = list(range(1, len(boxes) + 1))
    for index in range(len(boxes) - 1, 0, -1):
        parent = boxes[index].parent
        if parent >= 0:
            ends[parent] = max(ends[parent], ends[index])
    return ends
