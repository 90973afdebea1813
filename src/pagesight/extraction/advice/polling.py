"""Where advice enters the search: on the slots of a list, and on the options and prose of a page about one thing."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING
from zlib import crc32

from pagesight.extraction.advice.beliefs import TrainedSeeker
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.slots import Slot
from pagesight.layout import Block

if TYPE_CHECKING:
    from pagesight.extraction.single.option import Option

_SAMPLE = 6  # values of a slot, or options of a page, that a slow voter sees
_CONTENDER = 0.3  # of the best slot's worth; no vote brings the best one down as far
_LOWERED = 0.6
_VOTE = 1.5  # merits, as is the next
_TRAINED = 4.0
_SURE = 0.5  # the lean from which a classifier overrules the rules for prose


def poll_slots(document: Document, slots: Sequence[Slot]) -> None:
    """Weigh one field's slots by the votes on a sample of each, all asked for at once."""
    if not slots or not document.adviser.has_voters(field := slots[0].seeker.field):
        return
    least = _CONTENDER * max(len(slot.members) * slot.weight * (1 + slot.quality) for slot in slots)
    samples = {slot: _sample(slot) for slot in slots if len(slot.members) * slot.weight * (1 + slot.quality) >= least}
    votes = iter(document.adviser.votes(field, [member for sample in samples.values() for member in sample]))
    for slot, sample in samples.items():
        vote = fmean([next(votes) for _ in sample])
        if vote < 0:
            slot.weight *= 1 + _LOWERED * vote
        elif slot.quality:
            # The tagger's doubt is what a vote can take away, and no more.
            slot.weight *= 1 + vote * (slot.weight / slot.quality - 1)


def _sample(slot: Slot) -> list[Candidate]:
    """Chosen by a hash of the text, so that overlapping slots share most of their samples and the answers to them."""
    distinct = {member.text: member for member in slot.members.values()}
    return [distinct[text] for text in sorted(distinct, key=lambda text: crc32(text.encode()))[:_SAMPLE]]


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
