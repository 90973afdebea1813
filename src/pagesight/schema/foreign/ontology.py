"""An OWL or RDFS ontology, or SHACL shapes → a schema's nodes.

A class is the record, its data properties are fields, and its object properties are nested objects (Burget, figure 1).
"""

import math

from pyoxigraph import NamedNode

from pagesight.schema.foreign.classes import Property, class_of, described_classes, lineage, properties, unsupported
from pagesight.schema.foreign.graph import Graph, Term, local_name, text_of
from pagesight.schema.foreign.inference import Settings, inferred, keyed, linked, overridden, type_named, words_of
from pagesight.schema.nodes import Node, printable, shown, suggestion
from pagesight.schema.vocabularies import PREFIXES

_INTEGERS = "integer int long short byte nonNegativeInteger positiveInteger nonPositiveInteger negativeInteger "
_DATATYPES = {
    **dict.fromkeys(f"{_INTEGERS} unsignedInt unsignedLong unsignedShort unsignedByte Integer".split(), "integer"),
    **dict.fromkeys(("decimal", "float", "double", "real", "Number", "Float"), "number"),
    **dict.fromkeys(("string", "normalizedString", "token", "langString", "PlainLiteral", "Text"), "text"),
    **dict.fromkeys(("date", "gYear", "gYearMonth", "gMonthDay", "Date"), "date"),
    **dict.fromkeys(("dateTime", "dateTimeStamp", "DateTime"), "datetime"),
    **dict.fromkeys(("time", "Time"), "time"),
    **dict.fromkeys(("boolean", "Boolean"), "boolean"),
    **dict.fromkeys(("anyURI", "URL"), "url"),
    "Literal": None,
}
_DATATYPE_HOMES = (*(PREFIXES[prefix] for prefix in ("xsd", "rdf", "rdfs", "owl", "schema")), "https://schema.org/")
_DEEPEST, _MOST_NAMED = 3, 8
_LEAVE_OUT = "change it, or leave it out with `<urn:pagesight:skip> true`"


def from_ontology(text: str, origin: str, wanted: str | None) -> Node:
    """`wanted` names the class or shape of the records, where the file has several."""
    graph = Graph(text, origin)
    thing = _chosen(graph, wanted)
    fields = keyed(_fields(graph, thing, (thing,), ()), may_require=True)
    settings = {"name": _name(graph, thing), "class": _class_iri(graph, thing), "fields": fields}
    description = next(iter(graph.texts(thing, "rdfs:comment", "sh:description")), None)
    return graph.root.child(settings | {"description": description} | graph.annotations(thing))


def _name(graph: Graph, thing: Term) -> str:
    return local_name(class_of(graph, thing) or thing)


def _class_iri(graph: Graph, thing: Term) -> str | None:
    found = class_of(graph, thing)
    return f"<{found.value}>" if isinstance(found, NamedNode) else None


def _chosen(graph: Graph, wanted: str | None) -> Term:
    """By default, the one class that no other holds or derives from."""
    classes = described_classes(graph)
    if not classes:
        raise graph.root.fault(
            "no class here has properties, and imports are not fetched; give them an rdfs:domain, or write a shape"
        )
    names = list(dict.fromkeys(_name(graph, thing) for thing in classes))
    if wanted is not None:
        for thing in classes:
            if wanted.lower() in (_name(graph, thing).lower(), local_name(thing).lower()):
                return thing
        remedy = suggestion(wanted, names, f"name one of {_listed(names)}")
        raise graph.root.fault(f"there is no class {shown(wanted)} with properties; {remedy}")
    used: set[Term] = set()
    for thing in classes:
        held = (held for prop in properties(graph, thing) for held in prop.ranges)
        used |= {other for each in (thing, *held) for other in lineage(graph, each)} - {thing}
    tops = [thing for thing in classes if thing not in used] or classes
    if len(tops) > 1:
        names = [_name(graph, thing) for thing in tops]
        example = printable(f"{graph.root.origin}#{names[0]}")
        raise graph.root.fault(f"several classes could be the record ({_listed(names)}); name one, as in {example}")
    return tops[0]


