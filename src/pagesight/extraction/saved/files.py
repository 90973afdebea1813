"""Pattern files: YAML that a person can read and edit, checked before any work is done."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import yaml

from pagesight.decoding import decode
from pagesight.errors import UsageError
from pagesight.extraction.saved.format import FORMAT, NEWER_KEYS, VERSION, PatternFile, SavedField, outline
from pagesight.schema import Schema
from pagesight.schema.nesting import leaves, object_lists
from pagesight.tagging.types import TYPES

_HEADER = "# Where a schema's fields stand on one site's pages. You may edit this; a key left out allows anything.\n"
_REMEDY = "mend it, or write a new one with --save-pattern"
_LARGEST = 1_000_000  # bytes


def pattern_text(saved: PatternFile) -> str:
    return _HEADER + yaml.dump(
        msgspec.to_builtins(saved), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=200
    )


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_look_or_mapping(self, data: dict[str, Any]) -> yaml.Node:
        return self.represent_mapping("tag:yaml.org,2002:map", data, flow_style=isinstance(data.get("style"), tuple))


_Dumper.add_representer(dict, _Dumper.represent_look_or_mapping)


def load_pattern(path: str | os.PathLike[str], schema: Schema) -> PatternFile:
    name = f"the pattern file '{os.fsdecode(path)}'"
    content = _parse(Path(path), name)
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise UsageError(f"{name} does not say `format: {FORMAT}`: give a file that --save-pattern wrote")
    version = content.get("version")
    if isinstance(version, int) and version > VERSION:
        raise UsageError(f"{name} has version {version}, and this Pagesight reads {VERSION}: upgrade Pagesight")
    try:
        saved = msgspec.convert(content, PatternFile)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise UsageError(f"{name} is damaged ({_one_line(error)}): {_REMEDY}") from None
    if difference := next(_differences(saved, schema), None):
        raise UsageError(f"{name} was made for another schema ({difference}): use that schema, or save a new pattern")
    if fault := next(_faults(saved, schema), None):
        raise UsageError(f"{name} is damaged ({fault}): {_REMEDY}")
    return saved


def _parse(path: Path, name: str) -> object:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
        return yaml.safe_load(decode(data)) if len(data) <= _LARGEST else None
    except OSError as error:
        raise UsageError(f"cannot read {name} ({error.strerror}): give a file that --save-pattern wrote") from None
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise UsageError(f"{name} is damaged ({line}{_one_line(error.problem)}): {_REMEDY}") from None
    except Exception:  # on a faulty date, number or tag, PyYAML passes on whatever its conversion raised
        raise UsageError(f"{name} is damaged (it is not YAML text): {_REMEDY}") from None


def _one_line(cause: object) -> str:
    return " ".join(str(cause).replace("`$.", "`").split())[:200]


def _differences(saved: PatternFile, schema: Schema) -> Iterator[str]:
    kinds = outline(schema)
    yield from (f"it has the field {name!r}" for name in saved.schema if name not in kinds)
    for name, kind in kinds.items():
        if name not in saved.schema:
            yield f"it has no field {name!r}"
        elif saved.schema[name] != kind:
            yield f"its {name} is {saved.schema[name]!r}, not {kind!r}"
    if saved.anchor != schema.anchor.name:
        yield f"its anchor is {saved.anchor!r}"
    if schema.records not in ("auto", saved.records):
        yield f"it has `records: {saved.records}`"


def _faults(saved: PatternFile, schema: Schema) -> Iterator[str]:
    if saved.version < 1:
        yield f"there is no version {saved.version}"
    if saved.records == "one" and len(saved.patterns) > 1:
        yield "`records: one` takes one pattern"
    fields = {f.name: f for f in schema.fields if f.of is None and TYPES[f.type].kind != "attachment"}
    # A list within a record is searched for on each page.
    leads = {leaves(each)[0].name for each in object_lists(schema.nested) if len(leaves(each)) > 1}
    searched = leads if saved.records == "one" else set()
    for number, pattern in enumerate(saved.patterns, 1):
        anchor = pattern.anchor or saved.anchor
        if anchor not in fields or (pattern.anchor and saved.records == "one"):
            yield f"pattern {number} cannot have the anchor {anchor!r}"
        for name, field in fields.items():
            if name not in pattern.fields and name not in searched and (not field.optional or name == anchor):
                yield f"pattern {number} lacks the required field {name}"
        for name, described in pattern.fields.items():
            if name not in fields:
                yield f"pattern {number} describes {name!r}, which is no text field of the schema"
            else:
                unusable = _unusable_keys(saved, name == anchor, described)
                yield from (f"`{key}` means nothing for {name}" for key in unusable)


def _unusable_keys(saved: PatternFile, is_anchor: bool, described: SavedField) -> list[str]:
    """A key that would be ignored is refused, so that an edit never seems to work when it does not."""
    if saved.records == "one":
        keys = ["heads", *NEWER_KEYS, *["side", "line"] * is_anchor, *["cut"] * (described.cut == "element")]
    elif is_anchor:
        keys = ["heads", "side", "line", "fills"]
    elif described.heads in ("row", "column"):
        keys = ["side", "line", "count", "cut", "cut_after", "cut_before", "joins", "fills", "attribute"]
    else:
        keys = ["side", "line"] if described.heads else []
    return [key for key in keys if getattr(described, key) is not None]
