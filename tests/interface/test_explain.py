"""The explanation, as a real browser shows it and as a picture."""

import io
from dataclasses import replace

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

import pagesight
from pagesight.export.explain import Findings
from pagesight.model import Extraction, Outline, PatternSummary, Rect
from pagesight.rendering.browser.executable import installed_browser
from pagesight.schema import parse_fields

FIRST_COLOR, SECOND_COLOR = (0x25, 0x63, 0xEB), (0xD9, 0x6A, 0x00)
GROUP_COLOR, WHITE = (0x43, 0x38, 0xCA), (0xFF, 0xFF, 0xFF)


@pytest.fixture(scope="module")
def show():
    """Open a report, and fail on any error in its console or any request that it makes."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_browser())
        tab = browser.new_context(offline=True, viewport={"width": 1400, "height": 500}).new_page()
        trouble = []
        tab.on("console", lambda message: trouble.append(message.text))
        tab.on("pageerror", lambda error: trouble.append(error))
        tab.on("request", lambda request: request.is_navigation_request() or trouble.append(request.url))

        def show(path):
            tab.goto(path.as_uri())
            assert trouble == []
            return tab

        yield show
        browser.close()


def test_rows_and_outlines_light_each_other(run, show, sample, tmp_path):
    assert run("explain", sample, "--schema", "papers", "-o", "why.html").returncode == 0
    tab = show(tmp_path / "why.html")
    assert tab.locator("#page image").count() == 1
    assert (tab.locator("tbody tr").count(), tab.locator("#page .record").count()) == (8, 8)
    assert tab.locator("#legend li").nth(2).inner_text() == "pages 6 of 8"

    tab.locator("#page .record").nth(1).locator(".value").first.hover()
    assert "Low-Power Buoys" in tab.locator("tr.lit").inner_text()

    tab.locator("tbody tr").last.hover()
    assert "title: An Open Atlas of Rock Pools" in tab.locator("#page .lit").text_content()
    assert 0 < tab.locator("#page .lit .outline").bounding_box()["y"] < 500  # it was scrolled into view


def test_patterns_and_notices_are_put_in_words(show, gappy_shop, shop_schema, tmp_path):
    pagesight.explain(gappy_shop, shop_schema).save(tmp_path / "why.html")
    tab = show(tmp_path / "why.html")
    assert set(tab.locator("#chosen dt").all_inner_texts()) == {"item", "added", "opens", "price"}
    tab.locator("#notices li", has_text="Kettle model 12").hover()
    outline = tab.locator("#page .doubt.lit .outline").bounding_box()
    text = tab.locator("#page text", has_text="Kettle model 12").bounding_box()
    assert outline["y"] < text["y"] + text["height"] / 2 < outline["y"] + outline["height"]


def test_runners_up_say_why_they_lost(show, volume, tmp_path):
    pagesight.explain(volume, "papers").save(tmp_path / "why.html")
    tab = show(tmp_path / "why.html")
    assert tab.locator("#runners-up article").count() == tab.locator("#runners-up .lost").count() > 0


@pytest.fixture(scope="module")
def outlined(shop):
    """The explanation of a chosen group and a runner-up, which lie below the page's text."""
    page, schema = pagesight.render(shop), parse_fields("item:text, price:money")
    record = replace(pagesight.extract(page, schema)[0], confidence=0.5, confidences={"price": 0.75})
    cells = (Rect(20, 310, 50, 20), Rect(20, 360, 50, 20))
    rows = Outline("rows <b>", (Rect(10, 300, 200, 40), Rect(10, 350, 200, 40)), (("item", cells),))
    chosen = PatternSummary((), 2, 0.9, outline=rows)
    rival = PatternSummary((), 1, 0.1, "it has no prices", Outline("menu", (Rect(300, 300, 80, 40),), ()))
    return pagesight.Explanation(Findings(page, schema, Extraction((record,), (), (chosen,), (rival,))))


def test_the_chosen_group_is_drawn_and_a_runner_up_when_pointed_at(show, outlined, tmp_path):
    outlined.save(tmp_path / "why.html")
    tab = show(tmp_path / "why.html")
    assert (tab.locator(".chosen .entry:visible").count(), tab.locator(".chosen .cell:visible").count()) == (2, 2)
    assert tab.locator("#chosen article").inner_text().startswith("rows <b>: 2 records")
    assert not tab.locator(".rival .entry").is_visible()
    tab.locator("#runners-up article").hover()
    assert tab.locator(".rival .entry").is_visible()
    shown = "cells => cells.map(cell => getComputedStyle(cell, '::after').content)"
    assert tab.locator("td[data-confidence]").evaluate_all(shown) == ['"0.50"', '"0.75"']


def test_the_picture_has_the_chosen_group_alone(outlined):
    picture = Image.open(io.BytesIO(outlined.to_png()))
    on_entry, on_cell, on_rival = (picture.getpixel(point) for point in ((100, 300), (40, 310), (340, 300)))
    assert (on_entry, on_rival) == (GROUP_COLOR, WHITE)
    assert on_cell != WHITE


def test_page_text_stays_text(show, saved, shop_table, tmp_path):
    markup = '</text></svg><img src="x.png"><script>console.log(1)</script>'
    rows = [(f"{markup.replace('<', '&lt;')} {n}", "", "", f"${n}.50") for n in range(1, 6)]
    pagesight.explain(saved(shop_table(rows)), fields="item:text, price:money").save(tmp_path / "why.html")
    tab = show(tmp_path / "why.html")
    assert markup in tab.locator("tbody tr").first.inner_text()
    assert (tab.locator("img").count(), tab.locator("script").count()) == (0, 1)


def test_a_page_with_no_records_is_explained_too(show, blank, tmp_path):
    pagesight.explain(blank, "papers").save(tmp_path / "why.html")
    assert "no-records" in show(tmp_path / "why.html").locator("#notices").inner_text()


def test_the_picture_outlines_values_on_later_sheets(ranking_pdf):
    page = pagesight.render(ranking_pdf, screenshot=True)
    explanation = pagesight.explain(page, "rankings")
    picture = Image.open(io.BytesIO(explanation.to_png()))
    for field, color in ("rank", FIRST_COLOR), ("name", SECOND_COLOR):
        (place,) = explanation.records[-1].evidence[field]
        x, y = int(place.x + place.width / 2), int(page.sheets[1].top + place.y)
        assert color in [picture.getpixel((x, y + offset)) for offset in (-2, -1, 0)]


def test_a_source_that_fails_leaves_no_file(run, tmp_path):
    done = run("explain", "missing.html", "--schema", "papers", "-o", "why.png")
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "missing.html" in done.error


def test_a_schema_with_an_object_that_has_a_part(shop):
    offer = {"fields": {"price": "money", "currency": {"of": "price", "part": "currency"}}}
    explanation = pagesight.explain(shop, {"fields": {"item": "text", "offer": offer}})
    assert "<title>offer: $18.00</title>" in explanation.to_html()
    assert explanation.to_png().startswith(b"\x89PNG")
