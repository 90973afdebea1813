"""The fields that a user asks of a list, and the right answer."""

import re
from dataclasses import dataclass
from typing import Any

from .chance import Chance
from .domains import Attribute
from .listing import Listing
from .values import type_of

# Names that only a field's type, its place and elimination explain.
ODD_NAMES = {
    "key": ("entry", "thing", "what", "listing", "moniker", "col_a", "label", "offering"),
    "money": ("outlay", "damage", "how_much", "figure", "tag_value"),
    "date": ("stamp", "dt", "as_of", "calendar_slot"),
    "time": ("clock", "slot", "hhmm"),
    "phone": ("ring", "landline", "dial"),
    "email": ("inbox", "write_to"),
}
BUILTIN_FIELDS = {
    "products": {"product": "name", "price": "price"},
    "events": {"event": "name", "date": "date", "starts": "time", "venue": "location"},
    "jobs": {"job": "title", "company": "company", "city": "location", "posted": "posted", "salary": "salary"},
    "contacts": {"person": "name", "email": "email", "phone": "phone", "role": "role"},
}
# What a kind of value may hold within it, and so is never plainly absent.
HELD = {"product": "brand", "street": "city", "branch": "city"}
ABSENT_SHARE = 0.47


@dataclass(frozen=True)
class Field:
    name: str
    attribute: Attribute
    optional: bool

    def __str__(self) -> str:
        return f"{self.name}:{type_of(self.attribute)}{'?' * self.optional}"


def ask(listing: Listing) -> list[Field]:
    chance = listing.voice.chance
    asked = _chosen(listing) + _absent(listing)
    if chance.odds(0.7):
        order = [each.concept for each in listing.domain.attributes]
        key_first = chance.odds(0.6)
        asked.sort(key=lambda each: (not (key_first and each.key), order.index(each.concept)))
    elif chance.odds(0.5):
        chance.shuffle(asked)
    fields: list[Field] = []
    for attribute in asked:
        name = _name(attribute, listing)
        if any(name == field.name for field in fields):
            name = f"{attribute.concept}_{type_of(attribute).rstrip('[]')}"
        gaps = attribute not in listing.attributes or not all(record[attribute.id] for record in listing.records)
        fields.append(Field(name, attribute, gaps or (not attribute.always and chance.odds(0.35))))
    return fields


def builtin_fields(listing: Listing) -> list[Field]:
    attributes = {each.concept: each for each in listing.domain.attributes}
    names = BUILTIN_FIELDS[listing.domain.builtin or ""]
    return [Field(name, attributes[concept], not attributes[concept].always) for concept, name in names.items()]


def answer(listing: Listing, fields: list[Field]) -> list[dict[str, Any]]:
    printed = {each.id for each in listing.attributes}
    return [
        {
            field.name: value.gold if field.attribute.id in printed and (value := record[field.attribute.id]) else None
            for field in fields
        }
        for record in listing.records
    ]


def _chosen(listing: Listing) -> list[Attribute]:
    chance = listing.voice.chance
    others = [each for each in listing.attributes if each.askable and not each.key]
    others.sort(key=lambda each: chance.random() - 0.8 * each.always - 0.25 * each.plain)
    count = chance.one(1, 1, 1, 2, 3, 4) if listing.domain.name == "shop" else chance.one(1, 2, 2, 2, 3, 3, 3, 4, 5, 9)
    return [listing.key, *(each for each in listing.attributes if each in others[:count])]


def _absent(listing: Listing) -> list[Attribute]:
    """At most one attribute that the page lacks, for choice one whose type it does print."""
    chance = listing.voice.chance
    types = {type_of(each) for each in listing.attributes}
    concepts = {each.concept for each in listing.attributes}
    concepts.update(HELD[each.kind] for each in listing.attributes if each.kind in HELD)
    lacking = [each for each in listing.domain.attributes if each.askable and each.concept not in concepts]
    if not lacking or not chance.odds(ABSENT_SHARE):
        return []
    return [max(lacking, key=lambda each: chance.random() + 0.5 * (type_of(each) in types))]


def _name(attribute: Attribute, listing: Listing) -> str:
    chance = listing.voice.chance
    rivals = [each for each in listing.attributes if each.concept != attribute.concept]
    alone = not any(type_of(each) == type_of(attribute) for each in rivals)
    odd = ODD_NAMES.get("key" if attribute.key and type_of(attribute) == "title" else type_of(attribute))
    if odd and alone and attribute in listing.attributes and not attribute.period and chance.odds(0.1):
        return chance.choice(odd)
    # A word that also names or heads another column would leave the field undecidable.
    taken = {name for each in rivals for name in (each.concept, _slug(listing.heads[each.concept]))}
    names = [name for name in attribute.field_names if name not in taken] or attribute.field_names
    if attribute not in listing.attributes:
        return names[0]
    habit = Chance(listing.heads[attribute.concept] + str(listing.voice.today))  # the same for each period
    name = habit.one(names[0], habit.choice(names), habit.choice(names))
    head = _slug(listing.heads[attribute.concept])
    if listing.voice.language == "en" and len(head) > 3 and head not in taken and alone and chance.odds(0.2):
        name = head
    return f"{name}_{_slug(attribute.period).replace('_', '')}" if attribute.period else name


def _slug(text: str) -> str:
    return "_".join(re.findall(r"[a-z0-9]+", text.lower()))
