"""Saved patterns → the records of a list, with no search."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from pagesight.extraction.candidates.claims import Claims
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.outcome import Match, Outcome, in_words
from pagesight.extraction.records.notices import dropped_row
from pagesight.extraction.saved.anchors import find_anchors, in_cells, set_off
from pagesight.extraction.saved.borders import mended
from pagesight.extraction.saved.extents import FEW, Extent, find_extents
from pagesight.extraction.saved.fields import Column, FieldReader, Sought, is_head
from pagesight.extraction.saved.format import SavedField, SavedPattern
from pagesight.extraction.saved.looks import look_distance
from pagesight.extraction.saved.sight import Sight
from pagesight.model import Notice, PatternSummary

_AS_DESCRIBED, _SET_OFF = 0.98, 0.8  # the confidence in a value, by its look
_UNTYPICAL = 0.3  # of that, which a value loses if nothing about it fits the field's type
_RARE = 0.5  # of the commonest kind of record


@dataclass(slots=True)
class _Series:
    """What one pattern gives."""

    saved: SavedPattern
    extents: list[Extent]
    columns: dict[str, Column]  # the anchors' first
    claims: Claims  # its own, and those of earlier patterns
    records: list[int]  # the numbers of the anchors that make one

    def values(self, record: int) -> dict[str, list[Candidate]]:
        return {name: column[record] for name, column in self.columns.items() if record in column}

    def anchors(self) -> list[Candidate]:
        return [self.extents[record].anchor for record in self.records]


class ListReader:
    """Reads one page once. If it finds no records, `lacking` then names a field that it missed."""

    def __init__(self, sight: Sight) -> None:
        self._sight, self._document = sight, sight.document
        self._required = [seeker.name for seeker in self._document.seekers if not seeker.field.optional]
        self.claims = Claims()
        self.lacking = ""

    def read(self, patterns: Sequence[SavedPattern]) -> Outcome:
        outcome = Outcome()
        for saved in patterns:
            series = self._fit(saved, with_shared=patterns)
            if series is None:
                continue
            self._mend(series)
            matches = list(self._matches(series, len(outcome.chosen)))
            self.claims.add(*self._own_values(series, series.records))
            outcome.matches += matches
            outcome.chosen.append(_summary(matches))
            outcome.notices += self._dropped(series)
        outcome.matches.sort(key=lambda match: match.anchor.place)
        return outcome

    def _fit(self, saved: SavedPattern, with_shared: Sequence[SavedPattern]) -> _Series | None:
        sight, seeker = self._sight, anchor_of(self._sight, saved)
        # An optional heading is described once for all patterns.
        shared = {s.name: p.fields[s.name] for s in self._document.shared for p in with_shared if s.name in p.fields}
        fields = {name: each for name, each in shared.items() if each.heads == "section"} | saved.fields
        anchors = find_anchors(sight, seeker, fields[seeker.name], self.claims)
        if anchors and seeker.is_token and not self._document.own and self._document.shared:
            anchors = in_cells(sight, anchors)
        series = self._series(saved, fields, anchors)
        if len(series.records) < min(max(FEW, saved.records_seen / 2), len(anchors)):
            series = max(series, self._series(saved, fields, anchors, few=True), key=_filled)
        if not series.records:
            missing = (name for name in (seeker.name, *self._required) if not series.columns.get(name))
            self.lacking = self.lacking or next(missing, "record")
            return None
        if len(series.records) < len(anchors):
            # What looks like an anchor and is none may have parted a record from its values.
            series = max(series, self._series(saved, fields, series.anchors()), key=_filled)
        others = find_anchors(sight, seeker, fields[seeker.name], self.claims, slack=1) if len(fields) > 1 else []
        firsts = {values[0].block for column in series.columns.values() for values in column.values()}
        if variants := set_off(sight, series.anchors(), [other for other in others if other.block not in firsts]):
            series = self._with_variants(series, fields, variants)
        series.records = self._without_strays(series)
        return series

    def _series(
        self, saved: SavedPattern, fields: dict[str, SavedField], anchors: list[Candidate], *, few: bool = False
    ) -> _Series:
        extents = find_extents(self._document.layout, anchors, saved, few=few)
        claims, anchor = self.claims.copy(), anchor_of(self._sight, saved)
        claims.add(*anchors)
        reader = FieldReader(self._sight, extents, claims)
        columns = {anchor.name: {record: [value] for record, value in enumerate(anchors)}}
        seekers = in_reading_order([s for s in self._document.seekers if s is not anchor and anchors], fields)
        for seeker in seekers:
            columns[seeker.name] = reader.read(seeker, fields[seeker.name])
            claims.add(*{value for values in columns[seeker.name].values() for value in values})
        for seeker in seekers:
            described, column = fields[seeker.name], columns[seeker.name]
            if not is_head(seeker, described) and not described.fills:
                column |= (odd := self._odd_values(reader, Sought(seeker, described, slack=1), anchors, column))
                claims.add(*(value for values in odd.values() for value in values))
            columns[seeker.name] = reader.filled(described, column)
        heads = {v[0].place for s in seekers if is_head(s, fields[s.name]) for v in columns[s.name].values()}
        records = [
            record
            for record, value in enumerate(anchors)
            if all(record in columns.get(name, ()) for name in self._required)
            if value.place not in heads and anchor.not_labels.name(value.text) < 1
        ]
        return _Series(saved, extents, columns, claims, records)

    def _odd_values(self, reader: FieldReader, sought: Sought, anchors: list[Candidate], column: Column) -> Column:
        """A few values may be highlighted, if they stand just where the regular ones do."""

        def standing(record: int, values: list[Candidate]) -> tuple[int, int]:
            block = values[0].block
            return self._document.layout.nesting.path(block.unit), block.index - anchors[record].block.index

        if len(column) <= len(anchors) / 2:
            return {}
        usual = {standing(*each) for each in column.items()}
        found = reader.own_values(sought, [record for record in range(len(anchors)) if record not in column])
        return {record: values for record, values in found.items() if standing(record, values) in usual}

    def _with_variants(self, regular: _Series, fields: dict[str, SavedField], variants: list[Candidate]) -> _Series:
        """Records that are set off in a way that the file has not seen, as a title with no link is."""

        def read(more: list[Candidate]) -> _Series:
            return self._series(regular.saved, fields, sorted([*regular.anchors(), *more], key=lambda v: v.place))

        def is_confirmed(values: dict[str, list[Candidate]]) -> bool:
            own = (s for s in self._document.own if s.name in values and s.name in fields and not fields[s.name].fills)
            return any(s.is_token or not look_distance(fields[s.name].looks, values[s.name][0].look) for s in own)

        least = min(len(regular.values(record)) for record in regular.records)
        tried = read(variants)
        found = {tried.extents[record].anchor: tried.values(record) for record in tried.records}
        kept = [each for each in variants if len(found.get(each, ())) >= least and is_confirmed(found[each])]
        tried = tried if kept == variants else read(kept) if kept else regular
        return tried if _filled(tried) >= _filled(regular) + least * len(kept) else regular

    def _without_strays(self, series: _Series) -> list[int]:
        """A line in a footer may fit by chance. It stands outside the list, in other boxes and out of line."""
        if len(series.records) < FEW:
            return series.records
        blocks = {record: series.extents[record].anchor.block for record in series.records}
        paths = {record: self._document.layout.nesting.path(block.unit) for record, block in blocks.items()}
        counts = Counter(paths.values())
        common = _RARE * max(counts.values())
        usual = [record for record, path in paths.items() if counts[path] >= common]
        edges = {round(blocks[record].indent) for record in usual}
        return [r for r in series.records if usual[0] <= r <= usual[-1] or round(blocks[r].indent) in edges]

    def _mend(self, series: _Series) -> None:
        for seeker in self._document.seekers:
            described = series.saved.fields.get(seeker.name)
            if described and not is_head(seeker, described) and not described.fills:
                held = [series.columns[seeker.name][r] for r in series.records if r in series.columns[seeker.name]]
                firsts = mended(self._document, seeker, described, [values[0] for values in held], series.claims)
                for values, first in zip(held, firsts, strict=True):
                    values[0] = first

    def _own_values(self, series: _Series, records: list[int]) -> Iterator[Candidate]:
        own = [name for name, each in series.saved.fields.items() if each.heads is None]
        return (value for name in own for record in records for value in series.columns[name].get(record, ()))

    def _matches(self, series: _Series, number: int) -> Iterator[Match]:
        usual = {
            name: median(v[0].support for v in column.values()) for name, column in series.columns.items() if column
        }

        def confidence(name: str, value: Candidate) -> float:
            is_set_off = look_distance(series.saved.fields.get(name, SavedField()).looks, value.look)
            typical = min(value.support / usual[name], 1) if usual[name] else 1
            return round((_SET_OFF if is_set_off else _AS_DESCRIBED) * (1 - _UNTYPICAL * (1 - typical)), 3)

        for record in series.records:
            values = series.values(record)
            confidences = {name: confidence(name, held[0]) for name, held in values.items()}
            anchor, extent = next(iter(values.values()))[0], series.extents[record].stretches()
            yield Match(anchor, values, min(confidences.values()), confidences, extent, series=number)

    def _dropped(self, series: _Series) -> Iterator[Notice]:
        """Anchors inside the list that lack a required field."""
        used = {values[0].place for record in series.records for values in series.values(record).values()}
        for record in range(series.records[0], series.records[-1]):
            anchor, values = series.extents[record].anchor, series.values(record)
            if anchor.place not in used and (lacking := [name for name in self._required if name not in values]):
                yield dropped_row(self._document.layout, [anchor.block], lacking[0], f"it has no {lacking[0]}")


def anchor_of(sight: Sight, saved: SavedPattern) -> Seeker:
    return next((seeker for seeker in sight.document.seekers if seeker.name == saved.anchor), sight.document.anchor)


def in_reading_order(seekers: Sequence[Seeker], fields: dict[str, SavedField]) -> list[Seeker]:
    """The described fields. One that could take another's text comes after that."""

    def greed(seeker: Seeker) -> tuple[bool, ...]:
        saved, field = fields[seeker.name], seeker.field
        is_pinned = saved.column or saved.count or saved.preceded_by or saved.element
        return is_head(seeker, saved), bool(saved.joins), not is_pinned, field.many, field.optional, not seeker.is_token

    return sorted((seeker for seeker in seekers if seeker.name in fields), key=greed)


def _filled(series: _Series) -> int:
    return sum(record in column for column in series.columns.values() for record in series.records)


def _summary(matches: Sequence[Match]) -> PatternSummary:
    names = dict.fromkeys(name for match in matches for name in match.values)
    columns = {name: [match.values[name][0] for match in matches if name in match.values] for name in names}
    fields = tuple((name, in_words(values, "as the saved pattern describes")) for name, values in columns.items())
    return PatternSummary(fields, len(matches), round(sum(match.confidence for match in matches), 2))
