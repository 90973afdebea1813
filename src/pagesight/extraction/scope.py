"""The schema's `exclude` and `within`: which blocks stand under which headings."""

import re

from pagesight.layout import Block, Layout
from pagesight.model import Notice
from pagesight.schema import Schema

_DECORATION = 12  # characters that may follow a heading's words, such as a count


def skipped_blocks(layout: Layout, schema: Schema) -> tuple[set[Block], list[Notice]]:
    skipped = {block for words in schema.exclude for block in _governed(layout, words)}
    notices = []
    if schema.within:
        kept: set[Block] = set()
        for words in schema.within:
            governed = _governed(layout, words)
            kept.update(governed)
            if not governed:
                notices.append(Notice("heading-not-found", f"The page has no heading {words!r}, which `within` names."))
        skipped.update(block for block in layout.blocks if block not in kept)
    return skipped, notices


def _governed(layout: Layout, words: str) -> list[Block]:
    wanted = re.compile(r"[\W\d]*" + r"\W+".join(map(re.escape, re.findall(r"\w+", words))) + r"\b", re.IGNORECASE)
    governed = []
    for heading in layout.blocks:
        match = wanted.match(heading.text)
        if match and (len(heading.text) - match.end() <= _DECORATION or _stands_out(layout, heading)):
            governed += _section(layout, heading)
    return governed


def _stands_out(layout: Layout, heading: Block) -> bool:
    following = layout.blocks[heading.index + 1 : heading.index + 4]
    return any(block.look.prominence < heading.look.prominence for block in following)


def _section(layout: Layout, heading: Block) -> list[Block]:
    """A heading governs up to the next that is as prominent, or to the end of the box around it and its content."""
    content = layout.blocks[heading.index + 1 :]
    section = [heading]
    for block in content:
        is_peer = block.look == heading.look or block.look.prominence > heading.look.prominence + 0.5
        as_deep = layout.nesting.depth_of(block.unit) <= layout.nesting.depth_of(heading.unit) + 1
        left_the_box = len(section) > 3 and _outside(layout, heading, block)
        if (is_peer and as_deep) or left_the_box:
            break
        section.append(block)
    return section


def _outside(layout: Layout, heading: Block, block: Block) -> bool:
    third = layout.blocks[heading.index + 3]
    return layout.nesting.shared_depth(heading.unit, block.unit) < layout.nesting.shared_depth(heading.unit, third.unit)
