"""Training, the stored classifier, and what the matcher makes of it."""

import json
import subprocess
import sys

import pytest

import pagesight

TOPICS = ["Harbour", "Library", "Railway", "Orchard", "Theatre"]
EDITORS = ["Peter Lang", "Helen Carter", "Marco Bellini", "Sofia Novak", "David Moreau"]
WRITERS = ["Anna Keller", "Tomás Ferreira", "Laura Jensen", "Oliver Brandt", "Maria Costa"]
FIELDS = "item:text, price:money"


def story(number):
    topic = TOPICS[number]
    lines = [f"The {topic.lower()} opened again on day {n} after long repairs, and many came to see it." for n in "123"]
    return {
        "title": f"{topic} opens after a year of repairs",
        "authors": [WRITERS[number]],
        "published": f"2031-04-{number + 20}",
        "body": "\n\n".join(lines),
    }


def article(number, style="font: 16px serif"):
    """The editor and the day of printing stand where one would look for the author and the date."""
    record = story(number)
    paragraphs = "".join(f"<p>{line}</p>" for line in record["body"].split("\n\n"))
    return f"""<meta charset=utf-8><body style="{style}"><a href=/>Home</a> / <small>{record["title"]}</small>
        <h1>{record["title"]}</h1><p>{EDITORS[number]}</p><p>{number + 1} May 2031</p>
        <div>{paragraphs}<p style="color: #999; font-style: italic">Our {TOPICS[number]} newsletter brings you more
        stories like this one every week, and it is free.</p></div>
        <p style="color: #a00"><b>{WRITERS[number]}</b></p><p style="color: #00a">{number + 20} April 2031</p>"""


def plain(record):
    return {**record, "published": str(record["published"])}


@pytest.fixture(scope="module")
def articles(render_html):
    return [render_html(article(number)) for number in range(5)]


@pytest.fixture(scope="module")
def classifier(articles):
    return pagesight.train(articles[:3], [story(n) | {"_source": articles[n].source} for n in range(5)], "news")


@pytest.fixture(scope="module")
def shops(table):
    """Two lists, each with its right records: of two prices, the green one."""

    def shop(items, base):
        prices = [base + 7 * n for n in range(len(items))]
        green = [f"<span style='color: green'>${price},000.50</span>" for price in prices]
        rows = [{"item": item, "price": price * 1000 + 0.5} for item, price in zip(items, prices, strict=True)]
        return table(items, [f"${price - 3},000.00" for price in prices], green), rows

    return shop(["Blue kettle", "Desk lamp", "Wool rug", "Oak chair"], 10), shop(
        ["Red vase", "Tin box", "Long sofa"], 41
    )


def test_it_corrects_the_matcher_on_other_pages_of_the_site(articles, classifier):
    untrained = plain(pagesight.extract(articles[3], "news")[0])
    assert [name for name, value in story(3).items() if untrained[name] != value] == ["authors", "published", "body"]
    for site in (False, True):
        records = pagesight.extract(articles[3:], "news", classifier=classifier, site=site)
        assert list(map(plain, records)) == [story(3), story(4)]
    assert (classifier.fields, classifier.notices) == (("title", "authors", "published", "body"), ())


def test_it_carries_over_to_a_site_in_another_font_and_size(render_html, classifier):
    page = render_html(article(4, "font: 20px sans-serif; margin: 30px 90px; color: #222"))
    assert plain(pagesight.extract(page, "news", classifier=classifier)[0]) == story(4)


def test_it_does_no_harm_on_an_unfamiliar_page(render_html, classifier):
    record = story(2)
    page = render_html(
        f"<h2>{record['title']}</h2><small>By {WRITERS[2]}, 22 April 2031</small>"
        + "".join(f"<p>{line}</p>" for line in record["body"].split("\n\n"))
    )
    assert plain(pagesight.extract(page, "news", classifier=classifier)[0]) == record


