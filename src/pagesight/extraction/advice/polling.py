"""Where advice enters the choice: on the options and prose of a page about one thing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pagesight.extraction.advice.beliefs import TrainedSeeker
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Seeker
from pagesight.layout import Block

if TYPE_CHECKING:
    from pagesight.extraction.single.option import Option

_SAMPLE = 6  # options of a page that a slow voter sees
_VOTE = 1.5  # merits, as is the next
_TRAINED = 4.0
_SURE = 0.5  # the lean from which a classifier overrules the rules for prose


def poll_options(document: Document, seeker: Seeker, options: Sequence[Option]) -> None:
    if document.adviser.has_voters(seeker.field):
        best = sorted(options, key=lambda option: -option.merit)[:_SAMPLE]
        votes = document.adviser.votes(seeker.field, [option.candidate for option in best])
        for option, vote in zip(best, votes, strict=True):
            option.merit += _VOTE * vote * (1 - option.confirmed if vote < 0 else 1)


def classify_options(seeker: Seeker, options: Sequence[Option]) -> None:
    if isinstance(seeker, TrainedSeeker):
        for option in options:
            found = option.candidate
            option.merit += _TRAINED * seeker.beliefs.lean(found.block, found.start, found.end)


def lean_to(seeker: Seeker, block: Block) -> float:
    """How far a classifier, if there is one, speaks for or against a whole block."""
    return seeker.beliefs.lean(block, 0, len(block.text)) if isinstance(seeker, TrainedSeeker) else 0.0


def corrected_prose(seeker: Seeker, kept: list[Block], blocks: Sequence[Block]) -> list[Block]:
    """A text without the blocks that a classifier is sure are no part of it, and with those it is sure are."""
    if not isinstance(seeker, TrainedSeeker):
        return kept
    own = set(kept)
    return [block for block in blocks if lean_to(seeker, block) > (-_SURE if block in own else _SURE)] or kept
