"""All the features of a page's options. Those that need its title are added once that is chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import log1p
from typing import NamedTuple

import numpy as np

from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.matching.arrays import Floats, dense, means_by, rows
from pagesight.extraction.matching.features.fields import Role, role_of
from pagesight.extraction.matching.features.wording import Wording, wording_of
from pagesight.extraction.single.amounts import find_amounts
from pagesight.extraction.single.cues import last_words
from pagesight.extraction.single.features.labels import TIED, Labels, Tie, labels_of
from pagesight.extraction.single.features.naming import KINDS, NAMING, Naming
from pagesight.extraction.single.features.rivals import Rivals, compare
from pagesight.extraction.single.features.setting import Setting, Settings
from pagesight.extraction.single.option import Option
from pagesight.extraction.single.prices import SIGNS, price_signs, wanted_by
from pagesight.extraction.single.subject import Subject
from pagesight.layout import Block
from pagesight.schema import Field
from pagesight.tagging.metadata import folded


class Landmarks(NamedTuple):
    title: Block | None
    texts: Sequence[Sequence[Block]] = ()  # the running text that each field of paragraphs has


class Distance(NamedTuple):
    from_title: float
    elements_from_title: float
    is_title: float
    precedes_title: float
    in_title: float  # its words are, as a brand's
    from_text: float  # credits stand at the start or the end of a text; what is inside it is only mentioned
    in_text: float


_POOLED = ("own typical", "own both", "confirmed", "section named", "outer named")
_PLAIN = [*Setting._fields, *(f"{source} {name}" for source in TIED for name in Tie._fields), *Wording._fields, *KINDS]
_PLAIN += [*NAMING, *Rivals._fields, *Role._fields, "is_token", "is_headline"]
_POOLED_AT = [_PLAIN.index(name) for name in _POOLED]
_PLAIN += [*(f"role {name}" for name in _POOLED), *Distance._fields, *(f"price {name}" for name in SIGNS)]
# Pairs that say more together than a few hundred sites can teach.
PRODUCTS = [
    *(("is_headline", name) for name in ("size", "confirmed", "in_headline", "echo", "likes", "share_of_block")),
    *(("is_headline", name) for name in ("price_follows", "prose_follows", "is_site_name", "linked")),
    *(("means_price", name) for name in ("size", "from_title", "struck", "values_in_role")),
    *(("means_total", name) for name in ("greater", "is_sum", "bold")),
    *(("means_more", name) for name in ("opens_range", "closes_range", "greater", "struck")),
    *(("is_list", name) for name in ("role own typical", "section named", "values_in_role", "outer named")),
    *(("is_organization", name) for name in ("in_address", "in_title", "depth", "support")),
    *(("has_markup", name) for name in ("from_title", "precedes_title")),
    ("is_person", "support"),
    ("means_code", "is_code"),
    ("own both", "own typical"),
]
FEATURES = [*_PLAIN, *(f"{one} × {other}" for one, other in PRODUCTS)]
_FACTORS = np.array([[_PLAIN.index(name) for name in pair] for pair in PRODUCTS]).T
_LABELLED = NAMING.index("own named"), NAMING.index("own literal")
_BARE = ("number", "no", "nr", "document_number")
_FARTHEST, _SENTENCE = 2.0, 80  # in the logarithm of steps; characters


def with_products(plain: Floats) -> Floats:
    plain = plain[:, : len(_PLAIN)]
    return np.hstack([plain, plain[:, _FACTORS[0]] * plain[:, _FACTORS[1]]])


class Table:
    """It also gives each option its `slots` and its `label`."""

    def __init__(self, subject: Subject, options: Mapping[Seeker, Sequence[Option]]) -> None:
        self._subject, self._options = subject, options
        everyone = [option.candidate for each in options.values() for option in each]
        numbers = dense((value.place, value.pieces[-1].block.index, value.pieces[-1].end) for value in everyone)
        distinct = [everyone[at] for at in np.unique(numbers, return_index=True)[1]]
        self._rows = dict(zip(options, np.split(numbers, np.cumsum([*map(len, options.values())])), strict=False))
        labelled, settings = [labels_of(subject, value) for value in distinct], Settings(subject)
        self._labels = [labels for labels, _ in labelled]
        ties = rows((tie for _, each in labelled for tie in each), len(TIED) * len(Tie._fields))
        self._shared = np.hstack([rows(map(settings.of, distinct), len(Setting._fields)), ties])
        texts = [text for labels in self._labels for text in labels]
        self._naming = Naming(
            [_spelled_out(seeker.field, subject) for seeker in options],
            list(dict.fromkeys(texts)),
            dense(texts).reshape(-1, len(Labels._fields)),
            ties[:, :: len(Tie._fields)],
        )

    def features(self, seeker: Seeker, landmarks: Landmarks) -> Floats:
        subject, options, own = self._subject, self._options[seeker], self._rows[seeker]
        if not options:
            return np.zeros((0, len(FEATURES)), np.float32)
        at, document = list(self._options).index(seeker), subject.document
        name, naming = self._naming.names[at], self._naming.of(at, own)
        for option, row, label in zip(options, own, naming[:, _LABELLED].max(axis=1).tolist(), strict=True):
            value, cue = option.candidate, last_words(self._labels[row].beside or self._labels[row].above)
            style = subject.outline.path(value.block), value.look.key, len(value.pieces)
            option.slots = (*style, cue, value.start == 0), style, (cue,) if cue else (*style, "")
            option.label = label
        role = [*role_of(seeker, name, document.seekers, document.anchor), seeker.is_token, subject.is_headline(seeker)]
        wordings = np.zeros((len(own), len(Wording._fields)), np.float32)
        if not seeker.is_token:
            wordings = rows((wording_of(option.candidate.text) for option in options), len(Wording._fields))
        rivals = rows(compare(options, name.meaning), len(Rivals._fields))
        plain = [self._shared[own], wordings, self._naming.kinds(own), naming, rivals, np.tile(role, (len(own), 1))]
        features = np.hstack(plain, dtype=np.float32)
        pooled = means_by(features[:, _POOLED_AT], dense(_kin(subject, option) for option in options))
        # A title would only confirm the first guess at it.
        distances = rows(self._distances(options, landmarks), len(Distance._fields)) * (not subject.is_headline(seeker))
        return with_products(np.hstack([features, pooled, distances, self._prices(seeker, landmarks.title)]))

    def _distances(self, options: Sequence[Option], landmarks: Landmarks) -> list[Distance]:
        title, steps, markup = landmarks.title, self._subject.outline.steps, self._subject.markup
        if title is None:
            return [Distance(_FARTHEST, 1, 0, 0, 0, _FARTHEST, 0)] * len(options)
        ends = [block for text in landmarks.texts for block in (text[0], text[-1])]
        sentences = {block for text in landmarks.texts for block in text if len(block.text) > _SENTENCE}
        words = folded(title.text)
        of_blocks = {
            block: Distance(
                min(log1p(steps(title, block) / 3) / 2, _FARTHEST),
                min(log1p(markup.texts_around(block.fragments[0].box, title.fragments[0].box)) / 6, 1),
                block is title,
                block.bottom <= title.top,
                0,
                min([_FARTHEST, *(log1p(steps(end, block) / 3) / 2 for end in ends)]),
                block in sentences,
            )
            for block in {option.candidate.block for option in options}
        }

        def of(value: Candidate, bare: object) -> Distance:
            is_in_title = isinstance(bare, str) and len(bare) > 1 and bare in words
            return of_blocks[value.block]._replace(in_title=1) if is_in_title else of_blocks[value.block]

        return [of(option.candidate, option.value) for option in options]

    def _prices(self, seeker: Seeker, title: Block | None) -> Floats:
        options, markup = self._options[seeker], self._subject.markup
        if seeker.field.type != "money":
            return np.zeros((len(options), len(SIGNS)), np.float32)
        signs = price_signs(markup, wanted_by(seeker), find_amounts(self._subject, seeker, options), title)
        return rows(([each.get(name, 0) for name in SIGNS] for each in signs), len(SIGNS))


def _spelled_out(field: Field, subject: Subject) -> Field:
    """A bare `number` is the document's own, and not its customer's."""
    return replace(field, name=f"{subject.kind}_number") if field.name in _BARE and subject.kind else field


def _kin(subject: Subject, option: Option) -> object:
    """Equal for the items of one list."""
    value = option.candidate
    is_whole = value.end - value.start >= len(value.block.text) - value.block.runs[0].start - 1
    return option.slots[1], is_whole, bool(value.items), subject.pairs.section(value.block)
