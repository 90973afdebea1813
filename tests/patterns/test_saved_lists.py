"""Patterns saved from lists, and applied to other pages of their site."""

import pytest
import yaml

import pagesight
from pagesight.extraction import engine

FIELDS = "name:title, price:money"
KETTLES = [
    (f"{metal} kettle with lid", f"${n}2.50") for n, metal in enumerate(["Copper", "Steel", "Iron", "Tin", "Glass"], 1)
]
APRONS = [
    (f"{cloth} apron for the long days in the kitchen", f"$1,{n}07.00")
    for n, cloth in enumerate(["Linen", "Wool", "Silk"])
]
MENU = "<p><a href=/a>Home page</a> <a href=/b>About the shop</a><h1>The kitchen shop</h1>"
FOOTER = "<p style='font-size:11px'>Free delivery from $50.00"


def table(rows, heads=("Item", "Price")):
    head = "".join(f"<th>{cell}" for cell in heads)
    body = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows)
    return f"{MENU}<table cellpadding=8><tr>{head}{body}</table>{FOOTER}"


def cards(rows):
    card = "<div style='width:260px'><div><div><h3>{}</h3></div></div><div><p style='color:green'>{}</div></div>"
    grid = "".join(card.format(*row) for row in rows)
    return f"{MENU}<div style='display:flex;gap:30px;flex-wrap:wrap'>{grid}</div>{FOOTER}"


def priced(records):
    return [(record["name"], f"${record['price']:,}") for record in records]


def codes(records):
    return [notice.code for notice in records.notices]


def edit(file, name, **changes):
    content = yaml.safe_load(file.read_text(encoding="utf-8"))
    content["patterns"][0]["fields"][name].update(changes)
    file.write_text(yaml.safe_dump(content), encoding="utf-8")


@pytest.mark.parametrize("layout", [table, cards])
@pytest.mark.parametrize("rows", [KETTLES, APRONS, APRONS[:1]], ids=["same", "other widths", "one record"])
def test_a_pattern_fits_its_site(page, file, layout, rows):
    assert codes(pagesight.extract(page(layout(KETTLES)), fields=FIELDS, save_pattern=file)) == []
    records = pagesight.extract(page(layout(rows)), fields=FIELDS, pattern=file, on_drift="fail")
    assert (priced(records), codes(records)) == (rows, [])


def test_no_search_is_made(page, file, monkeypatch):
    pagesight.extract(page(table(KETTLES)), fields=FIELDS, save_pattern=file)
    monkeypatch.setattr(engine, "search", None)
    assert priced(pagesight.extract(page(table(APRONS)), fields=FIELDS, pattern=file)) == APRONS


def test_problem_2_a_table_becomes_a_card_grid(page, file):
    before, after = page(table(KETTLES)), page(cards(KETTLES))
    assert priced(pagesight.extract(before, fields=FIELDS, save_pattern=file)) == KETTLES
    with pytest.raises(pagesight.DriftError, match="no longer fits"):
        pagesight.extract(after, fields=FIELDS, pattern=file, on_drift="fail")
    relearned = pagesight.extract(after, fields=FIELDS, pattern=file, save_pattern=file)
    assert (priced(relearned), codes(relearned)) == (KETTLES, ["pattern-drift"])
    assert relearned.notices[0].about_data
    again = pagesight.extract(after, fields=FIELDS, pattern=file)
    assert (priced(again), codes(again)) == (KETTLES, [])


def test_a_pattern_that_fits_only_a_corner_has_drifted(page, file):
    many = [(f"{name} in size {size}", price) for name, price in KETTLES for size in "SML"]
    pagesight.extract(page(table(many)), fields=FIELDS, save_pattern=file)
    records = pagesight.extract(page(cards(many) + table(APRONS[:1])), fields=FIELDS, pattern=file)
    assert "pattern-drift" in codes(records)
    assert priced(records)[:15] == many


TWO_PRICES = [(name, price, f"<b>${n}.75</b>") for n, (name, price) in enumerate(KETTLES, 3)]


@pytest.mark.parametrize("count", [5, 1])
@pytest.mark.parametrize("column", [{"column": "Deposit"}, {"column": 3, "looks": []}])
def test_an_edited_column_wins_over_the_search(page, file, column, count):
    heads = ("Item", "Price", "Deposit")
    assert priced(pagesight.extract(page(table(TWO_PRICES, heads)), fields=FIELDS, save_pattern=file)) == KETTLES
    edit(file, "price", **column)
    records = pagesight.extract(page(table(TWO_PRICES[:count], heads)), fields=FIELDS, pattern=file)
    assert ([str(record["price"]) for record in records], codes(records)) == (
        [f"{n}.75" for n in range(3, 3 + count)],
        [],
    )


def test_a_column_is_followed_by_its_head(page, file):
    pagesight.extract(page(table(KETTLES, ("Item", "Ours"))), fields=FIELDS, save_pattern=file)
    moved = [(name, "$9.99", price) for name, price in KETTLES]
    assert (
        priced(pagesight.extract(page(table(moved, ("Item", "Price", "Ours"))), fields=FIELDS, pattern=file)) == KETTLES
    )


def test_columns_of_a_pdf(print_pdf, file):
    heads = ("Item", "Price", "Deposit")
    rows = [(name, price, "$5.75") for name, price in APRONS]
    pagesight.extract(print_pdf(table([(*row, "$1.25") for row in KETTLES], heads)), fields=FIELDS, save_pattern=file)
    other = print_pdf(table(rows, heads))
    assert priced(pagesight.extract(other, fields=FIELDS, pattern=file, on_drift="fail")) == APRONS
    for column in ("Deposit", 3):
        edit(file, "price", column=column)
        assert [str(r["price"]) for r in pagesight.extract(other, fields=FIELDS, pattern=file)] == ["5.75"] * 3


