"""One record, whose lists of objects are groups of the list matcher."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from math import prod
from statistics import fmean

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.checks.choosing import choose_record, rules_of
from pagesight.extraction.checks.variants import names_a_sum, without_sums
from pagesight.extraction.matching.lists import find_list
from pagesight.extraction.nested.parts import part_of
from pagesight.extraction.outcome import Items, Match, Outcome
from pagesight.extraction.single import Choice, Subject, search_one_each
from pagesight.extraction.single.choice import Narrow
from pagesight.extraction.single.doubts import Decision, doubts_of
from pagesight.extraction.single.option import Option
from pagesight.layout import Block
from pagesight.schema import Field
from pagesight.schema.nesting import leaves, object_lists
from pagesight.tagging.types import TYPES

_DOUBTS = ("doubtful-field", "ambiguous-field", "field-not-found")
_RIVAL = 1 / 3  # of the first list's confidence; the least for a second one to be tried


class Tables:
    """The lists of each page, which are searched for once, and only if they are needed."""

    def __init__(self) -> None:
        self._found: dict[Subject, dict[str, Items]] = {}

    def narrow(self, subject: Subject, name: str, options: list[Option], _: Candidate | None) -> list[Option]:
        """The field by which a table's items are known must take no other field's text."""
        for field in _lists(subject.document):
            if leaves(field)[0].name == name:
                if subject not in self._found:
                    self._found[subject] = _find_all(subject.document)
                if _is_table(items := self._found[subject][field.name]):
                    blocks = _blocks(items.matches)
                    return [option for option in options if option.candidate.block in blocks] or options
        return options

    def search(self, subjects: Sequence[Subject], narrow: Narrow) -> list[Choice]:
        choices = search_one_each(subjects, narrow)
        for subject, choice in zip(subjects, choices, strict=True):
            for match in choice.matches:
                match.lists = self._found.get(subject, {})
        return choices


def search_with_lists(subjects: Sequence[Subject]) -> list[Choice]:
    tables = Tables()
    return tables.search(subjects, tables.narrow)


def grouped_fields(document: Document, completed: Outcome) -> set[str]:
    """Of the lists that were searched as groups. No pattern describes them."""
    paths = {path for match in completed.matches for path in match.lists}
    return paths | {leaf.name for field in _lists(document) if field.name in paths for leaf in leaves(field)}


def complete_record(document: Document, choice: Choice, fixed: Collection[str] = ()) -> Choice:
    """With its lists, and read as its checks ask."""
    fields = {field.name: field for field in _lists(document)}
    if not choice.matches or not (fields or document.schema.checks):
        return choice
    match, leads = choice.matches[0], {path: leaves(field)[0].name for path, field in fields.items()}
    lists = {
        path: _without_sums(items, choice.decisions)
        for path, items in (match.lists or _find_all(document)).items()
        if _is_table(items) or _is_better(items, choice.decisions[leads[path]])
    }
    decisions = {name: each for name, each in choice.decisions.items() if name not in map(leads.get, lists)}
    if document.schema.checks:
        decisions, lists = _checked(document, fields, decisions, lists, fixed)
    # A field that only serves a check casts no doubt on the record.
    checked = {name for rule in rules_of(document) for name in rule.fields}
    aids = {f.name for f in document.schema.fields if f.optional and not f.output and f.name in checked}
    aids -= {field.of for field in document.schema.fields}
    shown = {name: each for name, each in decisions.items() if name not in aids}
    notices = [each for each in choice.notices if each.code not in _DOUBTS]
    if shown and all(
        seeker.field.optional or shown[seeker.name].values for seeker in document.seekers if seeker.name in shown
    ):
        notices += doubts_of(document.layout, shown)
    values = {name: each.values for name, each in decisions.items() if each.values}
    chances = {name: round(each.chance, 3) for name, each in shown.items()}
    for path, items in lists.items():
        values[leads[path]] = [row.anchor for row in items.matches]
        # The rows of a table are right or wrong together, far more than each by itself.
        chances[leads[path]] = min(row.confidence for row in items.matches)
    whole = replace(match, values=values, confidence=round(prod(chances.values()), 3), confidences=chances, lists=lists)
    return replace(choice, matches=[whole], notices=notices)


def _checked(
    document: Document,
    fields: Mapping[str, Field],
    decisions: dict[str, Decision],
    lists: dict[str, Items],
    fixed: Collection[str],
) -> tuple[dict[str, Decision], dict[str, Items]]:
    chosen, mended, is_broken = choose_record(document, decisions, lists, fixed)
    summed = {name for rule in rules_of(document) for name in rule.within("sum")}
    for path in lists if is_broken else ():
        if any(name.startswith(f"{path}.") for name in summed):
            for items in _elsewhere(document, fields[path], lists[path]):
                other, others, is_broken = choose_record(document, decisions, lists | {path: items}, fixed)
                if not is_broken:
                    return other, others
    return chosen, mended


def _elsewhere(document: Document, field: Field, items: Items) -> Iterator[Items]:
    """The list may go on in a second table, or be another one altogether."""
    more = _find(document, field, _blocks(items.matches))
    if more.matches and _sureness(more) >= _RIVAL * _sureness(items):
        first = 1 + max(row.series for row in items.matches)
        rows = [*items.matches, *(replace(row, series=first + row.series) for row in more.matches)]
        rows.sort(key=lambda row: row.anchor.place)
        doubts = [each for each in more.notices if each.about_data]
        yield Items(items.document, rows, [*items.notices, *doubts])
        yield replace(more, document=items.document)


def _sureness(items: Items) -> float:
    return fmean(row.confidence for row in items.matches)


def _lists(document: Document) -> list[Field]:
    return [field for field in object_lists(document.schema.nested) if len(leaves(field)) > 1]


def _find_all(document: Document) -> dict[str, Items]:
    return {field.name: _find(document, field, set()) for field in _lists(document)}


def _find(document: Document, field: Field, skipped: set[Block]) -> Items:
    part = part_of(document, field.fields, "many", skipped)
    outcome = find_list(part)
    # The sums under a short table can look more like a list than its items do.
    if len(outcome.matches) > 1 and all(map(names_a_sum, outcome.matches)):
        other = find_list(part_of(document, field.fields, "many", skipped | _blocks(outcome.matches)))
        outcome = other if other.matches else outcome
    return Items(part, outcome.matches, outcome.notices)


def _blocks(rows: Sequence[Match]) -> set[Block]:
    return {stretch.block for row in rows for stretch in row.extent}


def _is_table(items: Items) -> bool:
    """Figures in cells of their own, which are not what stands inline beside a name."""
    figures = [field.name for field in items.document.schema.fields if TYPES[field.type].numeric]
    apart = sum(
        any(name in row.values for name in figures) and len({own[0].block for own in row.values.values()}) > 1
        for row in items.matches
    )
    return 2 * apart > len(items.matches)


def _is_better(items: Items, inline: Decision) -> bool:
    """Than the items that the search for one record found, such as the authors in a byline."""
    texts = [text for value in inline.values for text in value.texts]
    if not items.matches or not texts:
        return len(items.matches) > 1 and items.document.anchor.field.type != "person"
    blocks = _blocks(items.matches)
    if any(value.block in blocks for value in inline.values):
        return len(items.matches) > len(texts) or (len(items.matches) == len(texts) == len(inline.values) > 1)
    return len(texts) == 1 < len(items.matches) and not inline.is_labelled and inline.chance < 1 / 2


def _without_sums(items: Items, decisions: Mapping[str, Decision]) -> Items:
    own = [value for each in decisions.values() if each.is_labelled and len(each.values) == 1 for value in each.values]
    return replace(items, matches=without_sums(items.matches, own))
