"""Objects within a record."""

from copy import deepcopy
from decimal import Decimal

import pytest
from formats.programme import PAPERS, programme_html
from layouts.builders import document, read, site, table

import pagesight
from pagesight import SchemaError
from pagesight.schema import load_schema


def papers_with(**author):
    authors = {"many": True, "fields": {"name": "person", **author}}
    section = {"type": "heading", "shared": True}
    return {"fields": {"title": "title", "authors": authors, "pages": "range", "section": section}}


SCHEMA = papers_with(affiliation="organization")
LAYOUTS = {
    "brackets": ("{name} ({affiliation})", ", "),
    "brackets and a conjunction": ("{name} ({affiliation})", " and "),
    "semicolons": ("{name}, {affiliation}", "; "),
    "a line each": ("{name}, {affiliation}", "<br>"),
    "a dash": ("<li>{name} – <i>{affiliation}</i>", "", "<ul>{}</ul>"),
    "the line below": ("<div>{name}</div><div style='color:gray;font-size:12px'>{affiliation}</div>", ""),
    "the cell beside": ("<tr><td width=170>{name}<td><i>{affiliation}</i>", "", "<table>{}</table>"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_author_has_the_affiliation_beside_it(render_html, layout):
    assert read(render_html(site("Programme", programme_html(*LAYOUTS[layout]))), SCHEMA) == PAPERS


def test_a_printout_gives_the_same(print_pdf):
    assert read(print_pdf(site("Programme", programme_html(*LAYOUTS["brackets"]))), SCHEMA) == PAPERS


def test_a_missing_member_shifts_nothing_and_is_reported_if_required(render_html):
    papers = deepcopy(PAPERS)
    papers[2]["authors"][1]["affiliation"] = papers[3]["authors"][1]["affiliation"] = None
    page = render_html(site("Programme", programme_html(*LAYOUTS["brackets"], papers=papers).replace(" (None)", "")))
    assert read(page, SCHEMA) == papers
    for schema, count in ((SCHEMA, 2), (papers_with(affiliation="organization?"), 0)):
        notices = pagesight.extract(page, schema).notices
        assert [each.field for each in notices if each.code == "incomplete-object"] == ["authors.affiliation"] * count


def test_typed_members_links_and_deeper_objects(render_html):
    author = "<a href='https://example.org/people'>{name}</a> ({affiliation}, Norway) desk@example.org"
    page = render_html(site("Programme", programme_html(author, "<br>")))
    schema = papers_with(employer={"fields": {"name": "organization", "country": "country"}}, email="email", home="url")
    assert read(page, schema)[0]["authors"][1] == {
        "name": "David Novak",
        "employer": {"name": "Harbour Research Institute", "country": "Norway"},
        "email": "desk@example.org",
        "home": "https://example.org/people",
    }


def test_a_full_stop_in_a_citation_ends_the_list(render_html):
    names = [" and ".join(author["name"] for author in each["authors"]) for each in PAPERS]
    items = (f"<li>{who}. {'Tide 2: ' * (n == 1)}<i>{PAPERS[n]['title']}</i>" for n, who in enumerate(names))
    schema = {"fields": {name: SCHEMA["fields"][name] for name in ("title", "authors")}}
    found = read(render_html(site("Papers", f"<ul>{''.join(items)}</ul>")), schema)
    assert found[1]["authors"] == [{"name": "Laura Garcia", "affiliation": None}]


def test_evidence_covers_the_whole_object(programme):
    evidence = pagesight.extract(programme, SCHEMA)[1].evidence["authors"]
    assert [part.text for part in evidence] == ["Laura Garcia", "Tidewater Ltd"]
    assert "Laura Garcia (Tidewater Ltd)" in pagesight.explain(programme, SCHEMA).to_html()


def test_single_objects_are_plain_fields_regrouped(render_html):
    rows = [(each["title"], *each["authors"][0].values(), f"€{n}.50" * (n != 3)) for n, each in enumerate(PAPERS, 1)]
    page = render_html(site("Books", table(["Title", "Author", "Affiliation", "Price"], rows)))
    offer = {"optional": True, "fields": {"price": "money", "currency": {"of": "price", "part": "currency"}}}
    author = {"fields": {"name": "person", "affiliation": "organization"}}
    found = read(page, {"fields": {"title": "title", "author": author, "offer": offer}})
    assert [row["author"] for row in found] == [each["authors"][0] for each in PAPERS]
    assert [row["offer"] for row in found[1:3]] == [{"price": Decimal("2.50"), "currency": "EUR"}, None]


def test_objects_on_a_page_about_one_thing(render_html):
    byline = "By Marta Keller (University of Northfield) and David Novak (Harbour Research Institute)"
    prose = "<p>The tide came in early this year, and the harbour was not ready for what it brought along.</p>" * 4
    page = render_html(document(f"<h1>Counting Waves with a Doorbell Camera</h1><p>{byline}</p>{prose}"))
    schema = {"records": "one", "fields": {"title": "title", "authors": SCHEMA["fields"]["authors"]}}
    assert read(page, schema) == [{name: PAPERS[0][name] for name in ("title", "authors")}]


def test_a_member_declared_before_the_key_is_sought_before_it(render_html):
    numbered = deepcopy(PAPERS)
    for each in numbered:
        each["authors"] = [{"votes": 20 + n, "name": one["name"]} for n, one in enumerate(each["authors"])]
    page = render_html(site("Programme", programme_html("{votes} – {name}", "<br>", papers=numbered)))
    schema = deepcopy(SCHEMA)
    schema["fields"]["authors"]["fields"] = {"votes": "integer", "name": {"type": "person", "key": True}}
    assert read(page, schema) == numbered


def test_a_loaded_schema_loads_again_unchanged():
    schema = load_schema(SCHEMA)
    assert load_schema(schema) == schema


PAIR = {"many": True, "fields": {"a": "text", "b": "text"}}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"items": PAIR}, "only the list 'items'"),
        ({"t": "title", "x": {"many": True, "fields": {"n": "text", "y": PAIR}}}, "within the list 'x'"),
        ({"t": "title", "x": {"many": True, "fields": {"n": "text", "p": "image"}}}, "move it out of the list"),
        ({"x": {"type": "person", "fields": {"n": "text"}}}, "is an object, so it has no `type`"),
        ({"x": {"fields": {}}}, "has no fields"),
        ({"x.n": "text", "x": {"fields": {"n": "text"}}}, "'x.n' is given twice"),
        ({"x": {"fields": {"n": "money"}}, "c": {"of": "x", "part": "currency"}}, "move the part into it"),
    ],
)
def test_what_cannot_be_matched_is_refused(fields, message):
    with pytest.raises(SchemaError, match=message):
        load_schema({"fields": fields})
