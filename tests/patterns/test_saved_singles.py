"""Patterns saved from pages about one thing."""

import pytest

import pagesight

SCHEMA = {"records": "one", "fields": {"name": "title", "price": "money", "added": {"type": "date", "optional": True}}}


def product(name, price, added="", heading="h1"):
    dated = added and f"<p>Added: {added}"
    return f"<p><a href=/>Home</a><{heading}>{name}</{heading}><p>Price: {price}<p>Deposit: $5.00{dated}<p>In stock."


@pytest.fixture
def saved(page, file):
    pagesight.extract(page(product("Copper kettle with lid", "$32.50", "2031-04-25")), SCHEMA, save_pattern=file)
    return file


def test_it_fits_another_page_that_lacks_an_optional_field(page, saved):
    records = pagesight.extract(page(product("Linen apron in blue", "$1,207.00")), SCHEMA, pattern=saved)
    assert list(map(dict, records)) == [{"name": "Linen apron in blue", "price": 1207, "added": None}]
    assert [(notice.code, notice.field) for notice in records.notices] == [("field-not-found", "added")]


def test_an_edited_label_wins_over_the_search(page, saved):
    saved.write_text(saved.read_text(encoding="utf-8").replace("'Price:'", "'Deposit:'"), encoding="utf-8")
    records = pagesight.extract(page(product("Linen apron in blue", "$12.00")), SCHEMA, pattern=saved, on_drift="fail")
    assert records[0]["price"] == 5


def test_a_label_finds_a_value_whose_colour_is_new(page, saved):
    sale = page(product("Linen apron in blue", "<span style='color:red'>$12.00</span>"))
    assert pagesight.extract(sale, SCHEMA, pattern=saved, on_drift="fail")[0]["price"] == 12


def test_one_drifted_page_does_not_stop_its_site(page, saved):
    goods = [("Oak board for bread", "$8.00", "2031-05-02", "h2"), ("Glass jar for honey", "$3.00", "2031-05-09")]
    pages = [page(product(*each)) for each in goods]
    relearned = pagesight.extract(pages, SCHEMA, pattern=saved, site=True)
    assert [record["price"] for record in relearned] == [8, 3]
    assert [(notice.code, notice.source) for notice in relearned.notices] == [("pattern-drift", pages[0].source)]
    failed = pagesight.extract(pages, SCHEMA, pattern=saved, site=True, on_drift="fail", errors="skip")
    assert ([record["price"] for record in failed], [notice.code for notice in failed.notices]) == (
        [3],
        ["source-failed"],
    )


@pytest.mark.parametrize("heading", ["h1", "h2"])
def test_what_a_site_taught_holds_for_a_lone_page(page, file, heading):
    def titled(name):
        return page(f"<h1>Everything for the modern kitchen</h1><{heading}>{name}</{heading}><p>In stock.")

    schema, lone = {"records": "one", "fields": {"name": "title"}}, titled("Tin tray for cakes")
    names = ["Copper kettle with lid", "Linen apron in blue", "Oak board for bread", "Glass jar for honey"]
    pagesight.extract(map(titled, names), schema, site=True, save_pattern=file)
    assert pagesight.extract(lone, schema)[0]["name"] == "Everything for the modern kitchen"
    assert pagesight.extract(lone, schema, pattern=file)[0]["name"] == "Tin tray for cakes"
