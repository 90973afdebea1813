"""The price on pages that were saved without their styles, in the markup that shops commonly have."""

from dataclasses import replace
from decimal import Decimal

import pytest

from pagesight.extraction import extract_page
from pagesight.schema import load_schema, parse_fields

NAME = "Harbour Steel Kettle with Walnut Handle"
PRICE, FORMER = Decimal("59.95"), Decimal("79.00")
PICTURE = "<img src=\"data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E\" width=60 height=60>"
BUY = '<form action="/cart/add"><button class="add-to-cart">Add to cart</button></form>'
ABOUT = "<p>It boils a litre in three minutes, and its handle stays cool. The lid lifts off for cleaning.</p>"
FEATURES = (
    "<ul>" + "".join(f"<li>{word} as the old ones were</li>" for word in ("Sturdy", "Quiet", "Light") * 5) + "</ul>"
)

OFFERS = {
    "del-and-ins": '<p class="price"><del>$79.00</del> <ins>$59.95</ins></p>',
    "old-first": '<div class="old-price">Price: $79.00</div><div class="special-price">$59.95</div>',
    "old-last": '<div class="price"><span class="now">$59.95</span> <span class="was">$79.00</span></div>',
    "data-attributes": '<div data-price-type="oldPrice">$79.00</div><div data-price-type="finalPrice">$59.95</div>',
    "utility-class": '<div><span class="text-xl line-through">$79.00</span> <span>$59.95</span></div>',
    "every-state": '<div class="price"><div class="price__regular">Regular price $59.95</div><div class="price__sale">'
    "Regular price <s>$79.00</s> Sale price $59.95</div><small>Unit price $35.26 / per l</small></div>",
    "saving-first": '<div class="savings">$19.05</div><div class="price">$59.95</div><div class="rrp">$79.00</div>',
    "bare-saving": "<div>$19.05</div><div>$79.00</div><div>$59.95</div>",
    "in-german": "<div>UVP 79,00 €</div><div>Sie sparen 19,05 €</div><div>59,95 € inkl. MwSt., zzgl. Versand</div>",
}
WITHOUT_FORMER = {
    "regular-alone": '<div>Gift wrap $4.00</div><div class="price-box"><span class="regular-price">$59.95</span></div>',
    "unit-price": '<div class="price-per-unit">$35.26</div><div class="price">$59.95</div>',
    "instalments": "<div>3x de R$ 19,98</div><div>R$ 59,95</div>",
    "payments": "<div>4 payments of $14.99</div><div>$59.95</div>",
    "monthly": "<div>$25.00/mo</div><div>$59.95</div>",
    "shipping": '<div class="shipping-cost">$24.99</div><div class="product-price">$59.95</div>',
    "badge": "<div>Free shipping</div><div>$59.95</div><div>Gift wrap $4.00</div>",
    "sign-by-stylesheet": '<div class="price">59.95</div><p>Orders of $100.00 or more come in a wooden crate.</p>',
}


def cards(count=2):
    return "".join(
        f'<div><a href="/p/{n}">{PICTURE}Stoneware Mug {n}</a><div class="price">${n + 41}.50</div>{BUY}</div>'
        for n in range(count)
    )


def shop(offer, *, above="", between=""):
    return f"{above}<main><div><h1>{NAME}</h1>{between}<div>{offer}{BUY}</div></div>{ABOUT}</main>"


@pytest.fixture
def record_of(render_html):
    def record_of(html, fields=None):
        schema = replace(parse_fields(fields) if fields else load_schema("products"), records="one")
        (record,) = extract_page(render_html(f"<meta charset=utf-8>{html}"), schema, metadata=False).records
        return record

    return record_of


@pytest.mark.parametrize("fields", [None, "name:title, price:money"], ids=["built-in", "short"])
@pytest.mark.parametrize("offer", OFFERS | WITHOUT_FORMER)
def test_the_current_price(record_of, offer, fields):
    assert record_of(shop((OFFERS | WITHOUT_FORMER)[offer]), fields)["price"] == PRICE


@pytest.mark.parametrize("offer", OFFERS)
def test_a_field_may_ask_for_the_former_price(record_of, offer):
    record = record_of(shop(OFFERS[offer]), "name:title, list_price:money?, price:money")
    assert (record["price"], record["list_price"]) == (PRICE, FORMER)


@pytest.mark.parametrize("offer", WITHOUT_FORMER)
def test_a_former_price_is_not_made_up(record_of, offer):
    record = record_of(shop(WITHOUT_FORMER[offer]), "name:title, old_price:money?, price:money")
    assert (record["price"], record["old_price"]) == (PRICE, None)


@pytest.mark.parametrize(
    "surroundings",
    [
        {"above": '<div class="minicart"><span class="price">$120.00</span></div>', "between": FEATURES},
        {"between": f"<div>{cards()}</div>{FEATURES}"},
        {"between": f'<div class="upsell"><div>Descaler</div><div class="price">$9.00</div></div>{FEATURES}'},
    ],
    ids=["basket", "cards", "upsell"],
)
def test_other_things_prices_may_be_nearer_to_the_title(record_of, surroundings):
    assert record_of(shop('<div class="price">$59.95</div>', **surroundings))["price"] == PRICE


def test_markup_names_other_amounts_too(record_of):
    offer = '<div class="tax">$9.57</div><div class="price">$59.95</div><div class="delivery">$4.99</div>'
    record = record_of(shop(offer), "name:title, shipping:money, price:money")
    assert (record["price"], record["shipping"]) == (PRICE, Decimal("4.99"))
