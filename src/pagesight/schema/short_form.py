"""The one-line form of a schema: `title:title, authors:person[], price:money?`."""

import re

from pagesight.schema.building import build_schema
from pagesight.schema.model import Schema
from pagesight.schema.nodes import Node, Pairs, shown
from pagesight.tagging.types import TYPES

_EXAMPLE = "title:title, authors:person[], price:money?"
_FIELD = re.compile(r"(?P<name>[^:=\[\]?]+)(?P<early>[\[\]? ]*)(?::(?P<type>[^:]*))?")


def parse_fields(spec: str) -> Schema:
    """A name without a type has the type of that name if there is one, and is text otherwise."""
    root = Node(spec, "--fields")
    pairs = []
    for item in filter(None, map(str.strip, re.split(r"[,;\n]", root.text("the list of fields")))):
        match = _FIELD.fullmatch(item)
        if not match:
            raise root.fault(f"{shown(item)} is not name:type; part the fields with commas, like {_EXAMPLE!r}")
        name = match["name"].strip()
        field_type = match["type"] if match["type"] is not None else name if name.lower() in TYPES else "text"
        if not field_type.strip():
            raise root.fault(f"{shown(item)} lacks its type; write it like {shown(name + ':text')}")
        pairs.append((root.child(name), root.child(field_type + match["early"].strip())))
    if not pairs:
        raise root.fault(f"no fields are given; list them like {_EXAMPLE!r}")
    return build_schema(root.child({"fields": Pairs(tuple(pairs))}), "record")
