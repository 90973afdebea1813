"""A field's name against all the heads of one table, of which often several share its words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pagesight.extraction.matching.arrays import Floats, margins
from pagesight.extraction.matching.features.labels import Labels, Name
from pagesight.extraction.matching.meaning import Meaning
from pagesight.extraction.matching.meaning.wording import wording_of

Heads = tuple[str, ...]

_NEGATIONS = frozenset({"non", "not", "without", "excluding", "excl", "nicht", "ohne", "sans", "hors", "sin", "senza"})


class HeadRank(NamedTuple):
    head_distinct: float  # the share of the name's words that it has, each weighed by how few other heads have it
    head_leads: float  # over the best of the other heads
    head_is_mine: float  # over the best of the other fields
    head_negates: float


def rank_heads(names: Sequence[Name], heads: Sequence[Heads]) -> list[dict[Heads, HeadRank]]:
    """For each field, how each head stands."""
    if not heads:
        return [{} for _ in names]
    texts = [" ".join(each) for each in heads]
    distinct = np.array([_distinct(name, texts) for name in names])
    printed = np.array([[name.against(Labels(each, "", "", "", "")).printed for each in heads] for name in names])
    negates = np.array([[_is_negated(text) != _is_negated(name.text) for text in texts] for name in names])
    merits = (distinct + printed) / 2 * np.where(negates, 0.5, 1)
    table = np.stack([distinct, margins(merits), margins(merits.T).T, negates * (merits > 0)], axis=2).tolist()
    return [{head: HeadRank(*row) for head, row in zip(heads, rows, strict=True)} for rows in table]


def _distinct(name: Name, texts: Sequence[str]) -> Floats:
    wording = wording_of(name.text)
    words = [Meaning(wording.words[at]) for at in wording.content]
    covered = np.array([[word.likeness(text).covered for text in texts] for word in words]).reshape(-1, len(texts))
    holders = covered.sum(axis=1)
    weights = (holders > 0) / np.maximum(holders, 1)
    return np.asarray(weights @ covered / max(weights.sum(), 1e-6))


def _is_negated(text: str) -> bool:
    return not _NEGATIONS.isdisjoint(wording_of(text).words)