def test_an_empty_optional_column_stays_empty(page, file):
    fields, heads = FIELDS + ", deposit:money?", ("Item", "Price", "Deposit", "Tax")
    pagesight.extract(
        page(table([(*row, "$1.10") for row in TWO_PRICES], heads).removeprefix(MENU)), fields=fields, save_pattern=file
    )
    records = pagesight.extract(
        page(table([(*row, "", "$1.10") for row in KETTLES], heads)), fields=fields, pattern=file
    )
    assert (priced(records), [record["deposit"] for record in records], codes(records)) == (KETTLES, [None] * 5, [])


def test_an_optional_field_that_was_restyled_is_drift_and_one_that_is_new_is_found(page, file):
    def dated(style):
        return page(
            cards([(name, f"{price}<p style='{style}'>2031-04-2{n}") for n, (name, price) in enumerate(KETTLES)])
        )

    fields = FIELDS + ", added:date?"
    for learned_from, expected in ((dated("color:gray"), ["pattern-drift"]), (page(cards(KETTLES)), [])):
        pagesight.extract(learned_from, fields=fields, save_pattern=file)
        records = pagesight.extract(dated("font-size:11px;color:red"), fields=fields, pattern=file)
        assert ([record["added"].day for record in records], codes(records)) == ([20, 21, 22, 23, 24], expected)


def test_a_count_and_words_can_be_pinned(page, file):
    listing = page(cards([(name, f"Members {price}<p style='color:green'>Guests $99.00") for name, price in KETTLES]))
    pagesight.extract(listing, fields=FIELDS, save_pattern=file)
    for change, expected in (
        ({"preceded_by": "Guests", "count": None}, ["$99.00"] * 5),
        ({"preceded_by": None, "count": 1}, [price for _, price in KETTLES]),
        ({"preceded_by": None, "count": "last"}, ["$99.00"] * 5),
    ):
        edit(file, "price", **change)
        assert [price for _, price in priced(pagesight.extract(listing, fields=FIELDS, pattern=file))] == expected


PAPERS = [
    ("Reading Tables without Rules", ["Anna Novak", "Peter Garcia"]),
    ("A Survey of Layout Analysis", ["Maria Rossi"]),
    ("Learning to Segment Documents", ["David Miller", "Laura Weber"]),
    ("Fonts as Evidence for Structure", ["Thomas Berg"]),
    ("Towards Robust Record Extraction", ["Sofia Costa", "Martin Keller"]),
    ("Wrappers that Repair Themselves", ["Helen Brown"]),
]


def volume(sections, unlinked=None):
    def item(title, authors):
        return f"<li>{title if title == unlinked else f'<a href=p.pdf>{title}</a>'}<br>{', '.join(authors)}"

    lists = (
        f"<h3>{name}</h3><ul>{''.join(item(*paper) for paper in papers)}</ul>" for name, papers in sections.items()
    )
    return "<h1>Proceedings</h1>" + "".join(lists)


@pytest.mark.parametrize(
    "sections", [{"Keynotes": PAPERS[4:], "Posters": PAPERS[:4]}, {"Demos": PAPERS[2:3]}], ids=["many", "one"]
)
def test_lists_shared_fields_and_an_unseen_variant(page, file, sections):
    pagesight.extract(
        page(volume({"Long papers": PAPERS[:3], "Short papers": PAPERS[3:]})), "papers", save_pattern=file
    )
    records = pagesight.extract(page(volume(sections, PAPERS[1][0])), "papers", pattern=file, on_drift="fail")
    expected = [(*paper, name) for name, papers in sections.items() for paper in papers]
    assert [(record["title"], record["authors"], record["section"]) for record in records] == expected


def test_heads_of_rows(page, file):
    def timetable(stops, hour):
        rows = [(stop, *(f"{hour + run}:{10 + n}" for run in range(3))) for n, stop in enumerate(stops)]
        return page(table(rows, ()))

    pagesight.extract(timetable(["Market Square", "Old Bridge", "Central Station"], 7), "timetables", save_pattern=file)
    records = pagesight.extract(
        timetable(["Harbour Road", "Mill Lane"], 15), "timetables", pattern=file, on_drift="fail"
    )
    expected = [(stop, hour, 10 + n) for n, stop in enumerate(["Harbour Road", "Mill Lane"]) for hour in (15, 16, 17)]
    assert [tuple(record.values()) for record in records] == expected


def test_several_patterns_of_one_page(page, file):
    pagesight.extract(page(table(KETTLES) + cards(APRONS)), fields=FIELDS, save_pattern=file)
    assert len(yaml.safe_load(file.read_text(encoding="utf-8"))["patterns"]) == 2
    records = pagesight.extract(page(table(APRONS) + cards(KETTLES)), fields=FIELDS, pattern=file, on_drift="fail")
    assert priced(records) == APRONS + KETTLES


def test_one_proceedings_volume_teaches_another(corpus, file):
    first, second = (corpus / "papers" / f"ceur-vol-{number}" / "page.html" for number in ("1111", "0958"))
    pagesight.extract(first, "papers", save_pattern=file)
    other = pagesight.render(second)
    records = pagesight.extract(other, "papers", pattern=file, on_drift="fail")
    assert len(records) > 3
    assert list(map(dict, records)) == list(map(dict, pagesight.extract(other, "papers")))
