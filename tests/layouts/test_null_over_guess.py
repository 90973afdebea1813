"""Where a page lacks a value, or the schema rules one out, no neighbour stands in for it."""

from decimal import Decimal

import pytest
from layouts.builders import document, each, read, table

NAMES = ["Marta Keller", "David Novak", "Laura Garcia", "Omar Haddad", "Priya Nair", "George Brown"]
GOODS = ["Iron kettle with lid", "Oak chopping board", "Copper frying pan", "Linen table cloth", "Glass water jug"]


def column(page, fields, name):
    return [row[name] for row in read(page, {"fields": fields})]


def test_a_sparse_note_is_not_carried_down(publish):
    notes = ["injured", None, "suspended", None, None, None]
    rows = [(name, note or "", 90 - 7 * at) for at, (name, note) in enumerate(zip(NAMES, notes, strict=True))]
    page = publish(document(table(["Name", "Note", "Points"], rows)))
    assert column(page, {"name": "person", "note": "text?", "points": "integer"}, "note") == notes


def test_a_nil_cell_is_not_filled_from_beside_it(publish):
    imports = [412, None, 96, None, None]
    rows = [(name, 730 + at, each or "–", 55 + at) for at, (name, each) in enumerate(zip(GOODS, imports, strict=True))]
    page = publish(document(table(["Product", "Exports", "Imports", "Stock"], rows)))
    assert column(page, {"product": "text", "imports": "integer?"}, "imports") == imports


@pytest.mark.parametrize("refused", ["Trade", "Retail"])
def test_not_labels_rule_a_column_out(render_html, refused):
    rows = [(name, f"${at + 11}.50", f"${at + 21}.50") for at, name in enumerate(GOODS)]
    page = render_html(document(table(["Name", "Trade", "Retail"], rows)))
    found = column(page, {"name": "title", "price": {"type": "money", "not_labels": [refused]}}, "price")
    assert found == [Decimal(row[2 if refused == "Trade" else 1][1:]) for row in rows]


def test_a_lone_price_is_no_list_price(render_html):
    offers = ["<del>$40.00</del> <b>$32.50</b>", "<b>$18.00</b>", "<del>$60.00</del> <b>$54.90</b>", "<b>$27.25</b>"]
    cards = each(
        "<div><h3>{name}</h3>{offer}</div>", [{"name": n, "offer": o} for n, o in zip(GOODS, offers, strict=False)]
    )
    found = column(render_html(document(cards)), {"name": "title", "list_price": "money?"}, "list_price")
    assert found == [Decimal(40), None, Decimal(60), None]


def test_a_cut_name_is_completed_with_no_words_of_its_picture(render_html):
    card = "<div data-id='{0}|7'><img alt='{0} - photo 1' width=60 height=40><h3 title='{0}'>{0:.12}…</h3>$9.50</div>"
    assert column(render_html(document(each(card, GOODS))), {"name": "title", "price": "money"}, "name") == GOODS
