"""What pages about one thing teach: which of a field's options is right, if any is."""

import zlib
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from pagesight.collector import collector_paused
from pagesight.extraction.candidates.seeker import Seeker
from pagesight.extraction.engine import read_page
from pagesight.extraction.matching.arrays import Floats, Ints, dense
from pagesight.extraction.matching.model import Network
from pagesight.extraction.single import Subject
from pagesight.extraction.single.choice import Search
from pagesight.extraction.single.confidence import OF_OPTION, decision_features
from pagesight.extraction.single.doubts import Decision
from pagesight.extraction.single.features.table import FEATURES, with_products
from pagesight.extraction.single.option import Option
from pagesight.extraction.single.site import Template

from .answers import accepted_in, normal
from .cases import Case
from .networks import ALWAYS, Examples

_HARD, _RANDOM = 60, 40  # wrong options that are kept
_MOST_ITEMS = 6
_VARIED = 0.4  # the weight of a variation
_ABSENT = 0.45  # the chance of that variation for a field
_STATED = [FEATURES.index(name) for name in ("confirmed", "anything_confirmed", "role confirmed", "is_site_name")]
_BEST = [name.removeprefix("best ") for name in FEATURES if name.startswith("best ")]
_OWN, _PEAK, _LAG = ([FEATURES.index(f"{way} {name}") for name in _BEST] for way in ("own", "best", "lag in"))
_PLAUSIBLE = [
    FEATURES.index(name) for name in ("own both", "own marked", "own typical", "confirmed", "size", "support")
]
_OPTIONAL, _HEADLINE, _LIST = map(FEATURES.index, ("is_optional", "is_headline", "is_list"))


@dataclass
class Asked:
    """One field on one page."""

    name: str
    features: Floats
    values: Ints  # equal for the printings of one value
    blocks: Ints
    items: Ints  # which right value or item of a list each option is, or -1
    is_null: bool


def ask(case: Case) -> list[Asked]:
    """The other fields are measured from the right title, as they are where the search finds it."""
    with collector_paused():
        subject = Subject(read_page(case.page(), case.schema)[0], metadata=case.metadata)
        search, asked = Search(subject, Template([])), []
        for seeker in sorted(search.options, key=lambda seeker: seeker is not subject.document.anchor):
            options, wanted = search.options[seeker], accepted_in(case.gold[0], seeker.name)
            if wanted is None or not options or not search.table:
                continue
            features, items = search.table.features(seeker, search.landmarks()), _items(seeker, options, wanted)
            blocks = np.array([option.candidate.block.index for option in options])
            values = dense(option.value for option in options)
            asked.append(Asked(seeker.name, features.astype(np.float16), values, blocks, items, None in wanted))
            if rights := [option.candidate for option, item in zip(options, items, strict=True) if item >= 0]:
                search.decide(seeker, Decision([max(rights, key=lambda value: value.look.prominence)], 1))
        return asked


def _items(seeker: Seeker, options: list[Option], wanted: set[Hashable]) -> Ints:
    if not seeker.field.many:
        values = (normal(option.value if seeker.is_token else option.candidate.text) for option in options)
        return np.array([0 if value in wanted else -1 for value in values])
    listed = list(
        dict.fromkeys(item for each in wanted - {None} for item in (each if isinstance(each, tuple) else [each]))
    )
    read = [[normal(each) for each in ([o.value] if seeker.is_token else o.candidate.texts)] for o in options]
    rights = [(option.candidate, own) for option, own in zip(options, read, strict=True) if set(own) <= set(listed)]

    def item(option: Option, own: list[Hashable]) -> int:
        is_part = any(len(more) > len(own) and other.overlaps(option.candidate) for other, more in rights)
        return listed.index(own[0]) if set(own) <= set(listed) and not is_part else -1

    return np.array(list(map(item, options, read)))


