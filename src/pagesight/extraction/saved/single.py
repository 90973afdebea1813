"""Saved patterns for pages about one thing. They narrow each field's options, and the best one left wins."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace as changed
from typing import Any

from msgspec.structs import replace

from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.nested.lists import Tables
from pagesight.extraction.outcome import Match, Outcome
from pagesight.extraction.saved.describing import (
    ENOUGH,
    by_look,
    differing,
    further_traits,
    usual,
    usual_count,
    with_words,
)
from pagesight.extraction.saved.format import READINGS, Cut, SavedField, SavedPattern
from pagesight.extraction.saved.looks import look_distance
from pagesight.extraction.saved.sight import Sight, counted, side
from pagesight.extraction.single import Choice, Subject
from pagesight.extraction.single.option import Option

_PINNED = 6.0  # the merit of standing where the file says; it outweighs any doubt about an optional field
_MOST = 0.6
_WHOLE: tuple[Cut, ...] = ("block", "run")


class SingleReader:
    def __init__(self, sights: Sequence[Sight], *, metadata: bool) -> None:
        self._subjects = [Subject(sight.document, metadata=metadata) for sight in sights]
        self.sights = dict(zip(self._subjects, sights, strict=True))
        self._tables = Tables()
        self.agreeing: dict[
            tuple[Sight, str], list[Candidate]
        ] = {}  # in the last reading, leading away from the anchor

    def read(self, saved: SavedPattern, *, alone: bool = False) -> list[Choice]:
        def narrow(subject: Subject, name: str, options: list[Option], anchor: Candidate | None) -> list[Option]:
            seeker = next(seeker for seeker in subject.document.seekers if seeker.name == name)
            if name not in saved.fields:
                return self._tables.narrow(subject, name, options, anchor)
            return self._narrow(self.sights[subject], seeker, saved.fields[name], options, anchor)

        groups = [[subject] for subject in self._subjects] if alone else [self._subjects]
        return [choice for group in groups for choice in self._tables.search(group, narrow)]

    def _narrow(
        self, sight: Sight, seeker: Seeker, saved: SavedField, options: list[Option], anchor: Candidate | None
    ) -> list[Option]:
        free = [option for option in options if not (anchor and option.candidate.overlaps(anchor))]
        kept: list[Option] = []
        for slack in sorted({0, _slack(saved)}):
            kept = kept or [option for option in free if sight.agrees(saved, option.candidate, anchor, slack)]
        kept = [option for option in kept if _is_cut(sight, seeker, option.candidate, saved.cut)]
        # Two ways to cut one text count once.
        distinct: list[Candidate] = []
        for value in sorted((option.candidate for option in kept), key=lambda value: (value.place, -value.end)):
            if not distinct or not distinct[-1].overlaps(value):
                distinct.append(value)
        distinct = self.agreeing[sight, seeker.name] = distinct[:: -1 if saved.side == "before" else 1]
        if saved.count is not None:
            kept = [o for o in kept if any(map(o.candidate.overlaps, counted(distinct, saved.count)))]
        is_pinned = saved.count or saved.preceded_by or saved.followed_by or saved.column
        return [changed(option, merit=option.merit + _PINNED) for option in kept] if is_pinned else kept


def _slack(saved: SavedField) -> int:
    """A label names a value well enough where its look is a little different, as an author's without a link is."""
    return 2 if saved.preceded_by else 0


def _is_cut(sight: Sight, seeker: Seeker, value: Candidate, cut: Cut | None) -> bool:
    if cut is None or seeker.is_token:
        return True
    pieces = sight.document.candidates(seeker, value.block, READINGS[cut])
    return any((piece.start, piece.end) == (value.start, value.end) for piece in pieces)


def unmatched(saved: SavedPattern, outcome: Outcome) -> list[str]:
    """The described fields that a page lacks. Running text is found as usual, so its look is checked here."""
    values = outcome.matches[0].values if outcome.matches else {}
    return [
        name
        for name, described in saved.fields.items()
        if all(look_distance(described.looks, value.look) > _slack(described) for value in values.get(name, ()))
    ]


