"""Right records → the one place of each value. A title may also stand in a menu, and a rank be another's score."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from math import log, log1p

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Seeker
from pagesight.extraction.records.paths import value_at
from pagesight.extraction.training.printings import Printing, Printings
from pagesight.layout.blocks import Block, Run
from pagesight.model import Notice
from pagesight.tagging.visual.features import overlap

Row = Mapping[str, object]

_ROLE, _WHOLE, _PROMINENT, _NEAR = 4.0, 1.0, 2.0, 0.5


@dataclass(slots=True, eq=False)
class Labelled:
    """One page. A field is absent from `places` if the records do not tell where it is and where it is not."""

    document: Document
    rows: Sequence[Row]
    places: dict[str, set[Printing]] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)
    anchors: dict[int, Printing] = field(default_factory=dict)  # by record: the first value that was placed


def place_values(pages: Sequence[Labelled]) -> None:
    printings = {page: Printings(page.document) for page in pages}
    first = pages[0].document
    for name in [seeker.name for seeker in sorted(first.seekers, key=lambda seeker: seeker is not first.anchor)]:
        found = {page: _find(page, printings[page], name) for page in pages if _tells(page, name)}
        roles = Counter(
            role
            for page, values in found.items()
            for _, options in values
            for role in {role for option in options for role in _roles(page, option)}
        )
        for page, values in found.items():
            if values or not any(_items(value_at(row, name)) for row in page.rows):
                _choose(page, _seeker(page, name), values, roles)


def held_runs(page: Labelled, name: str) -> set[tuple[Block, Run]]:
    return {(block, run) for block, start, end in page.places[name] for run in block.runs if overlap(run, start, end)}


def _tells(page: Labelled, name: str) -> bool:
    """A null says that the page has no value, whereas a key that is left out says nothing."""
    return all(name in row or name.partition(".")[0] in row for row in page.rows)


def _seeker(page: Labelled, name: str) -> Seeker:
    return next(seeker for seeker in page.document.seekers if seeker.name == name)


def _items(value: object) -> list[object]:
    return [item for item in (value if isinstance(value, list | tuple) else [value]) if item not in (None, "")]


def _find(page: Labelled, printings: Printings, name: str) -> list[tuple[int, list[Printing]]]:
    """For each value that is printed, its record and the places to choose from."""
    seeker, found = _seeker(page, name), []
    join = seeker.field.join
    for record, row in enumerate(page.rows):
        for value in _items(value_at(row, name)):
            if seeker.field.type == "paragraph":
                parts = [[printing] for printing in printings.of_prose(str(value))]
            else:
                items = str(value).split(join) if join else [value]
                parts = [options for item in items if (options := printings.of_value(seeker, item))]
            found += [(record, options) for options in parts]
            if not parts:
                message = f"{name}: {str(value)[:60]!r} is not on the page, so nothing was learned from it."
                page.notices.append(Notice("value-not-found", message, page.document.layout.page.source, name))
    return found


def _roles(page: Labelled, printing: Printing) -> tuple[Hashable, Hashable]:
    block = printing.block
    style = (page.document.layout.nesting.path(block.unit), block.run_at(printing.start).look.key)
    return style, (style, round(block.left / 8))


def _choose(page: Labelled, seeker: Seeker, values: list[tuple[int, list[Printing]]], roles: Counter[Hashable]) -> None:
    """The place in the role that holds most of the field's values, and nearest to the rest of its record."""
    most = max(roles.values(), default=1)
    taken = {printing for places in page.places.values() for printing in places}
    places = page.places[seeker.name] = set()

    def merit(record: int, option: Printing) -> tuple[bool, float]:
        block, run, anchor = option.block, option.block.run_at(option.start), page.anchors.get(record)
        worth = _ROLE * sum(roles[role] for role in _roles(page, option)) / (2 * most)
        worth += _WHOLE * min((option.end - option.start) / max(run.end - run.start, 1), 1)
        if anchor:
            worth -= _NEAR * log1p(abs(block.index - anchor.block.index))
        else:
            worth += _PROMINENT * log(max(run.look.prominence, 1))
        return option not in taken and (seeker.field.shared or option not in places), worth

    for record, options in values:
        best = max(options, key=lambda option: merit(record, option))
        places.add(best)
        if not seeker.field.shared:
            page.anchors.setdefault(record, best)
