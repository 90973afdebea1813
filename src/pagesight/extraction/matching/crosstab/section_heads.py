"""Shared values that stand before the values that they govern, as the heading of a section does."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.layout import Block

_PLAUSIBLE = 0.25
_LONGEST = 100  # characters
_LARGER = 1.1  # times the prominence of the values


def find_section_heads(
    document: Document, seeker: Seeker, anchors: Sequence[Candidate], is_free: Callable[[Candidate], bool]
) -> Iterator[dict[int, Candidate]]:
    """For each rank of headings, the one that governs each anchor.

    The likeliest rank comes first: the lowest for a `heading`, and the page's title for anything else.
    """
    body = anchors[len(anchors) // 2].look
    anchored = {anchor.block for anchor in anchors}
    ranks: dict[tuple[float, bool], list[Candidate]] = defaultdict(list)
    for block in document.blocks:
        if block not in anchored and (heading := _heading(document, seeker, block)) and is_free(heading):
            is_labelled = bool(seeker.labels.opening.match(block.text))
            if is_labelled or heading.look.prominence >= _LARGER * body.prominence:
                ranks[heading.look.prominence, is_labelled].append(heading)
    for _, headings in sorted(ranks.items(), reverse=seeker.field.type != "heading"):
        places = [heading.place for heading in headings]
        before = (bisect_left(places, anchor.place) for anchor in anchors)
        yield {record: headings[count - 1] for record, count in enumerate(before) if count}


def _heading(document: Document, seeker: Seeker, block: Block) -> Candidate | None:
    if len(block.text) > _LONGEST or block.fragments[0].rotation or block in document.skipped:
        return None
    label = seeker.labels.opening.match(block.text)
    if seeker.is_token:
        found = next(iter(document.candidates(seeker, block, seeker.readings[0])), None)
    else:
        found = seeker.phrase(block, (label.end() if label else block.runs[0].start, len(block.text)))
    return found if found and found.support >= _PLAUSIBLE else None
