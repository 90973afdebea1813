"""Pages about one thing. Nothing repeats, so labels, prominence and nearness to the anchor choose each value."""

from statistics import fmean, median

from pagesight.extraction.candidates import Candidate, Seeker
from pagesight.extraction.document import Document
from pagesight.extraction.matches import Match
from pagesight.extraction.pattern import Pattern
from pagesight.extraction.pieces import Reading
from pagesight.extraction.search import Outcome
from pagesight.extraction.slots import Slot
from pagesight.extraction.weighing import label_beside

_LABEL_GAIN = 3.0
_NEAR = 400  # pixels from the anchor at which a value is half as likely
_PLAUSIBLE = 0.15
_READINGS = (Reading.BLOCK, Reading.RUN, Reading.PEELED_RUN, Reading.SEPARATED, Reading.BOX)


def search_one(document: Document) -> Outcome:
    outcome = Outcome()
    body_size = median(block.look.size for block in document.blocks) if document.blocks else 16
    slots: list[Slot] = []
    values: dict[str, list[Candidate]] = {}
    anchor = None
    for seeker in (document.anchor, *sorted((*document.own, *document.shared), key=lambda s: not s.is_token)):
        found = [candidate for candidate in _candidates(document, seeker) if outcome.claims.is_free(candidate)]
        merits = {candidate: _merit(document, seeker, candidate, anchor, body_size) for candidate in found}
        best = max(merits, key=merits.__getitem__, default=None)
        if best is None or (seeker.field.optional and merits[best] < 2 * _PLAUSIBLE):
            if seeker is document.anchor:
                return outcome
            continue
        anchor = anchor or best
        values[seeker.name] = _series(best, found) if seeker.field.many else [best]
        for value in values[seeker.name]:
            outcome.claims.add(value)
        slots.append(Slot(seeker, {0: best}, "page", support=best.support, label=label_beside(document, seeker, best)))
    quality = fmean(slot.quality for slot in slots)
    outcome.chosen.append(Pattern(slots[0], "", slots[1:], records=[0], quality=quality, regularity=1, score=quality))
    outcome.matches.append(Match(values[document.anchor.name][0], values, round(0.8 * quality, 3)))
    return outcome


def _candidates(document: Document, seeker: Seeker) -> list[Candidate]:
    readings = [reading for reading in _READINGS if reading in seeker.readings]
    found = (
        c for block in document.blocks for reading in readings for c in document.candidates(seeker, block, reading)
    )
    return [candidate for candidate in dict.fromkeys(found) if candidate.support >= _PLAUSIBLE]


def _merit(
    document: Document, seeker: Seeker, candidate: Candidate, anchor: Candidate | None, body_size: float
) -> float:
    label = label_beside(document, seeker, candidate)
    others = (label_beside(document, other, candidate) for other in document.seekers if other is not seeker)
    merit = candidate.support * (1 + _LABEL_GAIN * label) * (0.3 if not label and max(others, default=0) > 0.8 else 1)
    prominence = candidate.look.prominence / body_size
    if anchor is None:
        return float(merit * prominence**2 / (1 + max(candidate.block.top, 0) / (10 * _NEAR)))
    distance = abs(candidate.block.top - anchor.block.top) * (2 if candidate.place < anchor.place else 1)
    return float(merit * prominence**0.5 / (1 + distance / (_NEAR * (1 + 4 * label))))


def _series(best: Candidate, found: list[Candidate]) -> list[Candidate]:
    """The values in the same look that adjoin the best, allowing for a caption or a heading in between."""
    alike = [c for c in found if c.look == best.look and c.support >= 0.5 * best.support]
    series = [best]
    for candidate in sorted(alike, key=lambda other: abs(other.block.index - best.block.index)):
        adjoins = min(abs(candidate.block.index - member.block.index) for member in series) <= 3
        in_line = candidate.block is best.block or abs(candidate.block.indent - best.block.indent) < 3 * best.look.size
        if adjoins and in_line and not any(candidate.overlaps(member) for member in series):
            series.append(candidate)
    return sorted(series, key=lambda member: member.place)
