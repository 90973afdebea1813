"""Pydantic models and JSON Schema as schemas."""

import json
from collections.abc import Callable
from datetime import date, time
from decimal import Decimal
from enum import Enum

import pytest
from formats.programme import PAPERS
from layouts.builders import read, site, table
from pydantic import BaseModel, Field, create_model

import pagesight
from pagesight import SchemaError
from pagesight.schema import load_schema


class Author(BaseModel):
    name: str
    affiliation: str | None = None


class Paper(BaseModel):
    title: str
    authors: list[Author]
    pages: str | None
    section: str | None = None


class Tree(BaseModel):
    name: str
    children: list["Tree"]


def test_a_model_gives_its_instances(programme):
    records = pagesight.extract(programme, schema=Paper)
    assert list(records) == [Paper(**paper) for paper in PAPERS]
    assert list(records[1:2]) == [Paper(**PAPERS[1])]
    assert records.plain[0].evidence["title"][0].text == PAPERS[0]["title"]
    assert records.to_dicts()[0]["authors"] == PAPERS[0]["authors"]


def test_its_json_schema_gives_the_same_from_a_file_or_as_a_list(load, programme):
    described = Paper.model_json_schema()
    assert read(programme, load(json.dumps(described), "paper.json")) == PAPERS
    assert read(programme, {"type": "array", "$defs": described.pop("$defs"), "items": described}) == PAPERS


def test_types_aliases_and_validation(shop):
    class Item(BaseModel):
        name: str = Field(alias="item", max_length=12)
        added: date
        opens: time
        price: Decimal

    records = pagesight.extract(shop, Item)
    assert records[0] == Item(item="Blue kettle", added=date(2031, 4, 3), opens=time(7, 5), price=Decimal("1320.10"))
    (notice,) = records.notices
    assert (len(records), notice.code, notice.evidence[0].text) == (4, "dropped-row", "Returned lamp")
    assert "at most 12 characters" in notice.message


def test_enums_defaults_and_a_price_declared_as_a_string(render_html):
    class Binding(Enum):
        HARD = "hardback"
        SOFT = "paperback"

    class Book(BaseModel):
        title: str
        binding: Binding
        price: str
        isbn: str = Field("unknown", pattern=r"^97[89]\d{10}$")
        stars: float | None = Field(json_schema_extra={"x-pagesight": {"pattern": r"(\d) stars"}})

    rows = [(p["title"], ["Hardback", "Paperback"][n % 2], f"${n + 10}.50") for n, p in enumerate(PAPERS)]
    book = pagesight.extract(render_html(site("Books", table(None, rows))), Book)[1]
    assert (book.binding, book.price, book.isbn, book.stars) == (Binding.SOFT, "$11.50", "unknown", None)


def test_names_and_formats_suggest_types():
    properties = {
        "rank": {"type": ["integer", "null"], "exclusiveMinimum": 0},
        "name": {"type": "string"},
        "datePosted": {"type": "string", "format": "date"},
        "salary": {"type": "number"},
        "currency": {"type": "string"},
        "image_url": {"type": "string", "format": "uri"},
        "companyName": {"type": "string"},
        "coach": {"type": "string", "x-pagesight": {"type": "person"}},
        "notes": {"type": "object", "x-pagesight": False},
    }
    schema = load_schema({"title": "Player", "allOf": [{"properties": properties}, {"required": ["name", "rank"]}]})
    types = ["integer", "person", "date", "money", "text", "image", "organization", "person"]
    assert [field.type for field in schema.fields] == types
    assert (schema.anchor.name, schema.fields[4].of, schema.fields[0].min > 0) == ("name", "salary", True)


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        (Tree, "model Tree: property 'children' contains itself"),
        (create_model("M", extra=(dict[str, int], ...)), "'extra' is an object without `properties`"),
        (create_model("M", grid=(list[list[int]], ...)), "list of lists"),
        (create_model("M", when=(date | bool, ...)), "several types"),
        (create_model("M", call=(Callable, ...)), "give that field a plain type"),
        (create_model("M", papers=(list[Author], ...)), "only the list 'papers'"),
        (dict, "no Pydantic 2 model"),
        ({"properties": {"a": {"$ref": "https://schemas.invalid/a.json"}}}, "is not fetched"),
        ({"properties": {"a": {"$ref": "#/$defs/b"}}}, "is not there"),
        ({"properties": {"a": "string"}}, "must be a schema such as"),
        ({"$schema": "x", "type": "string"}, "no object with `properties`"),
        ({"$ref": "#"}, "contains itself"),
        ({"properties": {"a": {"properties": {"x": {}}, "$ref": "#"}}}, "contains itself|too deep"),
    ],
)
def test_what_cannot_be_expressed_gives_one_line_with_a_remedy(schema, message):
    with pytest.raises(SchemaError, match=message) as caught:
        load_schema(schema)
    assert "\n" not in str(caught.value)
    assert "; " in str(caught.value)


def test_a_fault_in_a_file_names_its_line(load):
    with pytest.raises(SchemaError, match="line 3: property 'b' has the type 'str'"):
        load('{"properties": {\n"a": {"type": "string"},\n"b": {"type": "str"}}}', "schema.json")
