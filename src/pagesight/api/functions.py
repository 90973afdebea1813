"""`render`, `extract` and `explain`, on one browser that the whole process shares."""

from __future__ import annotations

import atexit
import os
import threading
from collections.abc import Iterable, Iterator
from typing import Literal

from pagesight.api.arguments import (
    PageNumbers,
    SchemaLike,
    Source,
    all_documents,
    choose_schema,
    one_source,
    page_numbers,
    seconds,
)
from pagesight.api.explanation import Explanation
from pagesight.api.records import Records
from pagesight.errors import SourceError, UsageError
from pagesight.export.explain import Findings
from pagesight.export.rows import field_names
from pagesight.extraction import extract_page
from pagesight.model import Notice, Page, Record
from pagesight.rendering import Renderer
from pagesight.rendering.sheets import select_sheets

# By process id, because a forked child cannot use its parent's browser.
_renderers: dict[int, Renderer] = {}
_renderers_lock = threading.Lock()


def _shared_renderer() -> Renderer:
    with _renderers_lock:
        if os.getpid() not in _renderers:
            _renderers[os.getpid()] = Renderer()
        return _renderers[os.getpid()]


@atexit.register
def _close_renderer() -> None:
    if renderer := _renderers.pop(os.getpid(), None):
        renderer.close()


def render(
    source: Source,
    *,
    screenshot: bool = False,
    pages: PageNumbers | None = None,
    online: bool = False,
    timeout: float = 30,
) -> Page:
    """Render one URL or file into an immutable Page, which can be saved, and analysed with no browser.

    `pages` picks pages of a PDF, as in "1-3,7" or [1, 2]. `online` lets a file use the network.
    `timeout` is the number of seconds that the document may take to load.
    """
    source, pages, timeout = one_source(source), page_numbers(pages), seconds(timeout)
    if isinstance(source, Page):
        return select_sheets(source, pages)
    return _shared_renderer().render(source, online=online, screenshot=screenshot, pages=pages, timeout=timeout)


def extract(
    sources: Source | Iterable[Source],
    schema: SchemaLike | None = None,
    *,
    fields: str | None = None,
    errors: Literal["raise", "skip"] = "raise",
    pages: PageNumbers | None = None,
    online: bool = False,
    timeout: float = 30,
) -> Records:
    """Extract the records of one or several URLs, files, folders or Pages.

    Give either `schema` (a built-in name, a file, a mapping or a Schema) or `fields` ("name:title, price:money?").
    A source that cannot be read raises SourceError, or with `errors="skip"` gives a `source-failed` notice.
    The other arguments are those of `render`.
    """
    if errors not in ("raise", "skip"):
        raise UsageError(f'errors must be "raise" or "skip", not {errors!r}')
    schema = choose_schema(schema, fields)
    pages = list(pages) if isinstance(pages, Iterator) else pages  # it is read once for each source
    records: list[Record] = []
    notices: list[Notice] = []
    for document in all_documents(sources):
        try:
            page = render(document, pages=pages, online=online, timeout=timeout)
        except SourceError as error:
            if errors == "raise":
                raise
            name = document.source if isinstance(document, Page) else document
            notices.append(Notice("source-failed", str(error), name))
        else:
            extraction = extract_page(page, schema)
            records += extraction.records
            notices += (*page.notices, *extraction.notices)
    return Records(records, field_names(schema), notices)


def explain(
    source: Source,
    schema: SchemaLike | None = None,
    *,
    fields: str | None = None,
    pages: PageNumbers | None = None,
    online: bool = False,
    timeout: float = 30,
) -> Explanation:
    """Extract the records of one document, and show where they are and why. The arguments are those of `extract`."""
    schema = choose_schema(schema, fields)
    page = render(source, screenshot=True, pages=pages, online=online, timeout=timeout)
    return Explanation(Findings(page, schema, extract_page(page, schema)))
