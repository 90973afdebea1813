"""The one way from a source to a page."""

from __future__ import annotations

import os
import threading
from collections.abc import Sequence
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from pagesight.errors import BrowserError, SourceError, UsageError
from pagesight.model import Page
from pagesight.model.saved import load_page
from pagesight.rendering.browser.executable import installed_browser
from pagesight.rendering.browser.visit import Options, Visit
from pagesight.rendering.sheets import select_sheets
from pagesight.rendering.sources import Kind, is_url, kind_of, read_source

if TYPE_CHECKING:
    from pagesight.rendering.browser.chromium import Chromium


class Renderer:
    """Renders documents, keeping a browser from the first web page until `close`. Any thread may call it."""

    def __init__(self) -> None:
        self._chromium: Chromium | None = None
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the browser. A later `render` starts another."""
        with self._lock:
            chromium, self._chromium = self._chromium, None
        if chromium:
            chromium.close()

    def render(
        self,
        source: str | PathLike[str],
        *,
        online: bool = False,
        screenshot: bool = False,
        pages: Sequence[int] | None = None,
        timeout: float = 30,
    ) -> Page:
        """Render a URL, a file or `-`. The message of a `SourceError` starts with the source."""
        if not timeout > 0:
            raise UsageError(f"the timeout is {timeout}; give a number of seconds above 0")
        if pages is not None and not pages:
            raise UsageError("no pages were chosen; give at least one number, or leave the option out")
        name = os.fspath(source)
        options = Options(online=online, screenshot=screenshot, pages=pages, timeout=timeout)
        try:
            if is_url(name):
                page = self._render_url(name, options)
            else:
                page = self._render_data(read_source(name), None if name == "-" else Path(name), options)
        except SourceError as error:
            raise type(error)(f"{name if name.isprintable() else repr(name)}: {error}") from error.__cause__
        return replace(page, source=name, notices=tuple(replace(notice, source=name) for notice in page.notices))

    def _render_data(self, data: bytes, path: Path | None, options: Options) -> Page:
        kind = kind_of(data)
        if kind is Kind.SAVED:
            return select_sheets(load_page(data), options.pages)
        if kind is Kind.PDF:
            from pagesight.rendering.pdf.reader import read_pdf

            return read_pdf(data, options.pages, options.screenshot)
        from pagesight.rendering.browser.sites import ArchiveSite, FolderSite

        site = ArchiveSite(data) if kind is Kind.MHTML else FolderSite(data, path)
        return _page_of(self._browser().show(site, options))

    def _render_url(self, url: str, options: Options) -> Page:
        from pagesight.rendering.download import Download, download

        fetched = None
        if url.partition("?")[0].lower().endswith((".pdf", ".pagesight")) or not _has_browser():
            fetched = download(url, options.timeout)
        result = fetched if fetched and kind_of(fetched.data) is not Kind.HTML else self._browser().visit(url, options)
        page = self._render_data(result.data, None, options) if isinstance(result, Download) else _page_of(result)
        return replace(page, url=result.url, fetched_at=datetime.now(UTC).isoformat(timespec="seconds"))

    def _browser(self) -> Chromium:
        from pagesight.rendering.browser.chromium import Chromium

        with self._lock:
            self._chromium = self._chromium or Chromium()
            return self._chromium


def _has_browser() -> bool:
    try:
        return installed_browser() is not None
    except BrowserError:
        return False


def _page_of(visit: Visit) -> Page:
    from pagesight.rendering.html.boxes import build_page

    return replace(build_page(visit.frame, visit.true_address), screenshot=visit.screenshot, notices=visit.notices)
