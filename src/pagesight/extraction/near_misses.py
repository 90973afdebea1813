"""Rows that nearly matched, so that no data is left out silently."""

from collections.abc import Iterator

from pagesight.extraction.candidates.claims import Claims
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.extents import OPEN
from pagesight.extraction.pattern import Pattern
from pagesight.extraction.records.notices import dropped_row
from pagesight.layout import Block
from pagesight.model import Notice


def near_misses(document: Document, pattern: Pattern, claims: Claims) -> Iterator[Notice]:
    reported: set[Block] = set()
    for blocks, name in (*_incomplete(pattern, claims), *_unanchored(document, pattern, claims)):
        if reported.isdisjoint(blocks) and not _is_head(document, blocks):
            reported.update(blocks)
            yield dropped_row(document.layout, blocks, name, f"it has no {name}")


def _incomplete(pattern: Pattern, claims: Claims) -> Iterator[tuple[list[Block], str]]:
    """Anchors in the list, or at its ends, that lack a required field."""
    anchors, first, last = pattern.anchor.members, pattern.records[0], pattern.records[-1]
    heads = {member.place for slot in pattern.slots if not slot.entries for member in slot.members.values()}
    sections = {pattern.extents[record].section for record in pattern.records} if pattern.extents else set()
    for record in range(max(first - 1, 0), min(last + 2, len(anchors))):
        anchor = anchors[record]
        lacking = [s.seeker.name for s in pattern.slots if not s.seeker.field.optional and record not in s.members]
        is_beyond = not first < record < last and anchor.look != anchors[first if record < first else last].look
        if not lacking or is_beyond or not claims.is_free(anchor) or anchor.place in heads:
            continue
        if pattern.extents and pattern.extents[record].section in sections:
            held = [reach.block for reach in pattern.extents[record].held() if not claims.touches(reach.block)]
            yield sorted({anchor.block, *held[:8]}, key=lambda block: block.index), lacking[0]
        elif not pattern.extents and first < record < last:
            yield [anchor.block], lacking[0]


def _unanchored(document: Document, pattern: Pattern, claims: Claims) -> Iterator[tuple[list[Block], str]]:
    """Values in the look and lane of a required field, between two records, that no anchor owns."""
    low, high = (pattern.anchor.members[record].block.index for record in (pattern.records[0], pattern.records[-1]))
    for slot in pattern.slots:
        spare = [
            peer.candidate.block
            for entry in slot.entries.values()
            for peer in entry.peers
            if peer.hold <= OPEN and peer.candidate.support >= 0.8 * slot.support
            if low < peer.candidate.block.index and peer.candidate.block.index < high + 12
            if not claims.touches(peer.candidate.block)
        ]
        if not slot.seeker.field.optional and len(spare) < 0.3 * len(pattern.records):
            for block in spare:
                row = [block, *document.layout.rows.beside(block)]
                if len(row) > 1 and not any(map(claims.touches, row)):
                    yield sorted(row, key=lambda other: other.left), document.anchor.name


def _is_head(document: Document, row: list[Block]) -> bool:
    labels = (block for block in row if not block.text.endswith(":"))
    return any(seeker.labels.name(block.text) == 1 for block in labels for seeker in document.seekers)
