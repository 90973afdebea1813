from datetime import date

from pagesight.extraction import extract_site
from pagesight.schema import load_schema

JOB = {"records": "one", "fields": {"title": "title", "company": "organization", "location": "place"}}
JOBS = [
    ("Senior Glass Blower", "Varga and Sons", "Lisbon"),
    ("Night Ferry Pilot", "Northwind", "Oslo"),
    ("Junior Map Engraver", "Quill Atlas", "Upper Tolling"),
]
PLEA = "We depend on readers like you, so please consider giving a little every month to keep us going."


def job(title, company, location):
    masthead = "<h1>Work Worth Doing Today</h1><p>Openings Group</p>"
    return f"{masthead}<div><h2>{title}</h2><h3>{company}</h3><p><b>Location:</b> {location}</p></div>"


def post(number, byline):
    text = "".join(
        f"<p>Step {step} of walk {number} leads along the river and up to the old mill.</p>" for step in "12"
    )
    return f"<h1>Walking Notes</h1><div><h2>The walk number {number}</h2>{byline}<div>{text}<p>{PLEA}</p></div></div>"


def test_the_template_falls_away(read_site, read):
    assert [tuple(record.values()) for record in read_site([job(*each) for each in JOBS], JOB)] == JOBS
    assert read(job(*JOBS[0]), JOB)[0]["title"] != JOBS[0][0]  # one page alone cannot tell


def test_a_paragraph_on_every_page_is_no_part_of_the_body(read_site):
    for number, record in enumerate(read_site([post(n, "") for n in range(3)], "news")):
        assert record["title"] == f"The walk number {number}"
        assert [paragraph[:6] for paragraph in record["body"].split("\n\n")] == ["Step 1", "Step 2"]


def test_a_label_keeps_the_only_author_of_a_blog(read_site):
    records = read_site([post(n, f"<div>By Ada Byron</div><div>{n + 1} May 2024</div>") for n in range(3)], "news")
    assert [(r["authors"], r["published"]) for r in records] == [(["Ada Byron"], date(2024, 5, n)) for n in (1, 2, 3)]


def test_a_slot_of_names_vouches_for_a_nickname(read_site):
    names = ["Ada Byron", "Maria Silva", "John Okafor", "zx81fan"]
    records = read_site([post(n, f"<div><i>{name}</i></div>") for n, name in enumerate(names)], "news")
    assert [record["authors"] for record in records] == [[name] for name in names]


def test_a_page_given_twice_is_not_its_own_template(read_site):
    html = post(1, "<div>Ada Byron</div>").replace("<h1>Walking Notes</h1>", "")
    for record in read_site([html, html], "news"):
        assert (record["title"], record["authors"]) == ("The walk number 1", ["Ada Byron"])


def test_each_page_gets_its_own_extraction(render_html):
    pages = [render_html(html) for html in (job(*JOBS[0]), "<p></p>", job(*JOBS[1]))]
    extractions = extract_site(pages, load_schema(JOB))
    assert [[record["title"] for record in each.records] for each in extractions] == [[JOBS[0][0]], [], [JOBS[1][0]]]
    assert [notice.code for notice in extractions[1].notices] == ["no-records"]
    assert extract_site([], load_schema(JOB)) == []