def teach(name: str, asked: list[Asked], network: Network | None, weight: float, fold: int, kind: int) -> Examples:
    """Of the wrong options, those that an earlier `network` likes best are kept, and some more at random."""
    examples, chance = Examples(), np.random.default_rng(zlib.crc32(name.encode()))
    for each in asked:
        for field, share, own_kind in _pinned(each) if fold == ALWAYS else _variations(each, chance, kind):
            features = field.features.astype(np.float32)
            scores = network(features) if network else features[:, _PLAUSIBLE].sum(axis=1)
            wrong = np.flatnonzero(field.items < 0)
            wrong = wrong[np.argsort(-scores[wrong], kind="stable")]
            wrong = np.concatenate([wrong[:_HARD], chance.permutation(wrong[_HARD:])[:_RANDOM]])
            items = chance.permutation(np.unique(field.items[field.items >= 0]))[:_MOST_ITEMS].tolist()
            for item in items or [None] * field.is_null:
                rows = np.concatenate([np.flatnonzero(field.items == item), wrong])
                rights, null = (field.items[rows] >= 0).astype(np.float32), np.float32([field.is_null])
                share_of_set = weight * share / len(asked) ** 0.5 / max(len(items), 1)
                examples.add(features[rows], rights, np.zeros(len(rows), np.intp), null, share_of_set, fold, own_kind)
    return examples


def _pinned(field: Asked) -> Iterator[tuple[Asked, float, int]]:
    """A test's page is taken as it is. What it lacks, it would also lack if that were required."""
    yield field, 1, 0
    if field.is_null:
        required = field.features.copy()
        required[:, _OPTIONAL] = 0
        yield replace(field, features=required), 1, 0


def _variations(field: Asked, chance: np.random.Generator, kind: int) -> Iterator[tuple[Asked, float, int]]:
    """As it is, without its metadata, and without its value."""
    yield field, 1, kind
    if field.features[:, _STATED].any():
        plain = field.features.copy()
        plain[:, _STATED] = 0
        yield (field := replace(field, features=with_products(plain))), 2 * _VARIED, kind
    kept = ~np.isin(field.blocks, field.blocks[field.items >= 0])
    if kept.any() and not kept.all() and not field.features[0, _HEADLINE] and chance.random() < _ABSENT:
        features = field.features[kept]
        features[:, _PEAK], features[:, _OPTIONAL] = features[:, _OWN].max(axis=0, initial=0), chance.random() < 0.7
        features[:, _LAG] = features[:, _PEAK] - features[:, _OWN]
        yield Asked(field.name, features, field.values[kept], field.blocks[kept], field.items[kept], True), _VARIED, 2


def decide(field: Asked, network: Network) -> tuple[bool, Floats]:
    """Whether the best value, or the best item of a list, is right; and the features of that decision."""
    features = field.features.astype(np.float32)
    scores = network(features)
    top = max(scores.max(), 0)
    odds, none = np.bincount(field.values, np.exp(scores - top)), np.exp(-top)
    is_best = field.values == odds.argmax()
    first, is_taken = np.where(is_best, scores, -np.inf).argmax(), not features[0, _OPTIONAL] or odds.max() > none
    is_right = bool((field.items[is_best] >= 0).any()) if is_taken else field.is_null
    is_list = is_right and is_taken and features[0, _LIST]
    own = odds[np.unique(field.values[field.items >= 0])].sum() if is_list else odds.max() if is_taken else none
    chance = own / (none + odds.sum())
    return is_right, decision_features(chance, scores[first], features[first, OF_OPTION], is_taken=bool(is_taken))


def rate(name: str, asked: list[Asked], network: Network, weight: float, fold: int, kind: int) -> Examples:
    """Required fields that the page lacks are among them, and the tests' pages, which are never held out, are not."""
    examples, chance = Examples(), np.random.default_rng(zlib.adler32(name.encode()))
    for each in asked if fold != ALWAYS else ():
        for field, share, _ in _variations(each, chance, kind):
            is_right, features = decide(field, network)
            examples.add_binary(features[None], np.array([is_right]), weight * share / len(asked) ** 0.5, fold, kind)
    return examples
