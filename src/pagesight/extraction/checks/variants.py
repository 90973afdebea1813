"""Other ways to read a list: without its stray rows, from another column, or with another sign."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import Reading
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.checks.values import first_of
from pagesight.extraction.matching.meaning import concepts_in
from pagesight.extraction.outcome import Match

_TOTALS = frozenset({"total", "subtotal", "amount_due"})
_SUMS = _TOTALS | {"tax", "net", "gross", "balance"}
_DEDUCTIONS = frozenset({"discount", "credit", "paid"})
_LABEL_WORDS, _REACH, _COLUMNS = 7, 12, 6
_SPARE_ROW, _FULL_ROW, _OTHER_SIGN, _OTHER_COLUMN = 0.3, 3.0, 2.0, 3.0  # costs, as logarithms of odds


@dataclass(frozen=True, slots=True)
class Variant:
    rows: list[Match]
    cost: float = 0.0
    lost: Sequence[Match] = ()  # rows that are left out, though they look like the rest
    displaced: Sequence[str] = ()  # fields whose column went to another


def names_a_sum(row: Match) -> bool:
    text = row.anchor.text
    return len(text.split()) <= _LABEL_WORDS and not _SUMS.isdisjoint(concepts_in(text))


def without_sums(rows: Sequence[Match], stated: Sequence[Candidate] = ()) -> list[Match]:
    """Without the totals at the end: rows that are named so, and are short of cells or hold a `stated` value."""
    cells, end = median([len(row.extent) for row in rows if not names_a_sum(row)] or [0]), len(rows)
    for at in range(len(rows) - 1, 0, -1):
        row = rows[at]
        is_stated = any(value.overlaps(each) for own in row.values.values() for value in own for each in stated)
        if not names_a_sum(row) or not (is_stated or len(row.extent) < cells):
            break
        # "Tax advice" may be an item, unless a total stands before it.
        end = end if _TOTALS.isdisjoint(concepts_in(row.anchor.text)) else at
    return list(rows[:end])


def variants(
    document: Document, rows: list[Match], checked: Collection[str], *, summed: bool, fixed: Collection[str] = ()
) -> Iterator[Variant]:
    """The list as it is comes first. Only a sum can tell that a row is a stray. The `fixed` fields keep their text."""
    yield Variant(rows)
    if summed and rows:
        yield from _shorter(rows)
    for seeker in document.seekers if rows else ():
        if seeker.name in checked and seeker.family == "number" and not (seeker.field.many or seeker.field.shared):
            others = () if seeker.name in fixed else _other_columns(document, rows, seeker, checked)
            yield from (each for each in others if _keeps(fixed, rows, each.rows))
            if summed and seeker.field.type == "money":
                yield from _other_signs(rows, seeker.name)


def _keeps(names: Collection[str], rows: list[Match], others: list[Match]) -> bool:
    pairs = zip(rows, others, strict=True)
    return all(row.values.get(name) == other.values.get(name) for row, other in pairs for name in names)


def _shorter(rows: list[Match]) -> Iterator[Variant]:
    fullest, count = max(len(row.values) for row in rows), len(rows)
    sparse = frozenset(at for at, row in enumerate(rows) if len(row.values) < fullest)
    sums = frozenset(at for at, row in enumerate(rows) if names_a_sum(row))
    last = max((at for at in range(count) if at not in sparse & sums), default=count)
    footer = frozenset(range(last + 1, count))
    full = [at for at in range(count) if at not in sparse]
    around = frozenset(at for at in sparse if not full[0] < at < full[-1])
    drops = [around, around | (sparse & sums), footer, sums, sparse, sparse & sums, sparse | sums]
    drops += [frozenset(range(at, count)) for at in range(max(count - _REACH, 1), count)]
    drops += [frozenset(range(at)) for at in range(1, min(count, _REACH))]
    for series in dict.fromkeys(row.series for row in rows):
        own = frozenset(at for at, row in enumerate(rows) if row.series == series)
        others = frozenset(range(count)) - own
        drops += [own, others, others | sums, others | sparse]
    for weakest in sorted(range(count), key=lambda at: rows[at].confidence)[:_REACH]:
        drops += [frozenset({weakest}), sums | {weakest}]
    for drop in dict.fromkeys(drops):
        lost = [rows[at] for at in sorted(drop - sums - around)]
        # Sums add up to the total as well as the items do, so they must never stay in their place.
        keeps_items = sparse & sums <= drop and not (drop | sums).issuperset(full)
        if 0 < len(drop) < count and (keeps_items or not lost):
            cost = _SPARE_ROW * (1 + bool(drop - sums)) + _FULL_ROW * len(lost)
            # Bare sums around the rows are no items, even where the figures would work out with them.
            if drop in (around, footer) and drop & sums:
                cost = -_SPARE_ROW * len(drop) / count
            yield Variant([row for at, row in enumerate(rows) if at not in drop], cost, lost)


def _other_signs(rows: list[Match], name: str) -> Iterator[Variant]:
    deductions = [row for row in rows if not _DEDUCTIONS.isdisjoint(concepts_in(row.anchor.text))]
    for turned in [[row] for row in deductions[:_REACH]] + [deductions] * (len(deductions) > 1):
        yield Variant([replace(r, negated=r.negated ^ {name}) if r in turned else r for r in rows], _OTHER_SIGN)


def _other_columns(
    document: Document, rows: list[Match], seeker: Seeker, checked: Collection[str]
) -> Iterator[Variant]:
    figures = [_figures(document, row, seeker) for row in rows]
    for place in range(1, min(int(median(map(len, figures))), _COLUMNS) + 1):
        # Counted from the right, as the text before the figures may hold numbers too.
        taken = [each[-place] if len(each) >= place else None for each in figures]
        moved = [_moved(row, seeker.name, value, checked) for row, value in zip(rows, taken, strict=True)]
        if any(new is not old for new, old in zip(moved, rows, strict=True)):
            names = (name for new, old in zip(moved, rows, strict=True) for name in old.values.keys() - new.values)
            yield Variant(moved, _OTHER_COLUMN, displaced=sorted(set(names)))


def _figures(document: Document, row: Match, seeker: Seeker) -> list[Candidate]:
    found = (
        value
        for block, start, end in row.extent
        for value in document.candidates(seeker, block, Reading.BLOCK)
        if start <= value.start < end and not any(map(value.overlaps, row.anchor.pieces))
    )
    return sorted(found, key=lambda value: value.extent()[0])


def _moved(row: Match, name: str, value: Candidate | None, checked: Collection[str]) -> Match:
    """A field that held the value gets the old one if a check can vouch for that, and otherwise none."""
    old = first_of(row, name)
    if value is None or (old and old.overlaps(value)):
        return row
    values = {other: held for other, held in row.values.items() if not any(map(value.overlaps, held))}
    swapped = {other: [old] for other in row.values if old and other not in values and other in checked}
    return replace(row, values=values | swapped | {name: [value]})
