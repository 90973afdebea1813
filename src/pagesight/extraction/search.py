"""The search: take the best pattern, claim its text, and look again at what is left."""

from dataclasses import dataclass, field

from pagesight.extraction.anchors import AnchorSlots
from pagesight.extraction.candidates.claims import Claims
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import Reading
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.matches import Match, apply_pattern
from pagesight.extraction.matching.crosstab import is_crosstab, read_crosstab
from pagesight.extraction.matching.footnotes import read_footnotes
from pagesight.extraction.near_misses import near_misses
from pagesight.extraction.outcome import Match as Found
from pagesight.extraction.outcome import Outcome
from pagesight.extraction.pattern import Pattern
from pagesight.extraction.records.notices import ambiguous_field
from pagesight.extraction.shared import find_shared_slot
from pagesight.extraction.slots import BEYOND_DOUBT, Slot
from pagesight.extraction.summary import summarise
from pagesight.extraction.trial import Trial
from pagesight.layout.structure.groups import Stretch
from pagesight.model import Notice

_TRIED_FIRST, _TRIED_LATER = 12, 5
_MAX_PATTERNS = 40
_LATER_HOPE = 0.45  # of what a record of the first pattern had
_LONGEST_RECORD = 6  # blocks; values further apart were written out of order
_OUTCLASSED = 0.78


@dataclass(slots=True)
class Findings:
    claims: Claims = field(default_factory=Claims)
    matches: list[Match] = field(default_factory=list)
    chosen: list[Pattern] = field(default_factory=list)
    rejected: list[tuple[Pattern, str]] = field(default_factory=list)
    shared: list[Slot] = field(default_factory=list)  # of the optional shared fields, across all patterns
    notices: list[Notice] = field(default_factory=list)


def search(document: Document) -> Outcome:
    if is_crosstab(document):
        return read_crosstab(document)
    return read_footnotes(document) or adapted(document, _find(document))


def adapted(document: Document, found: Findings) -> Outcome:
    outcome = Outcome(notices=list(found.notices))
    series = {anchor: n for n, pattern in enumerate(found.chosen) for anchor in pattern.anchor.members.values()}
    series |= {pattern.anchor.members[r]: n for n, pattern in enumerate(found.chosen) for r in pattern.records}
    for match in found.matches:
        extent = _stretches(match)
        outcome.matches.append(
            Found(match.anchor, match.values, match.confidence, extent=extent, series=series[match.anchor])
        )
    outcome.chosen = [summarise(pattern, found.shared) for pattern in found.chosen]
    rejected = sorted(found.rejected, key=lambda rejection: -rejection[0].score)
    outcome.rejected = [summarise(pattern, [], reason) for pattern, reason in rejected[:12]]
    for pattern in found.chosen:
        outcome.notices += near_misses(document, pattern, found.claims)
        for tie in pattern.ties:
            outcome.notices.append(ambiguous_field(document.layout, tie.seeker.name, next(iter(tie.members.values()))))
    return outcome


def _stretches(match: Match) -> tuple[Stretch, ...]:
    if match.extent is None:
        return ()
    anchor, held = match.anchor, match.extent.held()
    own = [(anchor.start, anchor.end), *((r.low, r.high) for r in held if r.block is anchor.block)]
    stretches = [Stretch(anchor.block, min(low for low, _ in own), max(high for _, high in own))]
    stretches += [Stretch(r.block, r.low, r.high) for r in held if r.block is not anchor.block]
    return tuple(sorted(stretches, key=lambda stretch: stretch.block.index))


def _find(document: Document) -> Findings:
    outcome = Findings()
    proposals = AnchorSlots(document)
    found = []
    while best := _next_pattern(document, proposals, outcome):
        if len(outcome.chosen) == _MAX_PATTERNS:
            message = f"The search stopped at {_MAX_PATTERNS} patterns, so records may be missing."
            outcome.notices.append(Notice("too-many-patterns", f"{message} Narrow it with the schema's `within`."))
            break
        outcome.chosen.append(best)
        found.append(apply_pattern(document, best, outcome.claims))
    _drop_outclassed(outcome, found)
    outcome.matches.sort(key=lambda match: match.anchor.place)
    if outcome.matches:
        _attach_optional_shared_fields(document, outcome)
    return outcome


def _next_pattern(document: Document, proposals: AnchorSlots, outcome: Findings) -> Pattern | None:
    first = outcome.chosen[0] if outcome.chosen else None
    trial = Trial(document, outcome.claims, first)
    least_hope = _LATER_HOPE * first.quality ** (1 + sum(not s.field.optional for s in document.own)) if first else 0
    # Finer readings cost more and assume more, so they are tried only while there is room for doubt.
    for is_fine in (False, True):
        readings = [reading for reading in document.anchor.readings if (reading > Reading.PEELED_BLOCK) == is_fine]
        lead = first or trial.best
        is_needed = not is_fine or lead is None or lead.quality < BEYOND_DOUBT or lead.anchor.reading in readings
        if readings and is_needed:
            trial.consider(
                proposals.best(readings, outcome.claims, _TRIED_LATER if first else _TRIED_FIRST, least_hope)
            )
    if first is None or trial.best is None:
        outcome.rejected += trial.losers()
    return trial.best


def _drop_outclassed(outcome: Findings, found: list[list[Match]]) -> None:
    """A long, doubtful list may be found first, and only then the real one."""
    best = max((pattern.quality for pattern in outcome.chosen if len(pattern.records) > 2), default=0)
    for pattern, matches in zip(list(outcome.chosen), found, strict=True):
        if pattern.quality < _OUTCLASSED * best and len(pattern.records) > 2:
            outcome.chosen.remove(pattern)
            outcome.rejected.append((pattern, "another list on the page fits far better"))
        else:
            outcome.matches += matches


def _attach_optional_shared_fields(document: Document, outcome: Findings) -> None:
    anchors = [match.anchor for match in outcome.matches]
    within: set[int] = set()  # the blocks between a record's own values, such as a note on an award
    for match in outcome.matches:
        own = [
            value.block.index
            for seeker in (document.anchor, *document.own)
            for value in match.values.get(seeker.name, ())
        ]
        within.update(range(min(own) + 1, min(max(own), min(own) + _LONGEST_RECORD)))

    def is_free(candidate: Candidate) -> bool:
        return candidate.block.index not in within and outcome.claims.is_free(candidate)

    for seeker in document.shared:
        if seeker.field.optional and (slot := find_shared_slot(document, seeker, anchors, is_free)):
            outcome.shared.append(slot)
            for record, member in slot.members.items():
                outcome.matches[record].values[seeker.name] = [member]
            for member in set(slot.members.values()):
                outcome.claims.add(member)
