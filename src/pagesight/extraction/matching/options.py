"""A group, laid out for the score: for each field, its options in each entry as rows of features."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pagesight.extraction.candidates.seeker import Seeker
from pagesight.extraction.matching.arrays import Floats, Ints, dense, means_by, rows
from pagesight.extraction.matching.features.entries import entry_features
from pagesight.extraction.matching.features.fields import Role, family_of, role_of
from pagesight.extraction.matching.features.figures import Figure, figures_of
from pagesight.extraction.matching.features.heads import HeadRank
from pagesight.extraction.matching.features.labels import Kinds, Labels, Naming, kinds_of, labels_of
from pagesight.extraction.matching.features.places import Borders, Place, Surroundings
from pagesight.extraction.matching.features.wording import Wording, wording_of
from pagesight.extraction.matching.question import Question
from pagesight.extraction.matching.readings import Reading, read_spot
from pagesight.extraction.matching.spots import Cutter, Spot, find_areas
from pagesight.extraction.matching.tokens import find_tokens, kind_of
from pagesight.layout.structure.groups import Group
from pagesight.layout.structure.headings import find_headings
from pagesight.layout.structure.passages import Passage, Template
from pagesight.tagging.span import Span

_CUTTING = 0.5  # the support from which a typed value cuts the text around it
_NAMED_TEXT = 32  # characters; a longer text is not compared with names and shapes
_SHAPED_TEXT = 120


class Column(NamedTuple):
    """Of the spots that stand in the same place in their entries."""

    coverage: float
    coverage_from_end: float
    coverage_of_label: float
    coverage_of_role: float
    coverage_of_area: float
    coverage_of_lane: float
    crowding: float
    sameness: float
    link_sameness: float
    length_spread: float
    is_short_list: float


class Fit(NamedTuple):
    support: float
    tagged: float
    names: float
    is_narrowed: float
    fits_shape: float
    text_covered: float
    text_exact: float
    text_concept: float
    text_rival: float
    rival_support: float
    opens_with_name: float
    share_of_names: float  # of the most that any option of its entry has


class Rivalry(NamedTuple):
    printed_for_another: float
    marked_for_another: float


def _pooled(names: Iterable[str]) -> list[str]:
    return [f"column {name}" for name in names]


_SHARED = [*Place._fields, *Kinds._fields, *Column._fields, *Borders._fields]
_OWN = [*Fit._fields, *_pooled(Fit._fields), *Naming._fields, "column printed", "column marked", *Rivalry._fields]
_OWN += HeadRank._fields
_POOLED_BORDERS = [
    Borders._fields.index(name)
    for name in ("is_area", "values", "template", "said_in_markup", "said_in_address", "spelled")
]
_SHARED += _pooled(Borders._fields[at] for at in _POOLED_BORDERS)
FEATURES = {
    False: [*_SHARED, *Wording._fields, *_pooled(Wording._fields), *_OWN, *Role._fields],
    True: [*_SHARED, *Figure._fields, *_pooled(Figure._fields), *_OWN, *Role._fields, "disorder", "sortedness"],
}
# Pairs of features that say more together than a few hundred sites can teach.
_PRODUCTS = {
    False: [
        ("column has_shape", "column fits_shape"),
        ("is_cell", "printed"),
        ("is_part", "marked"),
        ("is_key", "is_largest"),
        ("is_key", "main_link"),
        ("is_key", "in_heading_tag"),
        ("is_key", "sameness"),
        ("is_optional", "sameness"),
        ("linked", "sameness"),
        ("before_named", "colon_before"),
        ("before_named", "opens_in_running_text"),
        ("before_is_other", "colon_before"),
        ("is_key", "opens_in_running_text"),
        ("is_key", "closes_in_running_text"),
        ("opens_with_name", "opens_with_template"),
        ("opens_with_label", "opens_with_template"),
        ("is_heading", "opens_with_label"),
        ("is_heading", "in_heading"),
        ("is_heading", "heading_recurs"),
        ("is_heading", "is_area"),
        ("is_person", "support"),
        ("is_list", "share_of_names"),
        ("means_name", "is_code"),
        ("means_code", "is_code"),
        ("is_cell", "head_named"),
    ],
    True: [
        ("means_more", "exceeds_neighbour"),
        ("means_more", "column exceeds_neighbour"),
        ("means_more", "struck"),
        ("is_cell", "printed"),
        ("is_money", "support"),
        ("means_price", "is_largest"),
        ("means_price", "stands_out"),
        ("means_price", "is_dwarfed"),
        ("means_more", "closes_range"),
        ("leads_its_family", "closes_range"),
        ("leads_its_family", "is_first"),
        ("is_ordered", "disorder"),
        ("is_ordered", "sortedness"),
        ("ascends", "rises"),
        ("descends", "falls"),
        ("ascends", "counts_up"),
        ("is_cell", "head_named"),
    ],
}
for _is_token, _pairs in _PRODUCTS.items():
    FEATURES[_is_token] += [f"{one} × {other}" for one, other in _pairs]
_FACTORS = {
    kind: np.array([[FEATURES[kind].index(name) for name in pair] for pair in pairs]).T
    for kind, pairs in _PRODUCTS.items()
}
_STEPS = [FEATURES[True].index(name) for name in ("column rises", "column falls")]
_ORDER = [FEATURES[True].index(name) for name in ("disorder", "sortedness")]
# A lone price that shows none of these is the current one.
_SIGNS_OF_FORMER = ("struck", "asked_price", "outer_says_former", "exceeds_neighbour", "head_concept", "head_covered")
_FORMER = [FEATURES[True].index(name) for name in _SIGNS_OF_FORMER]
_LONG, _DISORDERLY = 20, 0.2  # entries; and the share of their steps that go the wrong way
_NO_HEAD = HeadRank(0, 0, 0, 0)
_RANKS = [FEATURES[True].index(name) for name in ("rank", "rank_at_start", "rank_at_end")]


def positions(names: Sequence[str]) -> dict[bool, Ints]:
    return {
        kind: np.array([known.index(name) if name in known else -1 for name in names])
        for kind, known in FEATURES.items()
    }


@dataclass(slots=True, eq=False)
class Options:
    """One field's, in the order of their entries. The arrays run in parallel."""

    is_token: bool
    is_optional: bool
    is_key: bool
    family: int  # equal for fields whose values may be taken for each other's
    best_head: float  # how well any of the grid's heads names the field, even one over no values
    entry: Ints
    low: Ints
    high: Ints
    columns: Ints  # for each way to align entries, the number of its column; the last way is by the lanes of a grid
    wording: Ints  # equal for options of one entry that read the same
    features: Floats
    styles: Ints  # hashes of its look, its role and its head, which compare across groups
    sources: list[tuple[Spot, Reading]]

    def picked(self, wanted: dict[bool, Ints]) -> Floats:
        """Some of the features, by their `positions`. Those that its sort of field lacks are zero."""
        at = wanted[self.is_token]
        return self.features[:, at] * (at >= 0)

    def only(self, kept: Ints) -> "Options":
        arrays = {
            name: getattr(self, name)[kept]
            for name in ("entry", "low", "high", "columns", "wording", "features", "styles")
        }
        return replace(self, sources=[self.sources[at] for at in kept] if self.sources else [], **arrays)


