"""What a schema says of a field."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

from pagesight.extraction.candidates.seeker import Seeker
from pagesight.extraction.matching.features.labels import Name
from pagesight.extraction.matching.meaning.glossary import broader

_GREATER = frozenset({"former_price", "capacity", "maximum", "gross", "total", "views", "end"})
_LESSER = frozenset({"price", "current_price", "vacancies", "occupied", "minimum", "net", "replies", "start"})


class Role(NamedTuple):
    is_text: float
    is_title: float
    is_heading: float
    is_paragraph: float
    is_person: float
    is_organization: float
    is_place: float
    is_count: float
    is_number: float
    is_money: float
    is_date: float
    is_time: float
    is_range: float
    is_constrained: float
    is_key: float
    is_optional: float
    is_list: float
    is_shared: float
    ascends: float
    descends: float
    is_ordered: float
    position: float
    leads_its_family: float
    ends_its_family: float
    family: float
    name_is_known: float
    shape_is_known: float
    means_name: float
    means_code: float
    means_description: float
    means_category: float
    means_price: float
    means_former_price: float
    means_total: float
    means_more: float  # -1 for what is the lesser of a usual pair


def family_of(seeker: Seeker, seekers: Sequence[Seeker]) -> list[Seeker]:
    """The fields whose values may be taken for each other's."""
    return [other for other in seekers if other.family == seeker.family or not (other.is_token or seeker.is_token)]


def role_of(seeker: Seeker, name: Name, seekers: Sequence[Seeker], key: Seeker) -> Role:
    field, concepts, family = seeker.field, name.meaning.concepts, family_of(seeker, seekers)
    return Role(
        is_text=field.type == "text",
        is_title=field.type == "title",
        is_heading=field.type == "heading",
        is_paragraph=field.type == "paragraph",
        is_person=field.type == "person",
        is_organization=field.type == "organization",
        is_place=field.type == "place",
        is_count=field.type == "integer",
        is_number=field.type == "number",
        is_money=field.type == "money",
        is_date=field.type in ("date", "datetime"),
        is_time=field.type == "time",
        is_range=field.type == "range",
        is_constrained=seeker.constrained or field.type in ("country", "email", "phone", "boolean"),
        is_key=seeker is key,
        is_optional=field.optional,
        is_list=field.many,
        is_shared=field.shared,
        ascends=field.ordered in (True, "ascending"),
        descends=field.ordered in (True, "descending"),
        is_ordered=bool(field.ordered),
        position=seekers.index(seeker) / max(len(seekers) - 1, 1),
        leads_its_family=seeker is family[0],
        ends_its_family=seeker is family[-1],
        family=min(log(len(family)), 2),
        name_is_known=bool(concepts),
        shape_is_known=name.meaning.has_shape,
        means_name=bool({"name", "title", "product"} & concepts),
        means_code=any("identifier" in (concept, *broader(concept)) for concept in concepts),
        means_description="description" in concepts,
        means_category="category" in concepts,
        means_price=bool({"price", "current_price"} & concepts),
        means_former_price="former_price" in concepts,
        means_total="total" in concepts,
        means_more=bool(_GREATER & concepts) - bool(_LESSER & concepts),
    )