def _listed(names: list[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + ", …" * (len(names) > _MOST_NAMED)


def _fields(graph: Graph, thing: Term, path: tuple[Term, ...], owners: tuple[str, ...]) -> dict[str, Settings]:
    owners = (*(_name(graph, member) for member in lineage(graph, thing) if isinstance(member, NamedNode)), *owners)
    enclosing = {member for outer in path[:-1] for member in (outer, class_of(graph, outer))}
    fields: dict[str, Settings] = {}
    for prop in properties(graph, thing):
        skip = prop.overrides.pop("skip", None)
        # An inverse property leads back to the record, and adds nothing to it.
        if (skip and skip.flag("`skip`")) or prop.most == 0 or enclosing.intersection(prop.ranges):
            continue
        what = f"the property {shown(prop.name)} of {_name(graph, thing)}"
        if cause := unsupported(graph, thing, prop):
            what = what if isinstance(prop.iri, NamedNode) else f"a property of {_name(graph, thing)}"
            raise graph.root.fault(f"{what} {cause}; {_LEAVE_OUT}")
        if prop.name in fields:
            raise graph.root.fault(f"{what} has the name of another; {_LEAVE_OUT}")
        fields[prop.name] = _field(graph, prop, what, path, owners)
    return linked(fields)


def _field(graph: Graph, prop: Property, what: str, path: tuple[Term, ...], owners: tuple[str, ...]) -> Settings:
    settings: Settings = {"optional": prop.least < 1, "property": f"<{text_of(prop.iri)}>"}
    target = next(iter(prop.ranges), None)
    nested = target is not None and not _is_datatype(target) and "values" not in prop.settings
    if nested and target is not None and properties(graph, target):
        if {target, class_of(graph, target)} & {path[-1], class_of(graph, path[-1])} - {None}:
            raise graph.root.fault(f"{what} holds its own class, and a record cannot hold itself; {_LEAVE_OUT}")
        if len(path) > _DEEPEST:
            raise graph.root.fault(f"{what} lies over {_DEEPEST} objects deep; {_LEAVE_OUT}")
        if members := _fields(graph, target, (*path, target), (prop.name,)):
            first = next(iter(members.values()))
            if all(member.get("optional") for member in members.values()):
                first["optional"] = False
            settings |= {"fields": members, "class": _class_iri(graph, target), "labels": prop.settings["labels"]}
            return settings | {"many": _is_many(prop, first, is_object=True)} | prop.overrides
    plain = _thing(prop, target) if nested else _value(graph, prop, target, what, owners)
    many = _is_many(prop, plain, is_object=nested)
    if many:
        plain.pop("shared", None)
    if nested:
        label = "foaf:name" if target is not None and text_of(target).startswith(PREFIXES["foaf"]) else "rdfs:label"
        if plain["type"] not in ("url", "image") and target is not None:
            settings |= {"property": [settings["property"], label], "class": _class_iri(graph, target)}
    return overridden(settings | plain | {"many": many}, prop.overrides)


def _is_datatype(thing: Term) -> bool:
    iri = text_of(thing)
    return iri.startswith(PREFIXES["xsd"]) or (iri.startswith(_DATATYPE_HOMES) and local_name(thing) in _DATATYPES)


def _thing(prop: Property, target: Term | None) -> Settings:
    """An object of a class that has no properties here is known by its printed name."""
    name = local_name(target) if target is not None and type_named(local_name(target)) else prop.name
    return inferred(name, None, ()) | {"labels": prop.settings["labels"]}


def _value(graph: Graph, prop: Property, target: Term | None, what: str, owners: tuple[str, ...]) -> Settings:
    given = prop.settings
    datatype = local_name(target) if target is not None and _is_datatype(target) else "Literal"
    if datatype not in _DATATYPES and "type" not in prop.overrides:
        raise graph.root.fault(f"{what} is an xsd:{datatype}, which no field type reads; {_LEAVE_OUT}")
    declared = _DATATYPES.get(datatype)
    if declared in ("integer", "number"):
        return inferred(prop.name, declared, owners) | {key: given.get(key) for key in ("min", "max", "labels")}
    if declared in ("text", None) and ("values" in given or "pattern" in given):
        return {"type": "text"} | {key: given.get(key) for key in ("values", "pattern", "labels")}
    found = inferred(prop.name, declared, owners)
    if prop.is_object and found["type"] == "text":
        found = {"type": "url"}
    return found | {"labels": given["labels"]}


def _is_many(prop: Property, settings: Settings, *, is_object: bool) -> bool:
    """RDF allows many values wherever it sets no limit, but few ontologies trouble to set one on a title."""
    if prop.least > 1 or (prop.most is not None and prop.most < math.inf):
        return max(prop.least, prop.most or 0) > 1
    last, field_type = "".join(words_of(prop.name)[-1:]), settings.get("type")
    if last in ("name", "label", "title") or field_type in ("heading", "range"):
        return False
    is_counted = field_type in ("integer", "number", "money") and not is_object
    is_plural = last.endswith("s") and not last.endswith(("ss", "us", "is")) and not is_counted
    return prop.most is not None or is_plural or field_type == "person"
