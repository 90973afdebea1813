"""Values of a written record by the matcher's names for them, such as `authors.name`."""

from collections.abc import Mapping


def value_at(value: object, path: str) -> object:
    """Through a list of objects, the list of their values."""
    if isinstance(value, list | tuple):
        found = [value_at(item, path) for item in value]
        return [item for each in found for item in (each if isinstance(each, list) else [each])]
    if not isinstance(value, Mapping):
        return None
    if path in value:
        return value[path]
    outer, _, inner = path.partition(".")
    return value_at(value.get(outer), inner) if inner else None
