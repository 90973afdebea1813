"""The optional taggers of a run, and their use on one page."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from pagesight.extraction.advice.beliefs import Beliefs, TrainedSeeker
from pagesight.extraction.advice.links import Linker
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.layout import Layout
from pagesight.schema import Field, Schema
from pagesight.tagging.linking.resources import Knowledge
from pagesight.tagging.visual import Areas, Classifier

if TYPE_CHECKING:
    from pagesight.tagging.entities.recognizer import Recognizer, Shares

_RECOGNISED = 0.7  # a model's opinion counts for less than an entry in a knowledge base
_NO_NAME = 0.5  # and its silence for less than its finding another kind of name
_NAMES_OF_A_LIST = 2


@dataclass(frozen=True, slots=True)
class Advice:
    classifier: Classifier | None = None
    recognizer: Recognizer | None = None
    knowledge: tuple[Knowledge, ...] = ()  # later ones are fallbacks
    link: bool = False


NO_ADVICE = Advice()


class Adviser:
    def __init__(self, advice: Advice, layout: Layout) -> None:
        self._advice, self._layout = advice, layout
        self.linker = Linker(advice.knowledge, wanted=advice.link)

    @cached_property
    def _areas(self) -> Areas:
        return Areas(self._layout)

    def seeker(self, field: Field, schema: Schema) -> Seeker:
        classifier, language = self._advice.classifier, self._layout.page.metadata.language
        if classifier and field.name in classifier.fields:
            return TrainedSeeker(field, schema, language, Beliefs(classifier, field.name, self._areas))
        return Seeker(field, schema, language)

    def has_voters(self, field: Field) -> bool:
        recognizer = self._advice.recognizer
        return bool((field.entity and self._advice.knowledge) or (recognizer and field.type in recognizer.types))

    def votes(self, field: Field, candidates: Sequence[Candidate]) -> list[float]:
        """For each candidate, from -1 (it is something else) to 1. A knowledge base is asked before the model."""
        names = [_names(candidate) for candidate in candidates]
        known = self.linker.votes(field, [name for each in names for name in each]) if field.entity else {}
        votes = [sum(known.get(name, 0.0) for name in each) / len(each) for each in names]
        recognizer = self._advice.recognizer
        if recognizer and field.type in recognizer.types:
            undecided = [position for position, vote in enumerate(votes) if not vote]
            readings = recognizer.read([candidates[position].text for position in undecided])
            for position, shares in zip(undecided, readings, strict=True):
                votes[position] = _vote(field, shares) if shares is not None else 0.0
        return votes


def _names(candidate: Candidate) -> list[str]:
    items = candidate.items[:_NAMES_OF_A_LIST]
    return [candidate.block.text[start:end] for start, end, _ in items] or [candidate.text]


def _vote(field: Field, shares: Shares) -> float:
    right, named = shares[field.type], sum(shares.values())
    return _RECOGNISED * (right - (named - right) - _NO_NAME * (1 - named))
