"""A schema from whatever stands for one: a built-in's name, a file, a mapping or a `Schema`."""

import dataclasses
import os
from collections.abc import Mapping
from pathlib import Path

from pagesight.errors import SchemaError
from pagesight.schema.building import build_schema
from pagesight.schema.files import decode, parse
from pagesight.schema.model import Field, Schema
from pagesight.schema.nodes import Node, Pairs, printable, shown, suggestion

_BUILTIN = Path(__file__).parent / "builtin"
_SUFFIXES = (".yaml", ".yml", ".json")
_MAX_BYTES = 4_000_000


def load_schema(source: object) -> Schema:
    """Load and check a schema. A built-in's name wins over a file of that name, which `./name` reaches."""
    if isinstance(source, Schema):
        return build_schema(_node_of(source), source.name)
    if isinstance(source, Mapping):
        return build_schema(Node(source, "schema"), "record")
    if isinstance(source, str) and source.strip().lower() in _builtin_names():
        name = source.strip().lower()
        return build_schema(parse(builtin_text(name), f"{name}.yaml"), name)
    if isinstance(source, str | os.PathLike):
        return _load_file(os.fsdecode(source))
    raise SchemaError(f"{shown(source)} is no schema; give a built-in's name, a file's path, a mapping or a Schema")


def builtin_schemas() -> dict[str, Schema]:
    return {name: load_schema(name) for name in _builtin_names()}


def builtin_text(name: str) -> str:
    """The file of a built-in schema, comments included."""
    names = _builtin_names()
    if name.lower() not in names:
        raise SchemaError(f"there is no built-in schema {shown(name)}; {suggestion(name, names)}")
    return (_BUILTIN / f"{name.lower()}.yaml").read_text(encoding="utf-8")


def _builtin_names() -> list[str]:
    return sorted(path.stem for path in _BUILTIN.glob("*.yaml"))


def _load_file(name: str) -> Schema:
    if not name.strip():
        raise _not_found(name)
    path = Path(os.path.expanduser(name))
    if os.path.isdir(path):
        raise SchemaError(f"{printable(name)} is a folder; name a schema file in YAML or JSON")
    try:
        with path.open("rb") as file:
            content = file.read(_MAX_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise _not_found(name) from None
    except OSError as error:
        raise SchemaError(
            f"the schema {shown(name)} cannot be read ({error.strerror}); check its path and rights"
        ) from None
    if len(content) > _MAX_BYTES:
        raise SchemaError(f"{printable(name)} is too large to be a schema; name a schema file in YAML or JSON")
    return build_schema(parse(decode(content, name), name), path.stem)


def _not_found(name: str) -> SchemaError:
    builtins = _builtin_names()
    if ":" in name[2:] and not name.lower().endswith(_SUFFIXES):
        return SchemaError(f"there is no schema {shown(name)}; give a list of fields with --fields, or name a file")
    try:
        files = [str(path) for path in Path(name).parent.iterdir() if path.suffix.lower() in _SUFFIXES]
    except (OSError, ValueError):
        files = []
    stem = Path(name).name
    remedy = suggestion(
        stem, [*builtins, *(Path(file).name for file in files)], f"name a file, or one of {', '.join(builtins)}"
    )
    return SchemaError(f"{name!r} is neither a built-in schema nor a file; {remedy}")


def _node_of(schema: Schema) -> Node:
    """A `Schema` as the mapping that would give it."""
    root = Node(None, f"schema {shown(schema.name)}")
    if not isinstance(schema.fields, tuple | list) or not all(isinstance(field, Field) for field in schema.fields):
        raise root.fault("`fields` must be a sequence of Field objects; or give the whole schema as a mapping")
    fields = Pairs(tuple((root.child(field.name), root.child(_settings(field, "name"))) for field in schema.fields))
    settings = _settings(schema, "rdf_class")
    return root.child(settings | {"class": schema.rdf_class, "fields": fields})


def _settings(model: Field | Schema, skipped: str) -> dict[str, object]:
    return {key.name: getattr(model, key.name) for key in dataclasses.fields(model) if key.name != skipped}
