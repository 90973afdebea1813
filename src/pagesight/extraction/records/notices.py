"""What a reader of records is told about text that nearly became one of their values."""

from collections.abc import Sequence

from pagesight.extraction.candidates.seeker import Candidate
from pagesight.layout import Block, Layout
from pagesight.model import Notice

_SHOWN = 60  # characters


def dropped_row(layout: Layout, blocks: Sequence[Block], name: str, reason: str) -> Notice:
    evidence = tuple(part for block in blocks for part in layout.evidence(block, 0, len(block.text)))
    text = " ".join(block.text for block in blocks)
    shown = text if len(text) <= _SHOWN else text[: _SHOWN - 1] + "…"
    return Notice("dropped-row", f"Left out {shown!r}, as {reason}.", field=name, evidence=evidence)


def field_not_found(name: str) -> Notice:
    return Notice("field-not-found", f"The page has nothing for {name}, so it is empty.", field=name)


def ambiguous_field(layout: Layout, name: str, rival: Candidate) -> Notice:
    message = f"Values such as {rival.text[:40]!r} fit {name} as well as those taken. Give {name} `labels`."
    evidence = tuple(layout.evidence(rival.block, rival.start, rival.end))
    return Notice("ambiguous-field", message, field=name, evidence=evidence)
