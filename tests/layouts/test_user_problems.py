"""What goes wrong with other extractors, from the source to the records."""

from datetime import date
from decimal import Decimal
from html import escape

import pytest
from layouts.builders import document, each, read, site, table
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

import pagesight

KINDS = ("Oak Dining Table", "Wool Picnic Blanket", "Steel Water Bottle", "Linen Table Cloth", "Ceramic Plant Pot")
GOODS = {"name": "goods", "fields": {"name": "title", "price": {"type": "money", "optional": True}}}
GRID = """section { display: grid; grid-template-columns: repeat(4, 1fr); gap: 14px }
article { border: 1px solid #bbb; padding: 10px; break-inside: avoid } h4 { margin: 0 0 6px }"""


def goods(count):
    adjectives = ("Small", "Large", "Classic", "Folding")
    return [
        {"name": f"{adjectives[index // 5 % 4]} {KINDS[index % 5]}", "price": Decimal(995 + index * 737 % 9000) / 100}
        for index in range(count)
    ]


def goods_table(items):
    return table(["Item", "Price"], [[item["name"], f"${item['price']:.2f}"] for item in items])


def notice_codes(source, schema):
    return [notice.code for notice in pagesight.extract(source, schema=schema).notices]


@pytest.mark.parametrize("missing", [0, 6, 19])
def test_a_card_without_a_price_shifts_no_other(publish, missing):
    items = goods(20)
    items[missing]["price"] = None
    cards = [
        f"<h4>{item['name']}</h4>"
        + (f"<div>${item['price']:.2f}</div>" if item["price"] else "")
        + "<a href=/b>Buy</a>"
        for item in items
    ]
    html = site("Home and Garden", f"<section>{each('<article>{}</article>', cards)}</section>", GRID)
    assert read(publish(html), GOODS) == items


@pytest.mark.parametrize(
    ("lang", "prices"),
    [
        ("de", ["1.320,00 €", "45,50 €", "2.100 €", "7,05 €", "132.000,00 €"]),
        ("cs", ["1 320,00 Kč", "45,50 Kč", "2 100 Kč", "7,05 Kč", "132 000,00 Kč"]),
        ("en", ["$1,320.00", "$45.50", "$2,100", "$7.05", "$132,000.00"]),
        ("de-CH", ["CHF 1'320.–", "CHF 45.50", "CHF 2'100.–", "CHF 7.05", "CHF 132'000.–"]),
        ("en-IN", ["₹1,320", "₹45.50", "₹2,100", "₹7.05", "₹1,32,000"]),
    ],
)
def test_money_is_read_by_the_convention_of_its_column(render_html, lang, prices):
    html = site("Price List", table(["Item", "Price"], zip(KINDS, prices, strict=True)), lang=lang)
    amounts = map(Decimal, ["1320", "45.5", "2100", "7.05", "132000"])
    assert read(render_html(html), GOODS) == [
        {"name": name, "price": price} for name, price in zip(KINDS, amounts, strict=True)
    ]


ORDERS = {"name": "orders", "fields": {"item": "title", "code": "text", "delivery": "date"}}
CODES = ("007", "012", "140", "033", "100")


def orders_page(dates, lang):
    return document(
        table(["Code", "Item", "Delivery"], zip(CODES, KINDS, dates, strict=True)), "td { padding: 6px }", lang
    )


@pytest.mark.parametrize("spelling", ["%d/%m/%Y", "%m/%d/%Y"])
def test_one_date_settles_its_column_and_a_code_keeps_its_zeros(render_html, spelling):
    days = [date(2025, 4, 3), date(2025, 4, 25), date(2025, 5, 1), date(2025, 6, 12), date(2025, 7, 8)]
    page = render_html(orders_page([day.strftime(spelling) for day in days], "en"))
    assert read(page, ORDERS) == [
        {"item": item, "code": code, "delivery": day} for item, code, day in zip(KINDS, CODES, days, strict=True)
    ]
    assert "ambiguous-date" not in notice_codes(page, ORDERS)


AMBIGUOUS_DATES = ["03/04/2025", "05/04/2025", "01/05/2025", "12/06/2025", "08/07/2025"]


