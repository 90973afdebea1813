"""A click or a dragged rectangle → the text that was meant."""

from dataclasses import dataclass

from pagesight.errors import UsageError
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.outcome import Outcome
from pagesight.layout import Block
from pagesight.layout.pointing import span_within
from pagesight.model import Rect

_NEAR = 4  # pixels by which a click may miss its text


@dataclass(frozen=True, slots=True)
class Correction:
    """The text at this place on the page is, or is not, a value of the field. A click has no width."""

    field: str
    x: float
    y: float
    is_value: bool = True
    width: float = 0
    height: float = 0


@dataclass(frozen=True, slots=True)
class Example:
    seeker: Seeker
    span: Candidate  # one character, for a click
    is_value: bool

    def values(self, outcome: Outcome) -> list[Candidate]:
        held = (value for match in outcome.matches for value in match.values.get(self.seeker.name, ()))
        return [value for value in held if value.overlaps(self.span)]

    def met(self, outcome: Outcome) -> float:
        """From 0 to 1. Dragged text is met as far as a value has its ends."""
        values, span = self.values(outcome), self.span
        if not self.is_value or not values or span.end - span.start == 1:
            return float(bool(values) == self.is_value)
        return max(
            (min(value.end, span.end) - max(value.start, span.start))
            / (max(value.end, span.end) - min(value.start, span.start))
            for value in values
        )


def example_of(correction: Correction, document: Document) -> Example | None:
    """None where there is no text, or the field is a link or a picture."""
    fields = {field.name: field for field in document.schema.fields}
    if correction.field not in fields:
        raise UsageError(f"the schema has no field {correction.field!r} to correct; choose from {', '.join(fields)}")
    name = fields[correction.field].of or correction.field
    seeker = next((seeker for seeker in document.seekers if seeker.name == name), None)
    spans = [span for block in document.blocks if (span := _span(correction, block))]
    if seeker is None or not spans:
        return None
    return Example(seeker, min(spans, key=lambda span: (span.start - span.end, span.support)), correction.is_value)


def _span(place: Correction, block: Block) -> Candidate | None:
    """Its support is the distance by which a click missed it."""
    right, bottom = place.x + place.width, place.y + place.height
    if block.bottom + _NEAR < place.y or bottom < block.top - _NEAR:
        return None
    if dragged := span_within(block, Rect(place.x, place.y, place.width, place.height)):
        return Candidate(block, *dragged, 0, block.fragment_at(dragged[0]).look)
    near = []
    for start, fragment in zip(block.starts, block.fragments, strict=True):
        for at in (at for at, character in enumerate(fragment.text) if not character.isspace()):
            left, end = fragment.extent(at, at + 1)
            distance = max(left - right, place.x - end, fragment.top - bottom, place.y - fragment.bottom)
            near.append((distance, start + at))
    distance, nearest = min(near)
    return (
        Candidate(block, nearest, nearest + 1, distance, block.fragment_at(nearest).look) if distance <= _NEAR else None
    )