@dataclass(slots=True, eq=False)
class Offer:
    options: list[Options]  # in the order of the schema
    entries: Floats  # their features
    offsets: Ints  # of each entry's text, were all written in a row, and of the end
    passages: list[Passage]


class _Spots(NamedTuple):
    """Those that several fields choose from."""

    spots: list[Spot]
    texts: list[str]
    labels: list[Labels]
    label_numbers: Ints
    columns: Ints
    features: Floats
    styles: Ints


def make_offer(question: Question, group: Group, chosen: Sequence[int], undivided: Collection[Hashable] = ()) -> Offer:
    """`chosen` are the positions of the entries to be read, in order. Areas in the `undivided` roles are not cut."""
    return _Builder(question, group, chosen).offer(undivided)


class _Builder:
    def __init__(self, question: Question, group: Group, chosen: Sequence[int]) -> None:
        self._question, self._group, self._chosen = question, group, chosen
        structure, self._seekers = question.structure, question.seekers
        headings = find_headings(structure, group)
        self._passages = passages = [Passage(structure, group.entries[at], headings[at]) for at in chosen]
        self._template = Template(passages)
        self._areas = [find_areas(passage, structure.tree, bool(question.document.shared)) for passage in passages]
        typed = {kind_of(seeker): seeker for seeker in self._seekers if seeker.is_token}
        self._tokens = {
            kind: [find_tokens(seeker, at, passages[at], areas) for at, areas in enumerate(self._areas)]
            for kind, seeker in typed.items()
        }
        self._values = [self._typed_values(at) for at in range(len(passages))]
        self._surroundings = [
            Surroundings(passage, structure.tree, self._template, values, question.body_size)
            for passage, values in zip(passages, self._values, strict=True)
        ]

    def _typed_values(self, at: int) -> list[Span]:
        """The longest of those that overlap."""
        spots = (spot for column in self._tokens.values() for spot in column[at] if spot.support >= _CUTTING)
        values: list[Span] = []
        for spot in sorted(spots, key=lambda spot: (spot.low, -spot.high)):
            if not values or values[-1].end <= spot.low:
                values.append(Span(spot.low, spot.high, spot.support))
        return values

    def offer(self, undivided: Collection[Hashable]) -> Offer:
        shared: dict[Hashable, _Spots] = {kind: self._token_spots(column) for kind, column in self._tokens.items()}
        if not all(seeker.is_token for seeker in self._seekers):
            shared[None] = self._phrase_spots(undivided)
        pools = [shared[kind_of(seeker) if seeker.is_token else None] for seeker in self._seekers]
        readings = self._readings(pools)
        namings = [
            rows(map(name.against, pool.labels), len(Naming._fields))
            for name, pool in zip(self._question.names, pools, strict=True)
        ]
        rivalries = self._rivalries(pools, namings)
        options = [self._options(at, pools[at], readings, namings[at], rivalries[at]) for at in range(len(pools))]
        offsets = np.cumsum([0, *(len(passage.text) + 1 for passage in self._passages)])
        entries = entry_features(self._question, self._group, self._chosen, self._passages)
        return Offer(options, entries, offsets, self._passages)

    def _phrase_spots(self, undivided: Collection[Hashable]) -> _Spots:
        people = next((seeker.tag for seeker in self._seekers if seeker.field.type == "person"), None)
        spots = Cutter(self._template, people, undivided).spots(self._passages, self._areas, self._values)
        texts = [self._passages[spot.entry].text[spot.low : spot.high] for spot in spots]
        return self._described(spots, texts, rows(map(wording_of, texts), len(Wording._fields)))

    def _token_spots(self, column: list[list[Spot]]) -> _Spots:
        figures: list[Figure] = []
        for at, (passage, spots) in enumerate(zip(self._passages, column, strict=True)):
            follows = at > 0 and self._chosen[at - 1] == self._chosen[at] - 1
            figures += figures_of(
                passage, spots, column[at - 1] if follows else [], self._passages[at - 1], self._values[at]
            )
        spots = [spot for each in column for spot in each]
        texts = [spot.stated or self._passages[spot.entry].text[spot.low : spot.high] for spot in spots]
        return self._described(spots, texts, rows(figures, len(Figure._fields)))

    def _described(self, spots: list[Spot], texts: list[str], content: Floats) -> _Spots:
        tree, around, passages = self._question.structure.tree, self._surroundings, self._passages
        labels = [labels_of(passages[s.entry], s, tree, self._template, around[s.entry].root) for s in spots]
        fragments = [passages[spot.entry].fragments[passages[spot.entry].fragment_at(spot.low)] for spot in spots]
        keys: list[Iterable[Hashable]] = [
            ((spot.area.key, spot.cut) for spot in spots),
            ((spot.area.key_from_end, spot.cut_from_end) for spot in spots),
            (
                (fragment.look.key, spot.cut, *label[:3], fragment.unit >= 0 and tree.boxes[fragment.unit].tag)
                for spot, label, fragment in zip(spots, labels, fragments, strict=True)
            ),
            ((spot.area.key[0], spot.cut) for spot in spots),
            (spot.area.key for spot in spots),
            (passages[spot.entry].lane_at(spot.low) for spot in spots),
        ]
        columns = np.stack([dense(each) for each in keys], axis=1)
        entry = np.array([spot.entry for spot in spots], dtype=np.intp)
        borders = rows((around[spot.entry].borders(spot) for spot in spots), len(Borders._fields))
        links = dense(fragment.link or at for at, fragment in enumerate(fragments))
        lengths = np.log(np.array([len(text) for text in texts], dtype=np.float32))
        features = [
            rows((around[spot.entry].place(spot) for spot in spots), len(Place._fields)),
            rows(map(kinds_of, labels), len(Kinds._fields)),
            _column_features(entry, columns, dense(texts), links, lengths, len(passages)),
            borders,
            means_by(borders[:, _POOLED_BORDERS], columns[:, 0]),
            content,
            means_by(content, columns[:, 0]),
        ]
        styles = [
            (fragment.look.key, hash(spot.area.key[0]), hash(label[:3]))
            for spot, label, fragment in zip(spots, labels, fragments, strict=True)
        ]
        distinct, table = list(dict.fromkeys(labels)), np.array(styles, dtype=np.intp).reshape(-1, 3)
        return _Spots(spots, texts, distinct, dense(labels), columns, np.hstack(features), table)

    def _readings(self, pools: list[_Spots]) -> list[list[tuple[int, Reading]]]:
        return [
            [
                (at, reading)
                for at, (spot, number) in enumerate(zip(pool.spots, pool.label_numbers, strict=True))
                if not (seeker.field.not_labels and _is_refused(seeker, pool.labels[number]))
                for reading in read_spot(seeker, self._passages[spot.entry], spot)
            ]
            for seeker, pool in zip(self._seekers, pools, strict=True)
        ]

    def _rivalries(self, pools: list[_Spots], namings: list[Floats]) -> list[Floats]:
        """For each field and label, how well the label names any other field."""
        names = self._question.names
        found: dict[int, tuple[Floats, Floats]] = {}
        for pool in pools:
            if id(pool) not in found:
                table = [rows((name.against(each)[-2:] for each in pool.labels), 2) for name in names]
                ranked = np.sort(np.stack([*table, np.zeros_like(table[0])]), axis=0)
                found[id(pool)] = ranked[-1], ranked[-2]
        return [
            np.where(naming[:, -2:] >= found[id(pool)][0], found[id(pool)][1], found[id(pool)][0])
            for pool, naming in zip(pools, namings, strict=True)
        ]

    def _options(
        self, at: int, pool: _Spots, readings: list[list[tuple[int, Reading]]], naming: Floats, rivalry: Floats
    ) -> Options:
        seekers, name, own = self._seekers, self._question.names[at], readings[at]
        seeker, family = seekers[at], family_of(seekers[at], seekers)
        numbers = np.array([number for number, _ in own], dtype=np.intp)
        sources = [(pool.spots[number], reading) for number, reading in own]
        texts = [spot.stated or self._passages[spot.entry].text[each.low : each.high] for spot, each in sources]
        rivals = self._rival_supports(seeker, len(pool.spots), readings)
        is_shaped = name.meaning.has_shape and not seeker.field.many
        most_names = [0.0] * len(self._passages)
        for spot, reading in sources if seeker.field.many else ():
            most_names[spot.entry] = max(most_names[spot.entry], reading.names * reading.support)
        fit = rows(
            (
                (
                    reading.support,
                    reading.tagged,
                    min(reading.names, 4) / 2,
                    reading.high - reading.low < spot.high - spot.low,
                    name.meaning.fits(text) if is_shaped and len(text) < _SHAPED_TEXT else 0,
                    *name.likeness(text if len(text) < _NAMED_TEXT and not seeker.is_token else ""),
                    rivals[number],
                    ":" in text and name.likeness(text[:_NAMED_TEXT].partition(":")[0]).exact,
                    seeker.field.many and reading.names * reading.support / max(most_names[spot.entry], 0.5),
                )
                for (spot, reading), text, (number, _) in zip(sources, texts, own, strict=True)
            ),
            len(Fit._fields),
        )
        columns, labels = pool.columns[numbers], pool.label_numbers[numbers]
        role = np.tile(np.array(role_of(seeker, name, seekers, self._question.key), np.float32), (len(own), 1))
        labelled = [naming[labels], means_by(naming[labels][:, -2:], columns[:, 0]), rivalry[labels]]
        ranks = self._question.head_ranks(self._group)[at]
        labelled.append(rows((ranks.get(each.heads, _NO_HEAD) for each in pool.labels), len(_NO_HEAD))[labels])
        features = np.hstack([pool.features[numbers], fit, means_by(fit, columns[:, 0]), *labelled, role])
        if seeker.is_token:
            _compare_ranks(features, family.index(seeker), len(family))
            rises, falls = features[:, _STEPS].T
            features = np.column_stack([features, np.minimum(rises, falls), abs(rises - falls)])
        features = np.hstack([features, products(features, seeker.is_token)])
        options = Options(
            seeker.is_token,
            seeker.field.optional,
            seeker is self._question.key,
            seekers.index(family[0]),
            self._question.best_head(self._group, name),
            np.array([spot.entry for spot, _ in sources], dtype=np.intp),
            np.array([reading.low for _, reading in own], dtype=np.intp),
            np.array([reading.high for _, reading in own], dtype=np.intp),
            columns,
            dense(
                (spot.entry, _plain(text, reading, self._passages[spot.entry]))
                for (spot, reading), text in zip(sources, texts, strict=True)
            ),
            features,
            pool.styles[numbers],
            sources,
        )
        if seeker.field.optional and seeker.field.type == "money" and "former_price" in name.meaning.concepts:
            options = options.only(np.flatnonzero(features[:, _FORMER].max(axis=1) > 0))
        is_ordered = seeker.field.ordered and seeker.is_token and len(self._passages) >= _LONG
        return _in_order(options) if is_ordered else options

    def _rival_supports(self, seeker: Seeker, count: int, readings: list[list[tuple[int, Reading]]]) -> list[float]:
        """For each spot of free text, its best support as a field of another type."""
        best = [0.0] * count
        for other, found in zip(self._seekers, readings, strict=True) if not seeker.is_token else ():
            if not other.is_token and other.field.type not in (seeker.field.type, "text"):
                for number, reading in found:
                    best[number] = max(best[number], reading.support * reading.tagged)
        return best