@pytest.mark.parametrize(("lang", "first"), [("en-GB", date(2025, 4, 3)), ("en-US", date(2025, 3, 4))])
def test_the_language_settles_what_the_column_cannot(render_html, lang, first):
    assert read(render_html(orders_page(AMBIGUOUS_DATES, lang)), ORDERS)[0]["delivery"] == first


def test_dates_that_stay_ambiguous_are_reported(render_html):
    assert "ambiguous-date" in notice_codes(render_html(orders_page(AMBIGUOUS_DATES, lang="")), ORDERS)


def test_five_hundred_rows_are_five_hundred_records(publish):
    assert read(publish(site("Stock List", goods_table(goods(500)))), GOODS) == goods(500)


@pytest.mark.parametrize(
    "schema", ["papers", "rankings", "timetables", GOODS], ids=["papers", "ranks", "times", "goods"]
)
def test_a_page_with_nothing_of_the_kind_gives_a_notice(render_html, schema):
    story = """<h2>How It All Began</h2><p>Ada Byron and Li Wei opened the workshop in 1998, with 3 benches and a van.
    Today 42 people work here, and most of them learned their trade with us.</p>
    <h2>What We Believe In</h2><p>Good furniture outlives its maker. We repair whatever we have sold, for ever.</p>
    <h2>Come and See Us</h2><p>The doors open at 9:30 on weekdays. Ask for Omar, who will show you around.</p>"""
    page = render_html(site("About Us", story))
    assert read(page, schema) == []
    assert "no-records" in notice_codes(page, schema)


@pytest.mark.parametrize("ruled", [True, False], ids=["ruled", "unruled"])
@pytest.mark.parametrize("alignment", ["TOP", "MIDDLE"])
def test_a_pdf_table_over_pages_with_wrapped_cells(tmp_path, ruled, alignment):
    endings = (
        "",
        " with a cover of recycled cotton and a spare set of brass fittings",
        "",
        " for indoor and outdoor use",
    )
    items = [
        {"number": 1001 + index, "description": item["name"] + endings[index % 4], "price": item["price"]}
        for index, item in enumerate(goods(70))
    ]
    body = getSampleStyleSheet()["BodyText"]
    rows = [[item["number"], Paragraph(item["description"], body), f"${item['price']:.2f}"] for item in items]
    style = [("FONT", (0, 0), (-1, 0), "Helvetica-Bold"), ("VALIGN", (0, 0), (-1, -1), alignment)]
    style += [("GRID", (0, 0), (-1, -1), 0.5, "grey")] if ruled else [("BOTTOMPADDING", (0, 0), (-1, -1), 7)]

    def furnish(canvas, template):
        canvas.drawString(72, 800, "Northfield Supplies: Price List 2025")
        canvas.drawString(72, 40, f"Page {template.page}")
        canvas.drawRightString(520, 40, "Delivery from $4.95")

    content = Table([["Number", "Description", "Price"], *rows], [60, 190, 70], style=style, repeatRows=1)
    SimpleDocTemplate(str(tmp_path / "list.pdf")).build([content], onFirstPage=furnish, onLaterPages=furnish)
    schema = {"name": "prices", "fields": {"number": "integer", "description": "text", "price": "money"}}
    assert read(tmp_path / "list.pdf", schema) == items


COURSES = [
    {"course": "Introduction to Bookbinding", "teachers": ["Ada Byron", "Li Wei"], "fee": Decimal(120)},
    {"course": "Drawing from Nature", "teachers": ["Omar Haddad"], "fee": Decimal(85)},
    {"course": "Furniture Repair for Beginners", "teachers": ["Eva Novak", "Kwame Mensah", "Yuki Sato"], "fee": None},
    {"course": "Printing with Wood Blocks", "teachers": ["Priya Nair"], "fee": Decimal(140)},
    {"course": "Weaving on a Small Loom", "teachers": ["Zorvik Talmuq", "Ingrid Berg"], "fee": Decimal(95)},
    {"course": "Advanced Letter Carving", "teachers": ["Li Wei", "George Brown"], "fee": Decimal(210)},
]


