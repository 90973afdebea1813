"""Pydantic models → a schema's nodes, by way of their JSON Schema. Pydantic itself is never imported."""

from typing import Any

from pagesight.schema.foreign.json_schema import from_json_schema
from pagesight.schema.nodes import Node


def from_model(model: Any) -> Node:
    root = Node(None, f"model {model.__name__}")
    if not hasattr(model, "model_json_schema"):
        raise root.fault("this class is no Pydantic 2 model; derive it from pydantic.BaseModel, or give a mapping")
    try:
        described = model.model_json_schema()
    except Exception as error:  # Pydantic's own, or that of a custom type's hook
        cause = str(error).partition("\n")[0]
        raise root.fault(f"{cause}; give that field a plain type, or a default and SkipJsonSchema") from None
    return from_json_schema(root.child(described))