def learn_single(
    sights: Sequence[Sight], outcomes: Sequence[Outcome], *, metadata: bool, left_out: Collection[str] = ()
) -> tuple[SavedPattern, int]:
    """One pattern from one or more pages, and the number of them whose record it does not give as the search did."""
    reader, document = SingleReader(sights, metadata=metadata), sights[0].document
    records = {sight: outcome.matches[0].values for sight, outcome in zip(sights, outcomes, strict=True)}
    seekers = [seeker for seeker in document.seekers if any(seeker.name in values for values in records.values())]
    seekers = [seeker for seeker in seekers if seeker.name not in left_out]
    saved = SavedPattern(fields={seeker.name: _describe(seeker, records) for seeker in seekers})
    # Later pages may come one at a time, with no others to show what is template.
    found = reader.read(saved, alone=True)
    for seeker in seekers:
        name = seeker.name
        wrong = _wrong(name, found, outcomes)
        for trait in _refinements(seeker, saved.fields[name], records, reader):
            # A label is likely to hold on other pages, so it need only do no harm here.
            allowed = wrong if "preceded_by" in trait else wrong - 1
            tried = replace(saved, fields=saved.fields | {name: replace(saved.fields[name], **trait)})
            if (
                allowed >= 0
                and (remaining := _wrong(name, again := reader.read(tried, alone=True), outcomes)) <= allowed
            ):
                saved, found, wrong = tried, again, remaining
    found = reader.read(saved) if len(sights) > 1 else found
    pairs = zip(found, outcomes, strict=True)
    return saved, sum(bool(differing(_without(one, left_out), _without(other, left_out))) for one, other in pairs)


def _without(outcome: Outcome, names: Collection[str]) -> list[Match]:
    return [
        changed(m, values={name: m.values[name] for name in m.values if name not in names}) for m in outcome.matches
    ]


def _wrong(name: str, found: Sequence[Outcome], wanted: Sequence[Outcome]) -> int:
    def texts(outcome: Outcome) -> list[str]:
        return [value.text for match in outcome.matches for value in match.values.get(name, ())]

    return sum(texts(one) != texts(other) for one, other in zip(found, wanted, strict=True))


def _is_prose(seeker: Seeker) -> bool:
    return seeker.field.type == "paragraph" and seeker.field.many


def _describe(seeker: Seeker, records: dict[Sight, dict[str, list[Candidate]]]) -> SavedField:
    held = {sight: values for sight, values in records.items() if seeker.name in values}
    if _is_prose(seeker):
        return by_look([max(values[seeker.name], key=lambda value: len(value.text)) for values in held.values()])
    saved = by_look([value for values in held.values() for value in values[seeker.name]])
    anchor = next(iter(held)).document.anchor.name
    if seeker.name == anchor:
        return saved
    sides = (side(value, values[anchor][0]) for values in held.values() for value in values[seeker.name])
    saved = replace(saved, side=usual(sides, 1))
    seen = [(sight, value) for sight, values in held.items() for value in values[seeker.name]]
    if seeker.field.many or any(_follows_a_value(sight, value, records[sight]) for sight, value in seen):
        return saved
    saved = with_words(saved, seen, 1)
    if saved.preceded_by is None and len(seen) < ENOUGH:
        labels = (sight.words_before(value) if _is_labelled(sight, seeker, value) else None for sight, value in seen)
        saved = replace(saved, preceded_by=usual(labels, 1) or None)
    return saved


def _follows_a_value(sight: Sight, value: Candidate, values: dict[str, list[Candidate]]) -> bool:
    return any(sight.leads_up_to(other, value) for others in values.values() for other in others)


def _is_labelled(sight: Sight, seeker: Seeker, value: Candidate) -> bool:
    """By one of the field's own labels, or by the head of its row in a table."""
    label = sight.label_block(value)
    if label and sight.tables.is_cell(label) and sight.tables.number(label) == 1 and label.right <= value.block.left:
        return True
    return seeker.labels.name(sight.words_before(value)) == 1


def _refinements(
    seeker: Seeker, saved: SavedField, records: dict[Sight, dict[str, list[Candidate]]], reader: SingleReader
) -> Iterator[dict[str, Any]]:
    if _is_prose(seeker):
        return
    seen = [(sight, value) for sight, values in records.items() for value in values.get(seeker.name, ())]
    places = [(value, reader.agreeing.get((sight, seeker.name), [])) for sight, value in seen]
    label = with_words(saved, seen, _MOST).preceded_by or ""
    if not saved.preceded_by and not seeker.field.many and label.endswith((":", "：")):
        yield {"preceded_by": label}
    if not seeker.field.many and (count := usual_count(places, 1)):
        yield {"count": count}
    cuts = (cut for cut in _WHOLE if all(_is_cut(sight, seeker, value, cut) for sight, value in seen))
    if not seeker.is_token and (cut := next(cuts, None)):
        yield {"cut": cut}
    yield from further_traits(seen)