@pytest.mark.parametrize(
    ("whole", "head", "line"),
    [("<dl>{}</dl>", "<dt>{}</dt>", "<dd>{}</dd>"), ("<p>{}</p>", "<b>{}</b><br>", "{}<br>")],
    ids=["dt and dd", "line breaks"],
)
def test_records_without_a_container_keep_their_lists(publish, whole, head, line):
    entries = [
        head.format(course["course"]) + each(line, course["teachers"] + [f"£{course['fee']}"] * bool(course["fee"]))
        for course in COURSES
    ]
    fields = {"course": "title", "teachers": {"type": "person", "many": True}, "fee": GOODS["fields"]["price"]}
    html = site("Evening Courses", whole.format("".join(entries)))
    assert read(publish(html), {"name": "courses", "fields": fields}) == COURSES


@pytest.mark.parametrize("mode", ["open", "closed"])
def test_shadow_dom(render_html, mode):
    card = (
        f'<article><template shadowrootmode="{mode}"><h4><slot></slot></h4><div>${{price:.2f}}</div></template>'
        "{name}</article>"
    )
    assert read(render_html(site("Shop", f"<section>{each(card, goods(8))}</section>", GRID)), GOODS) == goods(8)


def test_generated_text(render_html):
    card = '<article><h4>{name}</h4><div class="price" data-price="{price:.2f}"></div></article>'
    css = GRID + '.price::before { content: "$" attr(data-price) }'
    assert read(render_html(site("Shop", f"<section>{each(card, goods(8))}</section>", css)), GOODS) == goods(8)


def test_a_frame_is_read_at_its_true_position(render_html):
    inner = document(goods_table(goods(6)), "body { margin: 0 } table { border-spacing: 0 } td { padding: 0 30px 0 0 }")
    place = "position: absolute; left: 300px; top: 200px; width: 500px; height: 300px; border: 0"
    page = render_html(document(f'<h1>Shop</h1><iframe style="{place}" srcdoc="{escape(inner)}"></iframe>'))
    assert read(page, GOODS) == goods(6)
    (name,) = pagesight.extract(page, schema=GOODS)[0].evidence["name"]
    assert name.x == pytest.approx(300, abs=1)
    assert 215 < name.y < 230  # under one row of heads


WARES = {
    "gbk": ("本店所有商品均为手工制作，欢迎选购。", "实木餐桌 羊毛野餐毯 不锈钢保温水壶 亚麻桌布 陶瓷花盆"),
    "shift_jis": (
        "当店の商品はすべて手作りです。",
        "木製のテーブル ウールの毛布 ステンレスの水筒 麻のクロス 陶器の植木鉢",
    ),
    "windows-1250": (
        "Všechno zboží vyrábíme ručně v naší dílně. Přijďte se podívat, těšíme se na vás.",
        "Dubový_jídelní_stůl Vlněná_přikrývka Ocelová_láhev Lněný_ubrus_se_šňůrkou Žlutý_květináč",
    ),
    "utf-8": (
        "Alles wird von Hand gefertigt.",
        "Großer_Küchentisch Wolldecke_Åland Théière_émaillée Łódź_Leinen Кашпо",
    ),
}


def wares_page(intro, names, **options):
    items = [item | {"name": name.replace("_", " ")} for item, name in zip(goods(5), names.split(), strict=True)]
    rows = [[item["name"], f"{item['price']:.2f} USD"] for item in items]
    return document(f"<p>{intro}</p>{table([], rows)}", "td { padding: 6px 20px }", **options), items


@pytest.mark.parametrize("declared", [True, False], ids=["declared", "undeclared"])
@pytest.mark.parametrize("encoding", WARES)
def test_encodings(render_html, encoding, declared):
    html, items = wares_page(*WARES[encoding], lang="", charset=encoding if declared else "")
    assert read(render_html(html.encode(encoding)), GOODS) == items


@pytest.mark.parametrize(
    ("lang", "intro", "names"),
    [
        ("he", "כל המוצרים בעבודת יד.", "שולחן_אוכל_מעץ שמיכת_צמר_גדולה בקבוק_מים_מפלדה מפת_שולחן עציץ_קרמיקה_קטן"),
        ("ar", "كل منتجاتنا مصنوعة يدويا.", "طاولة_طعام_خشبية بطانية_من_الصوف زجاجة_ماء مفرش_من_الكتان وعاء_خزفي_صغير"),
    ],
    ids=["Hebrew", "Arabic"],
)
def test_right_to_left_text_is_in_logical_order(publish, lang, intro, names):
    html, items = wares_page(intro, names, lang=lang)
    assert read(publish(html.replace("<body>", '<body dir="rtl">')), GOODS) == items
