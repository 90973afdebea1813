"""Gold records → which entry is which record, and which options are right."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache

import numpy as np

from pagesight.extraction.candidates.seeker import Seeker
from pagesight.extraction.matching.arrays import Floats
from pagesight.extraction.matching.options import Offer, Options
from pagesight.extraction.matching.question import Question
from pagesight.extraction.matching.values import candidates_of, values_of
from pagesight.layout.structure.groups import Entry, Group
from pagesight.schema import read_column

from .cases import Case, Row

NO_RECORD, EITHER = -1, -2
_LOCALES = ("en-US", "de")  # between them, both ways to read a date or a number
_NOT_LETTERS = re.compile(r"[\W_]+")
_LEAST_MATCH, _WITHOUT_LINK = 0.45, 0.7
_STEM, _CUT_STEM = 60, 15  # characters of a text that are looked for; fewer where one is cut short


def normal(value: object) -> Hashable:
    if isinstance(value, list):
        return tuple(map(normal, value)) or None
    if isinstance(value, int | float | Decimal) and not isinstance(value, bool):
        return round(float(value), 2)
    if value is None:
        return None
    text = re.sub(r"^(.*[T ]|)(\d\d:\d\d):00$", r"\1\2", str(value))
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", text).casefold())


def accepted_in(record: Row, name: str) -> set[Hashable] | None:
    if name not in record:
        return None
    value = record[name]
    return set(map(normal, value["any_of"] if isinstance(value, dict) else [value]))


class Answers:
    def __init__(self, case: Case, question: Question) -> None:
        self._question, self._seekers, self.count = question, question.seekers, len(case.gold)
        self.gold = [[accepted_in(record, s.name) for s in self._seekers] for record in (*case.gold, *case.ignored)]
        self._holders: list[dict[Hashable, list[int]]] = [defaultdict(list) for _ in self._seekers]
        for number, record in enumerate(self.gold):
            for holders, accepted in zip(self._holders, record, strict=True):
                for value in (accepted or set()) - {None}:
                    holders[value].append(number)
        self._weights = [
            [
                (1 + (seeker is question.key)) / max(len(holders[value]) for value in accepted - {None}) ** 0.5
                if accepted and accepted - {None}
                else 0
                for seeker, holders, accepted in zip(self._seekers, self._holders, record, strict=True)
            ]
            for record in self.gold
        ]
        addresses = [field.name for field in case.schema.fields if field.type == "url"]
        self._links = [{row[name] for name in addresses if isinstance(row.get(name), str)} for row in case.gold]
        self._read, self._typed, self._matches = cache(self._read_text), cache(self._typed_in), cache(self._matching)

    def _read_text(self, seeker: Seeker, text: str) -> frozenset[Hashable]:
        if not seeker.is_token:
            return frozenset([normal(text)])
        schemas = (replace(self._question.document.schema, locale=locale) for locale in _LOCALES)
        readings = (read_column(seeker.field, schema, [text]).readings[0] for schema in schemas)
        return frozenset(normal(reading.value) for reading in readings if reading)

    def _typed_in(self, seeker: Seeker, text: str) -> set[Hashable]:
        return {value for span in seeker.tag(text[:400]) for value in self._read(seeker, text[span.start : span.end])}

    def _matching(self, texts: tuple[str, ...]) -> dict[int, float]:
        """For each gold record, how much of it these texts hold."""
        whole, found = str(normal(" ".join(texts))), Counter[int]()
        stem = _CUT_STEM if any(text.endswith(("...", "…")) for text in texts) else _STEM
        for at, (seeker, holders) in enumerate(zip(self._seekers, self._holders, strict=True)):
            if seeker.is_token:
                values = {v for text in (*texts, " ".join(texts)) for v in self._typed(seeker, text) if v in holders}
            else:
                values = {
                    v
                    for v in holders
                    if all(str(item)[:stem] in whole for item in (v if isinstance(v, tuple) else [v]))
                }
            for number in {number for value in values for number in holders[value]}:
                found[number] += self._weights[number][at]
        return {number: weight / sum(self._weights[number]) for number, weight in found.items()}

    def _texts(self, entry: Entry) -> tuple[str, ...]:
        return tuple(stretch.text for cell in entry.cells[:100] for stretch in cell.stretches)

    def align(self, group: Group) -> tuple[list[int], list[float]]:
        """Each entry's gold record, or NO_RECORD or EITHER, and how much of that record it holds."""
        matches = [self._matches(self._texts(entry)) for entry in group.entries]
        pairs = [
            (-round(share, 2), -(len(each) ** -1), entry, number)
            for entry, each in enumerate(matches)
            for number, share in each.items()
            if share >= _LEAST_MATCH
        ]
        records, shares, taken = [NO_RECORD] * len(matches), [0.0] * len(matches), set()
        for share, _, entry, number in sorted(pairs, key=lambda pair: (pair[0], pair[3] >= self.count, *pair[2:])):
            if records[entry] == NO_RECORD and number not in taken:
                records[entry], shares[entry] = (number, -share) if number < self.count else (EITHER, 0)
                shares[entry] *= 1 if self._has_links(group.entries[entry], number) else _WITHOUT_LINK
                taken.update([number] * (number < self.count))
        return records, shares

    def _has_links(self, entry: Entry, number: int) -> bool:
        """Those of a gold record."""
        links = {run.link for stretch in entry.stretches() for run in stretch.block.runs}
        return number >= self.count or self._links[number] <= links

    def rights(self, offer: Offer, records: Sequence[int]) -> Iterator[tuple[Floats, Floats]]:
        """For each field: whether each option is right, and for each entry whether null is (NaN if unlabelled)."""
        for at, (seeker, options) in enumerate(zip(self._seekers, offer.options, strict=True)):
            accepted = [self.gold[number][at] if number >= 0 else None for number in records]
            is_right = [
                bool(wanted := accepted[options.entry[option]])
                and not wanted.isdisjoint(self._values(seeker, offer, options, option))
                for option in range(len(options.entry))
            ]
            nulls = [np.nan if each is None else None in each for each in accepted]
            yield np.array(is_right, np.float32), np.array(nulls, np.float32)

    def _values(self, seeker: Seeker, offer: Offer, options: Options, option: int) -> Iterator[Hashable]:
        spot, reading = options.sources[option]
        passage = offer.passages[spot.entry]
        text = spot.stated or passage.text[reading.low : reading.high]
        if seeker.is_token and (seeker.field.many or seeker.field.type == "date"):
            values = values_of(seeker, options, option, passage, self._question.structure.tree)
            read = [min(self._read(seeker, value.text), key=str, default=None) for value in values]
            yield tuple(read) if seeker.field.many else read[0]
        elif seeker.field.many:
            items = [passage.text[item.start : item.end] for item in reading.items] or [text]
            yield tuple(min(self._read(seeker, item), key=str, default=None) for item in items)
        yield from self._read(seeker, text)
        if text.endswith(("..", "…")):
            yield normal(candidates_of(passage, spot, reading, self._question.structure.tree)[0].text)
