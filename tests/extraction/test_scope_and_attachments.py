"""`within` and `exclude`, and each record's own links and pictures."""

import pytest

import pagesight

TITLES = [
    "The Salt Road Home",
    "Winter in the Orchard",
    "A Short History of Glass",
    "Notes from a Small Harbour",
    "Bees and Their Keepers",
    "Maps of the Northern Sea",
]
HOME = '<p><a href="/home">Home</a></p>'
NUMBERS = list("012345")


def books(form="<p><b>{title}</b> {price}</p>", part=slice(None)):
    return "".join([form.format(title=title, price=f"£{n + 3}.50", n=n) for n, title in enumerate(TITLES)][part])


def picture(name, width=90):
    return f"""<img width={width} height=60 src="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E#/{name}">"""


@pytest.fixture
def read(render_html):
    def read(html, fields=None, **settings):
        schema = {"fields": {"title": "title", "price": "money", **(fields or {})}, **settings}
        return pagesight.extract(render_html(f"<!doctype html><meta charset=utf-8>{html}"), schema)

    return read


def ends(records, name):
    return [record[name] and record[name].rpartition("/")[2] for record in records]


FIRST, LAST = books(part=slice(3)), books(part=slice(3, None))


@pytest.mark.parametrize(
    ("html", "words"),
    [
        (f"<h2>Fiction (3)</h2>{FIRST}<h2>Nature</h2>{LAST}", "fiction"),
        (f"<h2>Books</h2>{FIRST}<h2>Books on sale</h2>{LAST}", "Books"),
        (f"<h2>おすすめ商品一覧</h2>{FIRST}<h2>新着商品</h2>{LAST}", "おすすめ商品"),
        (f"<h2>25</h2>{FIRST}<h2>2025</h2>{LAST}", "25"),
        (f"<h2>★★★</h2>{FIRST}<h2>Others</h2>{LAST}", "★★★"),
        (f"<header><h2>New</h2><p>Our picks<p>Weekly<p>Signed</header>{FIRST}<h2>Old</h2>{LAST}", "New"),
        (f"<div><h2>New</h2>{FIRST}</div>{LAST}", "New"),
    ],
    ids=["count", "longer heading", "no spaces", "end of a number", "symbols", "header", "box"],
)
def test_a_heading_governs_its_own_content(read, html, words):
    assert [record["title"] for record in read(html, within=[words])] == TITLES[:3]
    assert [record["title"] for record in read(html, exclude=[words])] == TITLES[3:]


def test_a_short_section_ends_with_its_box(read):
    html = f"<section><h2>Advert</h2>{books(part=slice(1))}</section><h3>Books</h3>{books(part=slice(1, None))}"
    assert [record["title"] for record in read(html, exclude=["Advert"])] == TITLES[1:]


def test_a_heading_that_is_not_there_is_reported(read):
    assert [notice.code for notice in read(books(), within=["Poetry"]).notices] == ["heading-not-found", "no-records"]


def test_the_links_around_a_list_belong_to_no_record(read):
    assert ends(read(HOME + books() + HOME, {"url": "url?"}), "url") == [None] * 6


@pytest.mark.parametrize(
    "html",
    [
        HOME + books('<p><b>{title}</b><p>{price}<p><a href="/{n}">More</a>'),
        books('<p><a href="/{n}">View</a><p><b>{title}</b><p>{price}') + HOME,
        books('<b>{title}</b> {price} <a href="/{n}">buy</a> | '),
    ],
    ids=["after", "before", "one paragraph"],
)
def test_a_link_between_two_records_goes_to_its_own(read, html):
    assert ends(read(html, {"url": "url?"}), "url") == NUMBERS


@pytest.mark.parametrize(
    ("head", "row", "sample"),
    [
        ("", '<p><b>{title}</b> {price} %s <a href="/s{n}">[Shop]</a>', '<a href="/{n}">[Sample]</a>'),
        ("", '<p><b>{title}</b> {price} %s Shop: <a href="/s{n}">open</a>', 'Sample: <a href="/{n}">open</a>'),
        (
            "<table><tr><th>Title<th>Price<th>Sample<th>Shop",
            '<tr><td>{title}<td>{price}<td>%s<td><a href="/s{n}">open</a>',
            '<a href="/{n}">open</a>',
        ),
    ],
    ids=["text", "label", "column"],
)
def test_no_other_link_stands_in_for_a_named_one(read, head, row, sample):
    html = head + books(row % sample, slice(2)) + books(row % "", slice(2, 3)) + books(row % sample, slice(3, None))
    records = read(html, {"sample": "url?", "shop": "url?"})
    assert ends(records, "sample") == ["0", "1", None, "3", "4", "5"]
    assert ends(records, "shop") == [f"s{n}" for n in NUMBERS]


@pytest.mark.parametrize("form", ["<div>%s</div><h3>{title}</h3><p>{price}</p>", "<h3>{title}</h3><p>{price}</p>%s"])
def test_pictures_of_records_that_have_no_box(read, form):
    html = picture("logo", 300) + books(form % picture("{n}"))
    assert ends(read(html, {"image": "image?"}), "image") == NUMBERS


def test_a_logo_is_no_records_picture(read):
    assert ends(read(picture("logo") + books(), {"image": "image?"}), "image") == [None] * 6
