"""A rendered page in the formats that `pagesight render` writes."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct, structs

from pagesight.export.json import to_json
from pagesight.export.raster import page_image, png_bytes
from pagesight.export.svg import escape, page_svg
from pagesight.model import Page

PAGE_JSON_VERSION = 1


def page_json(page: Page) -> str:
    """One line with every property under its name, and no screenshot."""
    properties = {name: _named(value) for name, value in structs.asdict(page).items() if name != "screenshot"}
    return to_json({"format": "pagesight-page", "version": PAGE_JSON_VERSION, **properties}) + "\n"


def page_html(page: Page) -> str:
    """The boxes as Pagesight sees them, with no script and nothing to fetch."""
    return (
        '<!doctype html><meta charset="utf-8">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
        f'<title>{escape(page.metadata.title or page.source)}</title><body style="margin:0">'
        f"{page_svg(structs.replace(page, screenshot=None))}\n"
    )


def _named(value: object) -> object:
    if isinstance(value, Struct):
        return {name: _named(item) for name, item in structs.asdict(value).items()}
    return [_named(item) for item in value] if isinstance(value, tuple) else value


PAGE_WRITERS: dict[str, Callable[[Page, Path], object]] = {
    ".pagesight": Page.save,
    ".png": lambda page, path: path.write_bytes(page.screenshot or png_bytes(page_image(page)[0])),
    ".json": lambda page, path: path.write_text(page_json(page), encoding="utf-8"),
    ".html": lambda page, path: path.write_text(page_html(page), encoding="utf-8"),
}
