"""Resources as Turtle and as JSON-LD, written as each source finishes and nested as people would write them."""

from collections.abc import Sequence
from typing import TextIO

from pagesight.export.json import to_json
from pagesight.export.linked.resources import Describer, Literal, Reference, Resource, Value
from pagesight.export.linked.terms import Terms
from pagesight.export.rows import Row
from pagesight.export.writers import RowWriter

_INDENT = "    "


class _LinkedWriter(RowWriter):
    def __init__(self, stream: TextIO, columns: Sequence[str], terms: Terms) -> None:
        super().__init__(stream, columns)
        self._prefixes, self._describer = terms.prefixes, Describer(terms)


class TurtleWriter(_LinkedWriter):
    def start(self) -> None:
        self.stream.writelines(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in self._prefixes.items())

    def write(self, rows: Sequence[Row]) -> None:
        for record in self._describer.resources(rows):
            labelled = [record]  # grows, as a node with a label cannot be written inside another
            for resource in labelled:
                statements = f" ;\n{_INDENT}".join(_statements(resource, labelled))
                self.stream.write(f"\n{resource.label or '[]'} {statements} .\n")


def _statements(resource: Resource, labelled: list[Resource]) -> list[str]:
    statements = [f"a {', '.join(resource.classes)}"] if resource.classes else []
    for name, values in resource.properties.items():
        comma = f",\n{_INDENT * 2}" if isinstance(values[0], Resource) else ", "
        statements.append(f"{name} {comma.join(_turtle(value, labelled) for value in values)}")
    return statements


def _turtle(value: Value, labelled: list[Resource]) -> str:
    if isinstance(value, Reference):
        return value.target if value.target.startswith("_:") else f"<{value.target}>"
    if isinstance(value, Literal):
        if value.datatype in ("xsd:integer", "xsd:boolean") or (value.datatype == "xsd:decimal" and "." in value.text):
            return value.text
        # A JSON string is a Turtle string too.
        return to_json(value.text) + (f"^^{value.datatype}" if value.datatype else "")
    if value.label:
        labelled.append(value)
        return value.label
    return f"[ {' ; '.join(_statements(value, labelled))} ]"


class JsonLdWriter(_LinkedWriter):
    _separator = ""

    def start(self) -> None:
        self.stream.write(f'{{"@context": {to_json(self._prefixes)},\n "@graph": [')

    def write(self, rows: Sequence[Row]) -> None:
        for record in self._describer.resources(rows):
            self.stream.write(f"{self._separator}\n  {to_json(_json_ld(record))}")
            self._separator = ","

    def finish(self) -> None:
        self.stream.write("\n]}\n")


def _json_ld(value: Value) -> object:
    if isinstance(value, Reference):
        return {"@id": value.target}
    if isinstance(value, Literal):
        return {"@value": value.text, "@type": value.datatype} if value.datatype else value.text
    described: dict[str, list[object]] = {"@id": [value.label] if value.label else []}
    described["@type"] = [name.strip("<>") for name in value.classes]
    described |= {name.strip("<>"): list(map(_json_ld, values)) for name, values in value.properties.items()}
    return {name: values[0] if len(values) == 1 else values for name, values in described.items() if values}
