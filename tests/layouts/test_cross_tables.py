"""Tables in which each figure is a record, and the heads of its row, its column and its section are its fields."""

import pytest
from layouts.builders import read, site, table

import pagesight
from pagesight.schema import load_schema

REGIONS = ["North Coast", "Highlands", "Lake District", "Capital"]
YEARS = [2021, 2022, 2023]
AMOUNTS = [[120.5, 131, 2019], [88, 90.25, 97], [45, 44, 51.5], [310, 322, 356]]
RECORDS = [
    {"region": region, "year": year, "amount": amount}
    for region, amounts in zip(REGIONS, AMOUNTS, strict=True)
    for year, amount in zip(YEARS, amounts, strict=True)
]
ROWS = [[region, *amounts] for region, amounts in zip(REGIONS, AMOUNTS, strict=True)]


@pytest.fixture
def schema(tmp_path):
    def written(**shared):
        fields = "".join(f"  {name}: {{type: {kind}, shared: true}}\n" for name, kind in shared.items())
        path = tmp_path / "figures.yaml"
        path.write_text(f"name: figures\nfields:\n{fields}  amount: {{type: number}}\n", encoding="utf-8")
        return load_schema(path)

    return written


def page(content):
    return site("Visitors", content, intro="In thousands, as counted at 14 gates since 1998.")


def in_order(records):
    return sorted(records, key=lambda record: record["amount"])


def test_regions_down_and_years_across(publish, schema):
    found = read(publish(page(table(["Region", *YEARS], ROWS))), schema(region="text", year="integer"))
    assert found == RECORDS


def test_years_down_and_regions_across(publish, schema):
    rows = zip(YEARS, *AMOUNTS, strict=True)
    found = read(publish(page(table(["Year", *REGIONS], rows))), schema(region="text", year="integer"))
    assert in_order(found) == in_order(RECORDS)


def test_a_heading_over_each_table(render_html, schema):
    content = "".join(f"<h3>{season}</h3>{table(['Region', *YEARS], ROWS)}" for season in ("Summer", "Winter"))
    found = read(render_html(page(content)), schema(season="heading", region="text", year="integer"))
    assert found == [{"season": season, **record} for season in ("Summer", "Winter") for record in RECORDS]


@pytest.mark.parametrize(("corner", "codes"), [("Region", []), ("", ["doubtful-field"])])
def test_two_fields_of_one_type_need_a_label(render_html, schema, corner, codes):
    source = render_html(page(table([corner, "Hotels", "Hostels", "Camps"], ROWS)))
    fields = {"lodging": "text", "region": "text"} if corner else {"region": "text", "lodging": "text"}
    records = pagesight.extract(source, schema(**fields))
    assert (len(records), records[1]["region"], records[1]["lodging"]) == (12, "North Coast", "Hostels")
    assert [notice.code for notice in records.notices] == codes
