"""Objects within a record. The matcher knows only plain fields, so objects are flattened for it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pagesight.schema.model import Field


def lead(fields: Sequence[Field]) -> Field:
    """The field by which an object is found."""
    matched = [field for field in fields if field.of is None]
    return min(matched, key=lambda f: (not f.key, f.type in ("url", "image"), f.many, f.optional))


def leaves(field: Field) -> list[Field]:
    """The plain fields within a field, named by their paths, as in `authors.name`. The lead comes first."""
    if not field.fields:
        return [field]
    first = lead(field.fields)
    found = []
    for member in sorted(field.fields, key=lambda member: member is not first):
        for leaf in leaves(member):
            found.append(
                replace(
                    leaf,
                    name=f"{field.name}.{leaf.name}",
                    of=leaf.of and f"{field.name}.{leaf.of}",
                    labels=(*leaf.labels, leaf.name.replace("_", " ")),
                    many=leaf.many or member.many,
                    optional=leaf.optional or member.optional,
                )
            )
    return found


def flatten(fields: Sequence[Field]) -> Iterator[Field]:
    """Of a list of objects only the lead is matched; the rest of each object is then sought beside it."""
    for field in fields:
        if not field.fields:
            yield field
            continue
        first, *others = leaves(field)
        yield replace(
            first,
            labels=(*field.labels, field.name.replace("_", " "), *lead(field.fields).labels),
            many=field.many or first.many,
            optional=field.optional or first.optional,
            shared=field.shared or first.shared,
            key=field.key,
            property=field.property or field.name,  # what metadata calls it
        )
        beside = {leaf.name for listed in object_lists([field]) for leaf in leaves(listed)[1:]}
        for leaf in others:
            if leaf.name not in beside:
                optional, shared = field.optional or leaf.optional, field.shared or leaf.shared
                yield replace(leaf, optional=optional, shared=shared, key=False, property=leaf.name)


def object_lists(fields: Sequence[Field], path: str = "") -> Iterator[Field]:
    """The outermost lists of objects, named by their paths."""
    for field in fields:
        if field.fields and field.many:
            yield replace(field, name=path + field.name)
        else:
            yield from object_lists(field.fields, f"{path}{field.name}.")
