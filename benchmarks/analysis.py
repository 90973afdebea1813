"""Analysis (Page to records) against the time that a warm Chromium takes to load the same page."""

import random
from pathlib import Path
from statistics import median

from corpus import LIST_FAMILIES, Document, documents
from measuring import seconds, verdict
from playwright.sync_api import Browser, Page, sync_playwright
from playwright.sync_api import TimeoutError as LoadTimeout

import pagesight
from pagesight.rendering.browser.executable import installed_browser

SAMPLE_PAGE = Path(__file__).resolve().parents[1] / "examples" / "proceedings.html"
SAMPLE_SIZE = 40
LONGEST_LOAD = 10


def run() -> None:
    lists = [document for document in documents("papers", "rankings") if not document.is_pdf]
    sample = random.Random(1).sample([document for document in documents() if not document.is_pdf], SAMPLE_SIZE)
    for schema in LIST_FAMILIES:
        pagesight.extract(SAMPLE_PAGE, schema)  # loads the word lists
    times = _measure({document.path: document for document in [*lists, *sample]})
    for title, group in ("papers and rankings", lists), ("sample of the whole corpus", sample):
        analysis, load = (median(times[document.path][column] for document in group) for column in (0, 1))
        quicker = sum(times[document.path][0] < times[document.path][1] for document in group)
        print(
            f"{title}, {len(group)} pages: median analysis {analysis * 1000:.0f} ms, median load {load * 1000:.0f} ms, "
            f"ratio {analysis / load:.2f} {verdict('below 1', analysis < load)}; analysis is quicker on {quicker}"
        )


def _measure(by_path: dict[Path, Document]) -> dict[Path, tuple[float, float]]:
    """Each page is analysed and loaded once, back to back, as a repeat would be served from caches."""
    pages = {path: document.render() for path, document in by_path.items()}
    times = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=installed_browser(),
            args=["--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server"],
        )
        tab = _warm_tab(browser)
        for path, document in by_path.items():
            schema = document.family if document.family in LIST_FAMILIES else "papers"
            analysis = seconds(pagesight.extract, pages[path], schema)
            try:
                times[path] = analysis, seconds(tab.goto, path.as_uri())
            except LoadTimeout:
                print(f"{path.parent.name} did not finish loading, and counts as {LONGEST_LOAD} s")
                times[path] = analysis, LONGEST_LOAD
                tab.close()
                tab = _warm_tab(browser)
        browser.close()
    return times


def _warm_tab(browser: Browser) -> Page:
    tab = browser.new_page(offline=True)
    tab.goto(SAMPLE_PAGE.as_uri())
    tab.set_default_navigation_timeout(LONGEST_LOAD * 1000)
    return tab
