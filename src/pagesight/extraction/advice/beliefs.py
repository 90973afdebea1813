"""A trained classifier as a field's initial tagging, which the matcher then disambiguates."""

from collections import defaultdict

from pagesight.extraction.candidates.pieces import Piece
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.layout import Block
from pagesight.schema import Field, Schema
from pagesight.tagging.phrases import tag_text
from pagesight.tagging.visual import Areas, Classifier
from pagesight.tagging.visual.classifier import predict
from pagesight.tagging.visual.features import overlap

LIKELY = 0.5
_RAISED, _LOWERED = 0.8, 0.9  # the most that it takes from a tagger's doubt, and from its support


class Beliefs:
    """The probability that each run of a page holds one field."""

    def __init__(self, classifier: Classifier, field: str, areas: Areas) -> None:
        chances = predict(classifier, field, areas.features)
        self.best = max(chances, default=0.0)
        self._chances: dict[Block, list[float]] = defaultdict(list)
        for (block, _), chance in zip(areas.runs, chances, strict=True):
            self._chances[block].append(chance)

    def chance(self, block: Block, start: int, end: int) -> float:
        lengths = [overlap(run, start, end) for run in block.runs]
        total = sum(chance * length for chance, length in zip(self._chances[block], lengths, strict=True))
        return total / max(sum(lengths), 1)

    def lean(self, block: Block, start: int, end: int) -> float:
        """From -1 to 1. Text is doubted only as far as other text is believed, so an unfamiliar page is left alone."""
        return (2 * self.chance(block, start, end) - self.best) * self.best


class TrainedSeeker(Seeker):
    def __init__(self, field: Field, schema: Schema, language: str, beliefs: Beliefs) -> None:
        super().__init__(field, schema, language)
        self.beliefs = beliefs

    def tokens(self, block: Block) -> list[Candidate]:
        return [self._advised(candidate) for candidate in super().tokens(block)]

    def phrase(self, block: Block, piece: Piece) -> Candidate | None:
        candidate = super().phrase(block, piece) or self._overlooked(block, piece)
        return candidate and self._advised(candidate)

    def _overlooked(self, block: Block, piece: Piece) -> Candidate | None:
        """Text that looks like the field, though its wording does not."""
        start, end = piece
        if self.constrained or self.beliefs.chance(block, start, end) < LIKELY:
            return None
        text = block.text[start:end]
        if self.labels.name(text) == 1 or not (spans := tag_text(text)):
            return None
        return Candidate(block, start + spans[0].start, start + spans[-1].end, 0.05, block.run_at(start).look)

    def _advised(self, candidate: Candidate) -> Candidate:
        block, start, end = candidate.block, candidate.start, candidate.end
        lean = self.beliefs.lean(block, start, end)
        if lean < 0:
            candidate.support *= 1 + _LOWERED * lean
        else:
            # It judges whole runs. Which part of one is the value remains the tagger's to say.
            run = block.run_at(start)
            share = min((end - start) / max(run.end - run.start, 1), 1.0)
            candidate.support += (1 - candidate.support) * _RAISED * lean * max(share**2, candidate.support)
        return candidate
