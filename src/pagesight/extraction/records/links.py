"""Which of a list's linked texts belong to which record, and which of those a field names."""

from collections.abc import Sequence

from pagesight.extraction.outcome import Match
from pagesight.layout import Block, Layout
from pagesight.layout.fragments import Fragment
from pagesight.layout.rows import level, stacked
from pagesight.layout.structure.groups import Stretch
from pagesight.model import Box

Links = dict[Fragment, tuple[Block, int]]  # each with its block, and its offset in that


class RecordLinks:
    """`own` has the range of the boxes that hold each record's anchor and no other."""

    def __init__(self, layout: Layout, matches: Sequence[Match], own: Sequence[tuple[int, int]]) -> None:
        self._layout, self._matches = layout, matches
        self._links = [_held(match) for match in matches]
        if len(matches) > 1:
            self._settle([_core(match, *boxes) for match, boxes in zip(matches, own, strict=True)])

    def all(self) -> list[list[Box]]:
        """Each record's links, that of its anchor first."""
        return [[self._layout.page.boxes[link.box] for link in links] for links in self._links]

    def labelled(self, labels: Sequence[str]) -> list[list[Box]]:
        """Each record's links that read as a label, follow one, or stand in a column under one."""
        layout, names = self._layout, set(map(_bare, labels))
        heads = [block for block in layout.blocks[: self._matches[0].anchor.block.index] if _bare(block.text) in names]

        def is_labelled(link: Fragment, block: Block, start: int, anchor: Block) -> bool:
            before = block.text[:start].rstrip().casefold()
            if _bare(link.text) in names or before.endswith(tuple(f"{name}:" for name in names)):
                return True
            in_row = block is not anchor and level(block, anchor)
            return in_row and any(stacked(head, link) and self._may_head(head) for head in heads)

        return [
            [layout.page.boxes[link.box] for link, at in links.items() if is_labelled(link, *at, match.anchor.block)]
            for match, links in zip(self._matches, self._links, strict=True)
        ]

    def _may_head(self, block: Block) -> bool:
        """A link of a menu may happen to stand over a column."""
        return not block.look.linked or self._layout.nesting.cell(block.unit) is not None

    def _settle(self, cores: list[range]) -> None:
        """Give a link between two records to one of them, and keep the page's own links from the first and last."""
        before = [
            {link for link in links if link.box < core.start} for links, core in zip(self._links, cores, strict=True)
        ]
        after = [
            {link for link in links if link.box >= core.stop} for links, core in zip(self._links, cores, strict=True)
        ]
        lost: list[set[Fragment]] = [set() for _ in cores]
        for left in range(len(cores) - 1):
            lost[left] |= {link for link in after[left] if link.box in cores[left + 1]}
            lost[left + 1] |= {link for link in before[left + 1] if link.box in cores[left]}
        contested = [ahead & behind for ahead, behind in zip(after, before[1:], strict=False)]
        texts = {link.text for links in contested for link in links}

        def likeness(links: set[Fragment]) -> tuple[bool, bool]:
            return any(link.text in texts for link in links), bool(links)

        links_lead = likeness(before[0]) > likeness(after[-1])
        for left, links in enumerate(contested):
            lost[left if links_lead else left + 1] |= links
        for end, side in ((0, before), (len(cores) - 1, after)):
            usual = {link.look for other, links in enumerate(side) if other != end for link in links - lost[other]}
            lost[end] |= {link for link in side[end] if link.look not in usual}
        for held, strays in zip(self._links, lost, strict=True):
            for stray in strays:
                del held[stray]


def _held(match: Match) -> Links:
    anchor, block = match.anchor, match.anchor.block
    extent = match.extent or (Stretch.of(block),)
    first = block.fragment_at(anchor.start)
    links: Links = {first: (block, anchor.start)} if first.link else {}
    for block, low, high in (Stretch(anchor.block, anchor.start, anchor.end), *extent):
        for start, fragment in zip(block.starts, block.fragments, strict=True):
            if fragment.link and low <= start < high:
                links.setdefault(fragment, (block, start))
    return links


def _core(match: Match, low: int, high: int) -> range:
    """The boxes that are surely a record's: its own, and those from its first value to its last."""
    values = [piece for values in match.values.values() for value in values for piece in value.pieces]
    # A shared value, such as a heading, lies outside the record.
    blocks = {match.anchor.block, *(stretch.block for stretch in match.extent)}
    boxes = [v.block.fragment_at(at).box for v in values if v.block in blocks for at in (v.start, v.end - 1)]
    return range(min([low, *boxes]), max([high - 1, *boxes]) + 1)


def _bare(text: str) -> str:
    return text.strip("[](): ").casefold()
