"""Fixtures for all tests. One browser serves the whole run."""

from itertools import count
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

from pagesight.rendering import Renderer
from pagesight.rendering.browser.launch import launch
from pagesight.rendering.browser.loop import BackgroundLoop

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"


@pytest.fixture(scope="session")
def renderer():
    with Renderer() as renderer:
        yield renderer


@pytest.fixture(scope="session")
def render_html(renderer, tmp_path_factory):
    """`render_html(html, **options)` gives the Page of a string or of bytes."""
    folder, numbers = tmp_path_factory.mktemp("html"), count(1)

    def render(html, **options):
        path = folder / f"page-{next(numbers)}.html"
        path.write_bytes(html.encode() if isinstance(html, str) else html)
        return renderer.render(path, **options)

    return render


@pytest.fixture(scope="session")
def print_pdf(tmp_path_factory):
    """`print_pdf(html)` gives the path of a PDF that Chromium printed, backgrounds and `@page` sizes included."""
    folder, numbers = tmp_path_factory.mktemp("pdf"), count(1)
    loop = BackgroundLoop()
    playwright = loop.run(async_playwright().start())
    browser, _ = loop.run(launch(playwright, online=False))
    tab = loop.run(browser.new_page())

    def print_(html):
        path = folder / f"print-{next(numbers)}.pdf"
        loop.run(tab.set_content(html))
        path.write_bytes(loop.run(tab.pdf(print_background=True, prefer_css_page_size=True)))
        return path

    yield print_
    loop.run(browser.close())
    loop.run(playwright.stop())
    loop.close()


@pytest.fixture(scope="session")
def corpus():
    if not CORPUS.is_dir():
        pytest.skip("the corpus is absent (expected at ../shared/corpus)")
    return CORPUS
