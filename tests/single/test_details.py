from datetime import date, time

import pytest

from pagesight.extraction import extract_page
from pagesight.schema import load_schema

FILM = {
    "records": "one",
    "fields": {"title": "title", "director": "person", "genre": "text", "length": "integer", "studio": "organization?"},
}
FACTS = {"Writer": "Li Wei", "Year": "1998", "Director": "Ada Byron", "Genre": "Comic drama", "Length": "104"}
LAYOUTS = {
    "rows": "<table>" + "".join(f"<tr><th>{k}</th><td>{v}</td></tr>" for k, v in FACTS.items()) + "</table>",
    "columns": f"<table cellpadding=9><tr><th>{'<th>'.join(FACTS)}<tr><td>{'<td>'.join(FACTS.values())}</table>",
    "terms": "<dl>" + "".join(f"<dt><b>{k}</b></dt><dd>{v}</dd>" for k, v in FACTS.items()) + "</dl>",
    "lines": "<br>".join(f"{k}: {v}" for k, v in FACTS.items()),
    "one-line": " ".join(f"{k}: {v}" for k, v in FACTS.items()),
}
ABOUT = "<p>Everybody is welcome, and there is more to be read about it all on the board by the front door.</p>"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_labels_in_any_layout(read_either, layout):
    [record] = read_either(f"<h1>The Long Way Round the Bay</h1>{LAYOUTS[layout]}", FILM)
    assert tuple(record.values()) == ("The Long Way Round the Bay", "Ada Byron", "Comic drama", 104, None)


def test_a_missing_required_field_is_reported(render_html):
    extraction = extract_page(render_html("<h1>The Long Way Round the Bay</h1>"), load_schema(FILM))
    assert not extraction.records
    assert {notice.code for notice in extraction.notices} == {"dropped-row", "no-records"}


def test_a_taggers_support_decides_between_equals(read):
    def schema(favourite):
        tagger = {"red": 0.9, "blue": 0.2} if favourite == "red" else {"red": 0.2, "blue": 0.9}
        return {"records": "one", "fields": {"title": "title", "paint": {"tagger": tagger.get}}}

    html = "<h1>A shed for the garden</h1><p>red</p><p>blue</p>"
    assert [read(html, schema(colour))[0]["paint"] for colour in ("red", "blue")] == ["red", "blue"]


def test_a_labelled_value_is_more_certain_than_a_guess(read):
    schema = {"records": "one", "fields": {"title": "title", "pages": "integer"}}
    [sure], [guess] = (read(f"<h1>A Short Book of Knots</h1><p>12</p><p>{t}</p>", schema) for t in ("Pages: 96", "96"))
    assert sure["pages"] == 96
    assert sure.confidence > guess.confidence


def test_an_events_own_page(read):
    facts = "<p>Posted 2 May 2025</p><p>Saturday 14 June 2025, doors 18:30, starts 19:30</p><p>Venue: Corn Hall</p>"
    [record] = read(f"<h1>An Evening of Sea Songs</h1>{facts}{ABOUT}", "events")
    assert tuple(record.values()) == ("An Evening of Sea Songs", date(2025, 6, 14), time(19, 30), "Corn Hall", None)


def test_a_calendar(read):
    names = ["An Evening of Sea Songs", "Spring Seed Swap Day", "Talk on Old Maps", "Open Day at the Mill"]
    items = "".join(f"<div><h3>{name}</h3><p>{n + 3} June 2025, 19:30</p></div>" for n, name in enumerate(names))
    records = read(f"<h1>What is on this summer</h1>{items}", "events")
    assert [(r["name"], r["date"].day) for r in records] == [(name, n + 3) for n, name in enumerate(names)]


def test_a_vacancys_own_page(read):
    facts = "<p>Northwind Ltd</p><p>Location: Oslo</p><p>Salary: €52,000</p><p>Closes 1 July 2025</p>"
    [record] = read(f"<h1>Night Ferry Pilot</h1>{facts}<p>Posted 2 June 2025</p>{ABOUT}", "jobs")
    assert tuple(record.values()) == (
        "Night Ferry Pilot",
        "Northwind Ltd",
        "Oslo",
        date(2025, 6, 2),
        52000,
        "EUR",
        None,
    )


def test_a_job_board(read):
    jobs = [
        ("Senior Glass Blower", "Varga GmbH", "Berlin"),
        ("Night Ferry Pilot", "Northwind Ltd", "Oslo"),
        ("Junior Map Engraver", "Quill Inc", "Lisbon"),
        ("Head of Bell Tuning", "Carillon Group", "Paris"),
    ]
    items = "".join("<div><h3>{}</h3><div><i>{}</i></div><div>{}</div></div>".format(*job) for job in jobs)
    assert [tuple(r.values())[:3] for r in read(f"<h1>Open positions this week</h1>{items}", "jobs")] == jobs


def test_a_persons_own_page(read):
    facts = "<p>Position: Harbour master</p><p>Fax: +44 20 7946 0001</p><p>+44 20 7946 0958</p><p>ada@example.org</p>"
    [record] = read(f"<h1>Ada Byron</h1>{facts}{ABOUT}", "contacts")
    assert tuple(record.values()) == ("Ada Byron", "ada@example.org", "+44 20 7946 0958", "Harbour master")


def test_a_staff_directory(read):
    names = ["Ada Byron", "Maria Silva", "John Okafor", "Anna Lind"]
    people = [(name, f"{name.split()[0].lower()}@example.org", f"+44 20 7946 095{n}") for n, name in enumerate(names)]
    rows = "".join("<tr><td>{}<td>{}<td>{}".format(*person) for person in people)
    assert [tuple(r.values())[:3] for r in read(f"<h1>Our staff</h1><table>{rows}</table>", "contacts")] == people
