"""The schema's `exclude` and `within`: which blocks stand under which headings."""

import re

from pagesight.layout import Block, Layout
from pagesight.layout.nesting import NO_FLOW
from pagesight.model import Notice
from pagesight.schema import Schema

_DECORATION = 12  # characters that may follow a heading's words, such as a count
_LETTER = re.compile(r"[^\W\d_]")
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]")  # scripts with no gaps between words
_SECTIONS, _HEADERS = ("section", "aside", "nav"), ("header", "hgroup")


def skipped_blocks(layout: Layout, schema: Schema) -> tuple[set[Block], list[Notice]]:
    skipped = {block for words in schema.exclude for block in _governed(layout, words)}
    notices = []
    if schema.within:
        kept = {block for words in schema.within for block in _governed(layout, words, is_wanted=True)}
        if not kept:  # the headings are alternatives, so that one schema serves several sites
            names = " or ".join(map(repr, schema.within))
            notices.append(Notice("heading-not-found", f"The page has no heading {names}, which `within` names."))
        skipped.update(block for block in layout.blocks if block not in kept)
    return skipped, notices


def _governed(layout: Layout, words: str, *, is_wanted: bool = False) -> list[Block]:
    opening = _opening(words)
    rests = {block: block.text[match.end() :] for block in layout.blocks if (match := opening.match(block.text))}
    # Beside the heading "Books", the heading "Books on sale" is another one.
    is_exact = any(not _LETTER.search(rest) and _stands_out(layout, block) for block, rest in rests.items())
    governed = []
    for heading, rest in rests.items():
        if not (is_exact and _LETTER.search(rest)) and (len(rest) <= _DECORATION or _stands_out(layout, heading)):
            governed += _section(layout, heading, is_wanted)
    return governed


def _opening(words: str) -> re.Pattern[str]:
    """Matches text that starts with the words, after any number or symbol."""
    parts = re.findall(r"\w+", words)
    if not parts:
        return re.compile(re.escape(words))
    end = "" if _UNSPACED.match(parts[-1][-1]) else r"\b"
    return re.compile(r"[\W\d]*(?!(?<=\d)\d)" + r"\W+".join(parts) + end, re.IGNORECASE)


def _stands_out(layout: Layout, heading: Block) -> bool:
    following = layout.blocks[heading.index + 1 : heading.index + 4]
    return any(block.look.prominence < heading.look.prominence for block in following)


def _section(layout: Layout, heading: Block, is_wanted: bool) -> list[Block]:
    """A heading governs up to the next that is as prominent, or to the end of the box around it and its content."""
    nesting, section = layout.nesting, [heading]
    box_depth = _box_depth(layout, heading)
    following = layout.blocks[heading.index + 1 :]
    # A label may be smaller than what it names. An excluded heading with nothing under it must not take the next one.
    named = following[0].look.prominence if following and is_wanted else 0
    for block in following:
        is_peer = block.look == heading.look or block.look.prominence > max(heading.look.prominence, named) + 0.5
        as_deep = nesting.depth_of(block.unit) <= nesting.depth_of(heading.unit) + 1
        as_deep = as_deep or (block.look != heading.look and layout.page.boxes[block.unit].tag in ("h1", "h2"))
        if (is_peer and as_deep) or nesting.shared_depth(heading.unit, block.unit) < box_depth:
            break
        section.append(block)
    return section


def _box_depth(layout: Layout, heading: Block) -> int:
    """Of the box that holds a heading and its content: three more blocks, or any if it is declared a section."""
    nesting, unit = layout.nesting, heading.unit
    depths = [nesting.shared_depth(unit, block.unit) for block in layout.blocks[heading.index + 1 : heading.index + 4]]
    while unit != NO_FLOW and depths:
        tag, depth = layout.page.boxes[unit].tag, nesting.depth_of(unit)
        if tag not in _HEADERS and depth <= depths[0 if tag in _SECTIONS else -1]:
            return depth
        unit = nesting.outer(unit)
    return 0
