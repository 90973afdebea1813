"""One field's description → its values in each of a series of records."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from pagesight.extraction.candidates.claims import Claims
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.saved.extents import Extent
from pagesight.extraction.saved.format import SavedField
from pagesight.extraction.saved.heads import find_heads
from pagesight.extraction.saved.sight import Sight, counted
from pagesight.layout import Block
from pagesight.layout.structure.groups import Stretch

Column = dict[int, list[Candidate]]  # by the number of the record

_COUNTED = 0.6  # of the best support; the bare numbers of a description are not prices to be counted off
_ITEM = 0.35  # of the best support, for a further item of a list
_LABELLED = 1.0  # what one of the field's labels adds to a value's support


class Sought(NamedTuple):
    seeker: Seeker
    saved: SavedField
    slack: int = 0  # the number of features in which a look may differ


class FieldReader:
    """Reads what `claims` leaves free, and claims nothing."""

    def __init__(self, sight: Sight, extents: Sequence[Extent], claims: Claims) -> None:
        self._sight, self._extents, self._claims = sight, extents, claims
        self._anchors = [extent.anchor for extent in extents]

    def read(self, seeker: Seeker, saved: SavedField) -> Column:
        if is_head(seeker, saved):
            # The hour at the head of a row of minutes may have been taken for an anchor.
            places = set() if seeker.field.optional else {anchor.place for anchor in self._anchors}
            heads = find_heads(
                self._sight, seeker, saved, self._anchors, lambda v: v.place in places or self._claims.is_free(v)
            )
            return {record: [head] for record, head in heads.items()}
        column: Column = {}
        for variant in with_fallback(saved):
            column = column or self.own_values(Sought(seeker, variant), range(len(self._extents)))
        return column

    def own_values(self, sought: Sought, records: Sequence[int]) -> Column:
        taken, column = Claims(), {}
        for record in records:
            for stretches in self._places(sought.saved, record):
                agreeing = self._agreeing(sought, self._extents[record].anchor, stretches)
                if values := self._chosen(sought, record, agreeing, taken):
                    column[record] = values
                    taken.add(*values)
                if values or (agreeing and sought.saved.count):
                    break
        return column

    def fellows(self, seeker: Seeker, saved: SavedField, record: int) -> list[Candidate]:
        """What a description's `count` counts."""
        anchor = self._extents[record].anchor
        found = (self._agreeing(Sought(seeker, saved), anchor, stretches) for stretches in self._places(saved, record))
        return _countable(seeker, next(filter(None, found), []))

    def filled(self, saved: SavedField, column: Column) -> Column:
        """With the values that records without one of their own share with a neighbour."""
        if saved.fills is None or saved.heads or not column:
            return column
        filled, start = dict(column), 0
        owners = sorted(column)
        for owner, following in zip(owners, [*owners[1:], len(self._extents)], strict=True):
            if saved.fills == "down":
                start, end = owner, following
            else:
                end = self._end_of_span(column[owner][0], start, range(owner + 1, following))
            filled |= dict.fromkeys(range(start, end), column[owner])
            start = end
        return filled

    def _end_of_span(self, value: Candidate, start: int, rest: range) -> int:
        """A cell that is centred on its rows has as many of them under its middle as over it."""
        middle = (value.block.top + value.pieces[-1].block.bottom) / 2
        bottom = 2 * middle - self._anchors[start].block.top
        return next((record for record in rest if self._anchors[record].block.top > bottom), rest.stop)

    @cached_property
    def _rows(self) -> list[list[Stretch]]:
        anchored = {anchor.block for anchor in self._anchors}
        return [extent.row(self._sight.document.layout, anchored) for extent in self._extents]

    def _places(self, saved: SavedField, record: int) -> Iterator[list[Stretch]]:
        """Where to look, the likeliest first."""
        extent = self._extents[record]
        if saved.column:
            yield [extent.after[0], extent.before[0], *self._rows[record]]
        yield extent.held()
        if saved.line == "same":
            yield self._rows[record]
        if not saved.column:
            yield extent.fringe

    def _agreeing(self, sought: Sought, anchor: Candidate, stretches: list[Stretch]) -> list[Candidate]:
        sight, (seeker, saved, slack) = self._sight, sought
        return [
            value
            for block, low, high in stretches
            if low < high and sight.may_hold(saved, block, slack)
            for value in sight.cutter.openings(seeker, saved, block)[:: -1 if (block.index, low) < anchor.place else 1]
            if low <= value.start and value.end <= high and sight.agrees(saved, value, anchor, slack)
        ]

    def _chosen(self, sought: Sought, record: int, agreeing: list[Candidate], taken: Claims) -> list[Candidate]:
        (seeker, saved, _), extent = sought, self._extents[record]

        def is_free(value: Candidate) -> bool:
            return self._claims.is_free(value) and taken.is_free(value)

        def may_join(block: Block) -> bool:
            is_near = any(stretch.block is block for stretch in extent.held()) or self._is_over_next(block, record)
            return is_near and not self._claims.touches(block) and not taken.touches(block)

        openings = filter(is_free, counted(_countable(seeker, agreeing), saved.count) if saved.count else agreeing)
        values = [value for each in openings if (value := self._sight.cutter.finished(seeker, saved, each, may_join))]
        joined = {piece.block for value in values for piece in value.below}
        values = [value for value in values if value.block not in joined]
        if not values:
            return []
        best = max(values, key=lambda value: self._fit(seeker, value)) if len(values) > 1 else values[0]
        if not seeker.field.many or saved.count:
            return [best]
        items = dict.fromkeys([*values, *filter(is_free, self._further_items(sought, extent, best))])
        return sorted((item for item in items if item.support >= _ITEM * best.support), key=lambda item: item.place)

    def _is_over_next(self, block: Block, record: int) -> bool:
        following = self._anchors[record + 1].block if record + 1 < len(self._anchors) else None
        return following is None or following.sheet != block.sheet or block.top < following.top - block.look.size / 2

    def _fit(self, seeker: Seeker, value: Candidate) -> float:
        label = self._sight.label_block(value)
        named = seeker.labels.name(label.text) if label else 0
        return value.support + _LABELLED * max(named, seeker.labels.beside(value.block.text, value.start, value.end))

    def _further_items(self, sought: Sought, extent: Extent, first: Candidate) -> Iterator[Candidate]:
        """Only the first item of a list follows its label. The others follow that, up to the next label."""
        if sought.saved.preceded_by is None or sought.saved.joins:
            return
        unlabelled = sought._replace(saved=replace(sought.saved, preceded_by=None, followed_by=None, line=None))
        last = first
        for item in sorted(self._agreeing(unlabelled, extent.anchor, extent.held()), key=lambda item: item.place):
            if item.place > first.place:
                if item.block.index > last.block.index + 1 or self._sight.words_before(item).endswith((":", "：")):
                    return
                yield (last := item)


def is_head(seeker: Seeker, saved: SavedField) -> bool:
    return bool(saved.heads) or (seeker.field.shared and not (saved.side or saved.line or saved.fills))


def with_fallback(saved: SavedField) -> list[SavedField]:
    """A column's head names it well enough where its look is another, as it is after an edit or a change of sorting."""
    return [saved, replace(saved, looks=())] if isinstance(saved.column, str) and saved.looks else [saved]


def _countable(seeker: Seeker, values: list[Candidate]) -> list[Candidate]:
    floor = _COUNTED * max((value.support for value in values), default=0) * seeker.is_token
    return [value for value in values if value.support >= floor]
