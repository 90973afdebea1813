from decimal import Decimal

import pytest

NAME = "Harbour Steel Kettle with Walnut Handle"
OTHERS = ["Linen Tea Towel Set", "Stoneware Mug in Blue", "Copper Milk Pan", "Oak Serving Board", "Glass Storage Jar"]
ABOUT = "<p>It boils a litre in three minutes, and its handle stays cool. The lid lifts off for cleaning.</p>"
TOP = '<div><a href="/">Home</a> <a href="/kitchen">Kitchen</a> Free delivery over $50.00</div>'


def picture(size, alt=""):
    source = f"data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' id='s{size}'/%3E"
    return f'<img src="{source}" width={size} height={size} alt="{alt}">'


def cards():
    each = (
        f'<div style="width:200px"><a href="https://shop.example/p/{n}">{picture(120)}<div>{name}</div></a>'
        f"<b>${n + 11}.50</b></div>"
        for n, name in enumerate(OTHERS)
    )
    return f'<div style="display:flex">{"".join(each)}</div>'


def product(offer, rest=""):
    return f"{TOP}<h1>{NAME}</h1><div>4.5 (120 reviews)</div><div>{offer}</div>{ABOUT}{rest}"


def test_the_visible_current_price_with_its_raised_cents(read_either):
    offer = (
        '<s>$79.00</s> <span style="display:none">$39.00</span><span style="visibility:hidden">$12.00</span>'
        '<span style="font-size:28px">$59<sup style="font-size:14px">95</sup></span>'
    )
    [record] = read_either(product(offer), "products")
    assert (record["name"], record["price"], record["currency"]) == (NAME, Decimal("59.95"), "USD")
    assert all(part.width > 0 and part.height > 0 for part in record.evidence["price"])


@pytest.mark.parametrize(
    "offer",
    [
        "<span>$79.00</span> <span>$59.95</span>",
        "Price: <span>$79.00</span> <span>$59.95</span>",
        "<span>$</span><span>59</span><span>95</span>",
        "<span>$59.95</span><span>12 sold</span>",
        "<div>List price: $79.00</div><div>Price: $59.95</div><div>You save: $19.05</div>",
        "<div>$4.99 shipping</div><div>$59.95</div>",
        "<table><tr><td>Was</td><td>Now</td></tr><tr><td><b>$79.00</b></td><td><b>$59.95</b></td></tr></table>",
    ],
    ids=["old-unstyled", "one-label", "cents-unstyled", "run-together", "labelled", "shipping", "column-heads"],
)
def test_the_price_among_other_amounts(read, offer):
    assert [record["price"] for record in read(product(offer), "products")] == [Decimal("59.95")]


def test_a_products_own_page_ignores_its_recommendations(read_either):
    records = read_either(product("$59.95", "<h2>Goes well with</h2>" + cards()), "products")
    assert [(record["name"], record["price"]) for record in records] == [(NAME, Decimal("59.95"))]


def test_a_category_page_gives_every_product(read):
    records = read(f"{TOP}<h1>Everything for the kitchen</h1>{cards()}", "products")
    assert [record["name"] for record in records] == OTHERS


def test_the_picture_is_the_products_own_and_no_other_link_is_its_address(read):
    banner = f'<a href="https://ads.example/">{picture(500)}</a>'
    [record] = read(banner + product("$59.95", picture(300, NAME) + "<h2>More</h2>" + cards()), "products")
    assert "s300" in record["image"]
    assert record["url"] is None


def test_an_article_that_mentions_money_is_no_product(read):
    text = "<p>The council agreed on Monday to spend $400 on a bench, after a debate that lasted most of the night. "
    assert not read(f"<h1>Council buys a bench</h1>{text}Nobody spoke against it in the end.</p>{ABOUT}", "products")
