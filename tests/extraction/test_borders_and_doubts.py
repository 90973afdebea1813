"""Where records end, and what the matcher says when it is unsure."""

from decimal import Decimal
from pathlib import Path

from layouts.builders import document, each, table

import pagesight

SAMPLE = Path(__file__).parents[2] / "examples" / "proceedings.html"
WARES = [
    {"name": name, "price": Decimal(price)}
    for name, price in [
        ("Oak Dining Table", "310.00"),
        ("Wool Picnic Blanket", "42.50"),
        ("Steel Water Bottle", "18.90"),
        ("Linen Table Cloth", "27.00"),
        ("Ceramic Plant Pot", "12.75"),
        ("Folding Garden Chair", "64.20"),
    ]
]
FIELDS = "name:title, price:money"
PICTURE = '<img width=90 height=120 src="data:image/svg+xml,%3Csvg xmlns=%27http://www.w3.org/2000/svg%27/%3E">'


def price_list(rows):
    return document(table([], rows), "td { padding: 4px 20px }")


def test_a_picture_inside_a_record_is_no_gap_between_records(render_html):
    page = render_html(document(each(f"<h3>{{name}}</h3>{PICTURE}<p>£{{price}}</p>", WARES)))
    assert [dict(record) for record in pagesight.extract(page, fields=FIELDS)] == WARES


def test_a_row_without_a_required_field_is_reported_with_its_place(render_html):
    rows = [[ware["name"], f"£{ware['price']}"] for ware in WARES]
    rows[2][1] = "sold out"
    records = pagesight.extract(render_html(price_list(rows)), fields=FIELDS)
    assert [record["name"] for record in records] == [ware["name"] for ware in WARES[:2] + WARES[3:]]
    (notice,) = records.notices
    assert (notice.code, notice.field, notice.evidence[0].text) == ("dropped-row", "price", "Steel Water Bottle")


def test_two_columns_that_fit_equally_well_are_reported(render_html):
    rows = [[ware["name"], f"£{ware['price']}", f"£{ware['price'] * 2}"] for ware in WARES]
    records = pagesight.extract(render_html(price_list(rows)), fields=FIELDS)
    assert [dict(record) for record in records] == WARES
    assert [(notice.code, notice.field) for notice in records.notices] == [("ambiguous-field", "price")]


def test_an_odd_record_has_less_confidence(render_html):
    rows = [[ware["name"], f"£{ware['price']}"] for ware in WARES]
    rows[3] = ["x1", "£27.00 or near offer"]
    confidences = [record.confidence for record in pagesight.extract(render_html(price_list(rows)), fields=FIELDS)]
    assert len(confidences) == len(rows)
    assert confidences[3] < min(confidences[:3] + confidences[4:])


def test_page_ranges_are_no_ranks_and_points(renderer):
    assert len(pagesight.extract(renderer.render(SAMPLE), "rankings")) == 0


def test_a_time_off_its_line_has_less_confidence(render_html):
    stops = ["Market Square", "Mill Road", "Harbour Street", "Central Station"]
    rows = [[stop, *(f"{hour}:{10 + 5 * row}" for hour in range(7, 11))] for row, stop in enumerate(stops)]
    rows[1][2] = f'<span style="position: relative; top: 5px">{rows[1][2]}</span>'
    records = pagesight.extract(render_html(price_list(rows)), "timetables")
    least_sure = min(records, key=lambda record: record.confidence)
    assert (len(records), least_sure["hour"], least_sure["minute"]) == (16, 8, 15)