def _is_refused(seeker: Seeker, labels: Labels) -> bool:
    return any(seeker.not_labels.name(text) == 1 for text in (*labels.heads[-1:], labels.before) if text)


def _in_order(options: Options) -> Options:
    """The schema says that the list is sorted by this field, so where any column is sorted the others are out."""
    disorder, sortedness = options.features[:, _ORDER].T
    is_orderly = disorder < _DISORDERLY
    return options.only(np.flatnonzero(is_orderly)) if (sortedness[is_orderly] > 0.5).any() else options


def products(features: Floats, is_token: bool) -> Floats:
    one, other = _FACTORS[is_token]
    return features[:, one] * features[:, other]


def _plain(text: str, reading: Reading, passage: Passage) -> Hashable:
    return tuple(passage.text[item.start : item.end] for item in reading.items) or text.rstrip(".").casefold()


def _column_features(entry: Ints, columns: Ints, texts: Ints, links: Ints, lengths: Floats, count: int) -> Floats:
    def holders(column: Ints) -> Floats:
        """In how many entries each spot's column has a spot."""
        filled = np.unique(column * count + entry) // count
        return np.bincount(filled)[column].astype(np.float32)

    def sameness(values: Ints) -> Floats:
        """The share of the others in its column that have the same value."""
        _, pairs, equal = np.unique(columns[:, 0] * len(entry) + values, return_inverse=True, return_counts=True)
        return ((equal[pairs] - 1) / np.maximum(np.bincount(columns[:, 0])[columns[:, 0]] - 1, 1)).astype(np.float32)

    if not len(entry):
        return np.zeros((0, len(Column._fields)), np.float32)
    held = [holders(column) for column in columns.T]
    crowding = np.log(np.bincount(columns[:, 3])[columns[:, 3]] / held[3])
    deviation = np.abs(lengths[:, None] - means_by(lengths[:, None], columns[:, 0]))
    spread = means_by(deviation, columns[:, 0])[:, 0]
    repeats = means_by(np.stack([sameness(texts), sameness(links)], axis=1), columns[:, 0]).T
    short = np.full(len(entry), 1 / min(count, 6))
    return np.stack([*(each / count for each in held), crowding, *repeats, spread, short], axis=1).astype(np.float32)


def _compare_ranks(features: Floats, position: int, family: int) -> None:
    """Turn a value's place among its likes into how that agrees with the field's place in the schema."""
    rank, from_start, from_end = _RANKS
    pooled = len(Figure._fields)
    is_ranked = features[:, rank] >= 0
    features[:, from_start] = is_ranked & (features[:, from_start] == position)
    features[:, from_end] = is_ranked & (features[:, from_end] == family - 1 - position)
    features[:, rank] = np.log1p(np.abs(features[:, rank] - position)) / 2
    features[:, [rank + pooled, from_start + pooled, from_end + pooled]] = features[:, _RANKS]