def test_the_commands_learn_a_list_and_predict_without_the_extra(shops, cli, tmp_path):
    (first, rows), (second, expected) = shops
    first.save("first.pagesight")
    second.save("second.pagesight")
    (tmp_path / "right.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    status, _, err = cli("train", "first.pagesight", "--fields", FIELDS, "--records", "right.jsonl", "-o", "shop.json")
    assert (status, err) == (0, ["Learned item, price from 1 document, written to shop.json"])
    prices = [row["price"] for row in expected]
    assert [record["price"] for record in pagesight.extract(second, fields=FIELDS)] != prices
    program = "import sys; sys.modules.update(sklearn=None, scipy=None); from pagesight.cli import main; main()"
    arguments = ["extract", "second.pagesight", "--fields", FIELDS, "--classifier", "shop.json"]
    done = subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True, check=True)
    assert [json.loads(line)["price"] for line in done.stdout.splitlines()] == prices


def test_training_gives_the_same_file_twice_and_reports_what_it_cannot_find(shops, tmp_path):
    page, rows = shops[0]
    for name in "ab":
        trained = pagesight.train(page, [*rows, {"item": "Glass bowl", "price": None}], fields=FIELDS)
        trained.save(tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert [(notice.code, notice.field) for notice in trained.notices] == [("value-not-found", "item")]


def test_extracted_records_serve_as_examples(shops):
    pages = [page for page, _ in shops]
    trained = pagesight.train(pages, pagesight.extract(pages, fields=FIELDS), fields=FIELDS)
    assert (trained.fields, trained.notices) == (("item", "price"), ())


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (None, "cannot read the records"),
        ('{"item": "Blue kettle"}\n[1]', "line 2"),
        ('{"item": "Blue kettle", "_source": "other.html"}', "no record has 'shop.pagesight'"),
        ('{"item": "Glass bowl", "cost": 3}', "none of the records' values"),
    ],
)
def test_faulty_records_are_one_line_and_leave_no_file(shops, cli, tmp_path, lines, words):
    shops[0][0].save("shop.pagesight")
    if lines:
        (tmp_path / "right.jsonl").write_text(lines)
    status, _, (line,) = cli("train", "shop.pagesight", "--fields", FIELDS, "--records", "right.jsonl", "-o", "c.json")
    assert (status, words in line, (tmp_path / "c.json").exists()) == (2, True, False)


def test_the_missing_extra_is_one_line(shops, monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn.ensemble", None)
    with pytest.raises(pagesight.UsageError, match=r"install.*\[train\]"):
        pagesight.train(*shops[0], fields=FIELDS)


DAMAGE = {
    "cut short": (lambda stored: json.dumps(stored)[:500], "damaged"),
    "a pickle": (lambda _: "\x80\x04\x95", "not a classifier"),
    "another format": (lambda stored: stored | {"format": "pagesight-report"}, "not a classifier"),
    "a later version": (lambda stored: stored | {"version": 2}, "has version 2"),
    "other features": (lambda stored: stored | {"features": ["size"]}, "damaged"),
    "no trees": (lambda stored: stored | {"fields": {"title": []}}, "damaged"),
    "a loop": (lambda stored: stored | {"fields": {"title": [[[0, 1.0, 0, 1], 0.5]]}}, "damaged"),
    "a loose branch": (lambda stored: stored | {"fields": {"title": [[[0, 1.0, 1, 2], 0.5]]}}, "damaged"),
    "no such feature": (lambda stored: stored | {"fields": {"title": [[[999, 1.0, 1, 1], 0.5]]}}, "damaged"),
    "no probability": (lambda stored: stored | {"fields": {"title": [[7.0]]}}, "damaged"),
    "another schema's": (lambda stored: stored | {"fields": {"price": [[0.5]]}}, "use the schema"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_file_is_one_line(classifier, cli, tmp_path, kind):
    damage, words = DAMAGE[kind]
    file = tmp_path / "news.json"
    classifier.save(file)
    damaged = damage(json.loads(file.read_bytes()))
    file.write_text(damaged if isinstance(damaged, str) else json.dumps(damaged), encoding="latin-1")
    status, out, (line,) = cli("extract", "unread.html", "--schema", "news", "--classifier", file)
    assert (status, out) == (2, "") and words in line and "train" in line
