"""A body that is JSON, or a form that may hold a file."""

import json
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from fastapi import Request
from pydantic import ValidationError
from starlette.datastructures import UploadFile

from pagesight.errors import UsageError
from pagesight.export.text import one_line
from pagesight.rendering import RenderKeywords
from pagesight.server.answers import JSON, body_type, validation_message
from pagesight.server.context import Context
from pagesight.server.refusals import MediaTypeError
from pagesight.server.shapes import Order, SourceOrder
from pagesight.server.work.documents import Address, Uploaded

T = TypeVar("T", bound=Order)
_MULTIPART, _FORM = "multipart/form-data", "application/x-www-form-urlencoded"


class File(NamedTuple):
    name: str
    data: bytes


async def read_order(request: Request, kind: type[T]) -> tuple[T, File | None]:
    try:
        if body_type(request) == JSON:
            return kind.model_validate_json(await request.body()), None
        if body_type(request) in (_MULTIPART, _FORM):
            values, file = await _read_form(request)
            return kind.model_validate_json(json.dumps(values), strict=False), file
    except ValidationError as error:
        raise UsageError(validation_message(error.errors())) from None
    raise MediaTypeError(f"the body must be {JSON}, or {_MULTIPART} with a `file`; set its Content-Type")


async def _read_form(request: Request) -> tuple[dict[str, Any], File | None]:
    """Any part may come as a file, as with `curl -F schema=@book.yaml`. An empty one counts as absent."""
    values: dict[str, Any] = {}
    file = None
    async with request.form(max_files=10, max_fields=20) as form:
        for name, part in form.multi_items():
            if len(form.getlist(name)) > 1:
                raise UsageError(f"`{name}` is given twice; send one in each request")
            if name == "file" and isinstance(part, UploadFile):
                file = File(_file_name(part), await part.read())
            elif name == "file" and part:
                raise UsageError("`file` is text, not an upload; with curl, write -F file=@page.html")
            elif text := await _text(name, part):
                values[name] = text
    with suppress(KeyError, ValueError, RecursionError):  # validation says what is wrong with it
        values["corrections"] = json.loads(values["corrections"])
    return values, file


async def _text(name: str, part: UploadFile | str) -> str:
    try:
        return part if isinstance(part, str) else (await part.read()).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(f"`{name}` is not UTF-8 text; a document goes in the part named `file`") from None


def _file_name(upload: UploadFile) -> str:
    return one_line((upload.filename or "").replace("\\", "/").rpartition("/")[2])[:200] or "upload"


def document_of(order: SourceOrder, file: File | None, server: Context) -> Address | Uploaded:
    rendering: RenderKeywords = {"pages": order.pages, "password": order.password}
    if file and order.url is None:
        return Uploaded(file.name, file.data, rendering, server.settings)
    if order.url is not None and not file:
        return Address(order.url.strip(), rendering, server.settings)
    raise UsageError("give one document: a `url`, or a `file` as multipart/form-data")


def described(kind: type[Order]) -> dict[str, Any]:
    """For OpenAPI, which cannot derive a body that has two forms."""
    schema = kind.model_json_schema()
    for name, definition in schema.pop("$defs", {}).items():
        reference = json.dumps({"$ref": f"#/$defs/{name}"})
        schema = json.loads(json.dumps(schema).replace(reference, json.dumps(definition)))
    parts = {name: {"type": "string"} for name in schema["properties"]}
    form = {"type": "object", "properties": {"file": {"type": "string", "format": "binary"}, **parts}}
    return {"requestBody": {"required": True, "content": {JSON: {"schema": schema}, _MULTIPART: {"schema": form}}}}
