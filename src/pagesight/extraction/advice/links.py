"""Values → the resources that they name, of the class that their field asks for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pagesight.extraction.records.paths import value_at
from pagesight.model import Notice, Record
from pagesight.schema import Field, Schema
from pagesight.tagging.linking.resources import (
    ANY_CLASS,
    Knowledge,
    OutageError,
    Resource,
    class_name,
    given_name_first,
)

_CLASS_OF_TYPE = {
    "person": "dbo:Person",
    "organization": "dbo:Organisation",
    "place": "dbo:Place",
    "country": "dbo:Country",
}
_OTHER_CLASS = -0.5  # it may be a namesake


def linked_fields(schema: Schema) -> list[Field]:
    named = (field for field in schema.fields if field.entity or field.type in _CLASS_OF_TYPE)
    return [field for field in named if field.output and field.join is None]


class Linker:
    """Serves one page, and gathers the `notices` about it."""

    def __init__(self, knowledge: Sequence[Knowledge], *, wanted: bool) -> None:
        self._knowledge, self._wanted = knowledge, wanted
        self.notices: list[Notice] = []

    def votes(self, field: Field, values: Iterable[str]) -> dict[str, float]:
        """For the values that are known, whether they are of the field's class."""
        fitting, others = self._resolve(field, values)
        return dict.fromkeys(others, _OTHER_CLASS) | dict.fromkeys(fitting, 1.0)

    def linked(self, records: list[Record], schema: Schema) -> list[Record]:
        if not self._wanted:
            return records
        iris = {field.name: self._iris(field, records) for field in linked_fields(schema)}
        return [
            replace(each, links={name: _link(value_at(each, name), iris[name]) for name in iris}) for each in records
        ]

    def _iris(self, field: Field, records: list[Record]) -> dict[str, str]:
        fitting, _ = self._resolve(
            field, (value for record in records for value in _texts(value_at(record, field.name)))
        )
        for value, iris in fitting.items():
            if len(iris) > 1:
                message = f"{value!r} is the label of {len(iris)} resources, so it is not linked. Narrow `entity`."
                self.notices.append(Notice("ambiguous-link", message, field=field.name))
        return {value: iris[0] for value, iris in fitting.items() if len(iris) == 1}

    def _resolve(self, field: Field, values: Iterable[str]) -> tuple[dict[str, list[str]], set[str]]:
        """The IRIs of the right class by value, and the values that are known as something else."""
        spellings = {value: _spellings(field, value) for value in values}
        fitting: dict[str, list[str]] = {}
        others = set()
        for source in self._knowledge:
            # A file may well hold names as they are printed, whereas a service is asked once, in its own order.
            first = -1 if source.guesses else 0
            asked = {value: each[first:] for value, each in spellings.items() if value not in fitting}
            try:
                answers = source.look_up([name for names in asked.values() for name in names])
            except OutageError as outage:
                self._report(outage)
                continue
            for value, names in asked.items():
                resources = next((found for name in names if (found := answers.get(name))), ())
                if iris := _of_class(field, resources, source):
                    fitting[value] = iris
                elif any(resource.classes for resource in resources):
                    others.add(value)
        return fitting, others

    def _report(self, outage: OutageError) -> None:
        notice = Notice("linking-failed", f"{outage}, so names were not looked up there. Check it, or try later.")
        if notice not in self.notices:
            self.notices.append(notice)


def _spellings(field: Field, value: str) -> list[str]:
    return [value, given_name_first(value)] if field.type == "person" else [value]


def _of_class(field: Field, resources: Sequence[Resource], source: Knowledge) -> list[str]:
    wanted = class_name(field.entity or _CLASS_OF_TYPE[field.type])
    certain = [resource.iri for resource in resources if wanted in (ANY_CLASS, *resource.classes)]
    if certain or source.guesses:
        return certain
    # A file need not state classes, nor that its athletes are people.
    return [resource.iri for resource in resources if not (field.entity and resource.classes)]


def _texts(value: object) -> Iterator[str]:
    return (item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str))


def _link(value: object, iris: dict[str, str]) -> str | list[str | None] | None:
    if isinstance(value, list):
        return [iris.get(item) if isinstance(item, str) else None for item in value]
    return iris.get(value) if isinstance(value, str) else None
