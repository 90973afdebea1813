"""Page → its pictures, with which cards often begin."""

from bisect import bisect_left, bisect_right

from pagesight.layout.blocks import Block
from pagesight.layout.rows import level
from pagesight.model import Page

_LEAST = 12.0  # pixels on each side; less is a rule or a bullet
_TALL = 300.0  # pixels that are searched over a block that has nothing above it
_SLACK = 2.0  # pixels
_MOST_SEEN = 40  # between two blocks


class Pictures:
    def __init__(self, page: Page) -> None:
        rects = [box.rect for box in page.boxes if box.kind == "image" and box.visible]
        self._rects = sorted((rect for rect in rects if min(rect.width, rect.height) >= _LEAST), key=lambda r: r.y)
        self._tops = [rect.y for rect in self._rects]

    def lead_to(self, block: Block, before: Block | None) -> bool:
        """Whether a picture begins after the last block, and stands over this one or to its left."""
        if before and before.bottom <= block.top + _SLACK:
            top = before.bottom - _SLACK
        else:
            top = block.top - (block.look.size if before and level(before, block) else _TALL)
        start, end = bisect_left(self._tops, top), bisect_right(self._tops, block.lines[0].bottom)
        near = self._rects[max(start, end - _MOST_SEEN) : end]
        return any(rect.x < block.right and block.left - rect.right < rect.width for rect in near)
