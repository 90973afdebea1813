"""A label and its value are found by their places."""

from datetime import date
from decimal import Decimal

import pytest

from pagesight.extraction import extract_page
from pagesight.schema import load_schema

PAIRS = {
    "Customer number": "55031",
    "Invoice number": "88120",
    "Order date": "2 March 2025",
    "Invoice date": "14 March 2025",
}
INVOICE = {"records": "one", "fields": {"number": "text", "issued": "date", "due": "date?"}}
TITLE = "<h1 style='margin:30px 40px'>Invoice</h1>"


def placed(text, left, top, style=""):
    return f"<div style='position:absolute;left:{left}px;top:{top}px;font:13px Arial;{style}'>{text}</div>"


def form(step, offset):
    """All values are painted first, and then all labels, from the last."""
    places = [(40 + at * step[0], 120 + at * step[1]) for at in range(len(PAIRS))]
    values = (placed(text, x + offset[0], y + offset[1]) for text, (x, y) in zip(PAIRS.values(), places, strict=True))
    labels = [placed(text, *place, "color:#666") for text, place in zip(PAIRS, places, strict=True)]
    return TITLE + "".join([*values, *reversed(labels)])


FORMS = {"beside": form((0, 24), (260, 0)), "under": form((0, 56), (0, 18)), "row of heads": form((170, 0), (0, 20))}


@pytest.fixture
def extract(render_html):
    return lambda html, schema: extract_page(render_html(html), load_schema(schema))


@pytest.mark.parametrize("layout", FORMS)
def test_a_bare_number_is_the_documents_own_whatever_was_painted_first(read_either, layout):
    [record] = read_either(FORMS[layout], INVOICE)
    assert dict(record) == {"number": "88120", "issued": date(2025, 3, 14), "due": None}


def test_a_field_that_the_page_lacks_is_said_to_be_missing(extract):
    notices = extract(FORMS["beside"], INVOICE).notices
    assert [(notice.code, notice.field) for notice in notices] == [("field-not-found", "due")]


def test_a_guess_names_its_runner_up(extract):
    html = "<h1>Notes</h1><p>KX-1180 was sent.</p><p>See also QD-7743 and BB-2209.</p><p>Ask for RT-5512.</p>"
    extraction = extract(html, {"records": "one", "fields": {"title": "title", "docket": "text"}})
    [notice] = [notice for notice in extraction.notices if notice.field == "docket"]
    assert notice.code == "doubtful-field" and "runner-up" in notice.message and notice.evidence
    assert extraction.records[0].confidence_of("docket") < 0.6


@pytest.mark.parametrize(
    ("hint", "issued"),
    [
        ("Shipped: 03/28/2025", date(2025, 3, 4)),
        ("Shipped: 28/03/2025", date(2025, 4, 3)),
        ("12 Mill Street, Dayton, OH 45402", date(2025, 3, 4)),
        ("12 Mill Lane, Leeds LS1 4AB", date(2025, 4, 3)),
    ],
)
def test_the_rest_of_the_page_shows_whether_the_day_comes_first(extract, hint, issued):
    extraction = extract(f"{TITLE}<p>Invoice number: 88120<p>Invoice date: 03/04/2025<p>{hint}", INVOICE)
    assert extraction.records[0]["issued"] == issued
    assert "ambiguous-date" not in {notice.code for notice in extraction.notices}


def test_a_running_header_may_hold_a_value(renderer, print_pdf):
    sheet = "<div style='break-after:page'><p>Policy number: HX-20417</p><p style='margin-top:90px'>{}</p></div>"
    page = renderer.render(print_pdf(sheet.format("Premium: $412.00") + sheet.format("Keep this with your papers.")))
    schema = load_schema({"records": "one", "fields": {"policy_number": "text", "premium": "money"}})
    assert dict(extract_page(page, schema).records[0]) == {"policy_number": "HX-20417", "premium": Decimal("412.00")}


DOUGH, FILLING = ["250 g flour", "125 g butter, cold", "1 egg"], ["4 apples, peeled", "2 tbsp sugar", "1 tsp cinnamon"]
LISTS = {
    "items": lambda items: f"<ul><li>{'<li>'.join(items)}</ul>",
    "cells": lambda items: f"<table>{''.join('<tr><td>' + each.replace(' ', '<td>', 1) for each in items)}</table>",
}


@pytest.mark.parametrize("layout", LISTS)
def test_a_list_within_a_record_goes_on_under_its_subheadings(read, layout):
    html = f"""<h1>Apple tart</h1><p>Serves 6</p><div><h2>Ingredients</h2><h3>For the dough</h3>{LISTS[layout](DOUGH)}
        <h3>For the filling</h3>{LISTS[layout](FILLING)}</div><h2>Method</h2>
        <ol><li>Rub the butter into the flour, and bind it with the egg.<li>Lay the apples on it and bake.</ol>"""
    [record] = read(html, {"records": "one", "fields": {"name": "title", "ingredients": "text[]"}})
    assert record["ingredients"] == DOUGH + FILLING


@pytest.mark.parametrize("pair", ["<p><b>{}:</b><p>{}", "<p>{}: {}"], ids=["under", "after"])
def test_a_labelled_text_may_be_long(read, pair):
    text = " ".join(["This kettle has a wide base and a handle that stays cool."] * 8)
    html = f"<h1>Blue kettle</h1>{pair.format('Description', text)}<p>Colour: Blue"
    [record] = read(html, {"records": "one", "fields": {"name": "title", "description": "text"}})
    assert record["description"] == text
