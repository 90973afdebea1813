"""From the chances of a page's blocks to its text."""

from dataclasses import dataclass
from math import log

import numpy as np

from pagesight.extraction.advice.polling import corrected_prose, lean_to
from pagesight.extraction.candidates.claims import Claims
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.matching.arrays import Floats, sigmoid
from pagesight.extraction.matching.model import Model
from pagesight.extraction.single.prose import scoring
from pagesight.extraction.single.prose.enclosures import MARKS
from pagesight.extraction.single.prose.features import Blocks, supports_of
from pagesight.extraction.single.site import Template
from pagesight.extraction.single.subject import Subject
from pagesight.layout import Block

_EVEN = -1.5  # the merit of a text that is as likely as none
_SUREST = 3.0  # log-odds; beyond them, only its place says more for a text
_EXPECTED = 2.0  # log-odds: who asks for a text has an index far less often than the fitted pages are one
_TEMPLATE = 0.5  # the share of a site's other pages from which a text is part of its template
_TRAINED = 4.0  # log-odds that a classifier adds or takes
_NEVER = -30.0
_SENTENCE = 0.3  # the support from which a block may be a text by itself
_OWN_PARAGRAPH = 80  # characters of prose that stay in the text although another field has a value among them
_FAR = 40  # steps from its title at which a text is half as likely


@dataclass(slots=True, eq=False)
class Passage:
    blocks: list[Block]


class Prose:
    def __init__(self, subject: Subject, seeker: Seeker, template: Template, model: Model | None = None) -> None:
        self._subject, self._seeker, self._model = subject, seeker, model or scoring.shipped_model()
        self._supports = supports_of(subject, seeker)
        self._best: dict[Block | None, tuple[Passage | None, float]] = {}
        self._odds = _NEVER  # that the page has a text
        if not subject.blocks:
            return
        self._blocks = blocks = Blocks(subject, self._supports)
        leans = np.array([lean_to(seeker, block) for block in subject.outline.blocks])
        self._advice = _TRAINED * leans + _NEVER * self._ruled_out(template)
        self._first = sigmoid(self._model["first"](scoring.first_inputs(blocks)) + self._advice)
        self._untitled = scoring.untitled_inputs(blocks, self._first)
        odds = self._model["page"](scoring.page_inputs(blocks, self._first))
        self._odds = float(odds + _EXPECTED + _TRAINED * max(leans.max(), 0))

    def best(self, title: Block | None) -> tuple[Passage | None, float]:
        """The text that goes with a title, and its merit. An index of teasers has none."""
        if title not in self._best:
            # An optional text, such as a description, may well stand among teasers.
            has_text = self._odds > 0 or (self._seeker.field.optional and bool(self._subject.blocks))
            members = self._members(title) if has_text else []
            self._best[title] = (Passage(members), self._merit(members, title)) if members else (None, _EVEN)
        return self._best[title]

    def read(self, passage: Passage, title: Block | None, claims: Claims) -> list[Candidate]:
        return [
            Candidate(block, block.runs[0].start, len(block.text), self._supports[block.index], block.look)
            for block in corrected_prose(self._seeker, passage.blocks, self._subject.blocks)
            if not claims.touches(block) or (self._blocks.prose[block.index] > _OWN_PARAGRAPH and block is not title)
        ]

    def _ruled_out(self, template: Template) -> Floats:
        """Headings and lines of listings recur on a site without being its template."""
        blocks, own, allowed = self._subject.outline.blocks, self._blocks.own, set(self._subject.blocks)
        is_template = np.array([template.share(block) >= _TEMPLATE for block in blocks])
        is_skipped = np.array([block not in allowed for block in blocks])
        return np.asarray(is_skipped | (is_template & ~own["is_heading"] & (own["in_listing"] == 0)))

    def _members(self, title: Block | None) -> list[Block]:
        blocks, index = self._blocks, title.index if title else None
        scores = self._model["second"](scoring.second_inputs(self._untitled, blocks, self._first, index))
        # A listing is taken whole or not at all.
        listings = blocks.enclosures.marked[:, MARKS.index("in_listing")]
        means = np.bincount(listings, scores)[listings] / np.bincount(listings)[listings]
        scores = np.where(listings > 0, means, scores) + self._advice
        if index is not None:
            scores[index] = _NEVER
        sentences = scores[(blocks.own["support"] >= _SENTENCE) & ~blocks.own["is_link"] & (scores > _NEVER / 2)]
        if not len(sentences):
            return []
        # The page has a text, so its likeliest sentences are that, however doubtful each is.
        chosen = np.flatnonzero(scores > min(sentences.max() - 1, 0)).tolist()
        while len(chosen) > 1 and blocks.own["is_heading"][chosen[-1]] and self._supports[chosen[-1]] < _SENTENCE:
            chosen.pop()
        return [self._subject.outline.blocks[each] for each in chosen]

    def _merit(self, members: list[Block], title: Block | None) -> float:
        merit = _EVEN + min(self._odds, _SUREST)
        if title is None:
            return merit
        masses = self._first * self._blocks.lengths
        following = (masses[title.index + 1 :].sum() + 1) / (masses.sum() + 1)
        first = next((block for block in members if block.index > title.index), members[-1])
        return merit + log(max(following, 0.05)) - log(1 + self._subject.outline.steps(title, first) / _FAR)
