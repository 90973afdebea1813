"""A list before it is laid out: what is printed about each record, and under which labels."""

from dataclasses import dataclass, replace
from itertools import groupby

from .domains import Attribute, Domain
from .values import DEPENDENT_DATES, KINDS, Draw, Record
from .voice import Voice

SIZES = (2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 8, 8, 8, 9, 10, 10, 12, 14)
MOST_COLUMNS = 11
CLIPPED = ("product", "headline", "teaser")
CLIP_AT = 34


@dataclass(frozen=True)
class Listing:
    domain: Domain
    voice: Voice
    attributes: list[Attribute]
    records: list[Record]
    heads: dict[str, str]
    group: Attribute | None  # has one value for each run of records

    @property
    def key(self) -> Attribute:
        return next(each for each in self.attributes if each.key)

    @property
    def ungrouped(self) -> list[Attribute]:
        return [each for each in self.attributes if each != self.group]

    def runs(self) -> list[tuple[str, list[Record]]]:
        """The records under each of the group's values; with no group, one run that has no heading."""
        return [(heading, list(run)) for heading, run in groupby(self.records, self._heading)]

    def _heading(self, record: Record) -> str:
        value = record[self.group.id] if self.group else None
        return value.text if value else ""


def make_listing(
    domain: Domain, voice: Voice, *, size: int | None = None, grouped: bool = False, symbols: bool = True
) -> Listing:
    chance = voice.chance
    attributes = _with_periods(domain, voice)
    printed = _printed(attributes, voice)
    size = size or chance.choice(SIZES)
    groups = [each for each in printed if each.groups]
    group = chance.choice(groups) if grouped and groups and size > 3 else None
    records = _records(attributes, voice, size, group, symbols)
    _leave_gaps(records, [each for each in printed if each.sparse and each != group], voice)
    printed = [each for each in printed if any(record[each.id] for record in records)]
    return Listing(domain, voice, printed, records, _heads(domain, voice), group)


def _heads(domain: Domain, voice: Voice) -> dict[str, str]:
    """A word for each concept, no two alike."""
    heads: dict[str, str] = {}
    for attribute in domain.attributes:
        words = [word for word in voice.words(attribute.concept) if "{}" not in word]
        heads[attribute.concept] = voice.chance.choice([word for word in words if word not in heads.values()] or words)
    return heads


def _with_periods(domain: Domain, voice: Voice) -> list[Attribute]:
    years = [str(voice.today.year - back) for back in range(voice.chance.one(2, 2, 3))]
    periods = voice.chance.one([""], years, years[::-1], years[::-1], ["Q1", "Q2", "Q3"], [f"FY {y}" for y in years])
    return [
        replace(each, period=period) for each in domain.attributes for period in (periods if each.periodic else [""])
    ]


def _printed(attributes: list[Attribute], voice: Voice) -> list[Attribute]:
    share = voice.chance.one(0.45, 0.65, 0.85) * (0.7 if len(attributes) > MOST_COLUMNS else 1)
    while True:
        printed = [a for a in attributes if a.always or a.periodic or voice.chance.odds(share + 0.15 * a.plain)]
        if sum(each.askable for each in printed) > 1 and len(printed) <= MOST_COLUMNS:
            return printed


def _records(
    attributes: list[Attribute], voice: Voice, size: int, group: Attribute | None, symbols: bool
) -> list[Record]:
    seed = str(voice.chance.random())
    capitals, clipped = voice.chance.odds(0.08), voice.chance.odds(0.1)
    records: list[Record] = []
    for index in range(size):
        record: Record = {}
        for attribute in sorted(attributes, key=lambda each: each.kind in DEPENDENT_DATES):
            draw = Draw(voice, attribute, records, record, seed, symbols)
            value = KINDS[attribute.kind][1](draw, *attribute.arguments)
            if attribute == group and index and (index == 1 or voice.chance.odds(0.6)):
                value = draw.above()
            if capitals and attribute.key and value and isinstance(value.gold, str):
                value = draw.text(value.text.upper())
            if clipped and attribute.kind in CLIPPED and value and len(value.text) > CLIP_AT:
                value = draw.text(value.text[:CLIP_AT].rstrip() + "...")
            record[attribute.id] = value
        records.append(record)
    return records


def _leave_gaps(records: list[Record], sparse: list[Attribute], voice: Voice) -> None:
    for attribute in sparse:
        share = voice.chance.one(0, 0.15, 0.3, 0.6)
        for record in records:
            if voice.chance.odds(share):
                record[attribute.id] = None
    for record in records:
        if "saving" in record and not record["old_price"]:
            record["saving"] = None
