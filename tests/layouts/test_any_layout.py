"""The same records come back from any layout that a person could read."""

import random
from datetime import date, timedelta
from decimal import Decimal

import pytest
from layouts.builders import each, read, site, table

SCHEMA = {
    "name": "books",
    "fields": {
        "title": "title",
        "author": "person",
        "pages": "integer",
        "price": {"type": "money", "optional": True},
        "published": {"type": "date", "optional": True},
    },
}
OPTIONAL = ("price", "published")
OPENINGS = ("A Short History of", "Notes on", "The Secret Life of", "Understanding", "In Search of", "Living with")
SUBJECTS = ("Tidal Rivers", "Wild Bees", "the Night Sky", "Modern Bridges", "Forgotten Languages", "Alpine Weather")
GIVEN_NAMES = ("Ada", "Omar", "Mei", "Jonas", "Priya", "Tomás", "Ingrid", "Kwame", "Zorvik", "Anne-Marie", "J. R.")
SURNAMES = ("Byron", "Haddad", "Chen", "van Dijk", "Nair", "Ferreira", "O'Neill", "Mensah", "Talmuq", "Stone")
STYLES = (
    *("", "font-weight: bold", "font-style: italic", "color: #a4161a", "color: #555; font-size: 13px"),
    *("font-size: 18px", "font-family: serif", "color: #0645ad; text-decoration: underline"),
)


def invent_books(chance):
    titles = chance.sample([f"{opening} {subject}" for opening in OPENINGS for subject in SUBJECTS], 12)
    books = [
        {
            "title": title,
            "author": f"{chance.choice(GIVEN_NAMES)} {chance.choice(SURNAMES)}",
            "pages": chance.randint(48, 920),
            "price": Decimal(chance.randint(499, 8999)) / 100,
            "published": date(2015, 1, 1) + timedelta(chance.randint(0, 3600)),
        }
        for title in titles[: chance.randint(6, 12)]
    ]
    for field in OPTIONAL:
        for book in chance.sample(books, chance.randint(0, len(books) // 3)):
            book[field] = None
    return books


def print_books(books, chance, labelled):
    """Each book as a mapping from field to markup, in one random order and with one random style to a field."""
    formats = {
        "title": "{}",
        "author": "{}" if labelled else chance.choice(["{}", "by {}"]),
        "pages": "{}" if labelled else "{} pages",
        "price": chance.choice(["${:.2f}", "£{:.2f}", "{:.2f} EUR"]),
        "published": chance.choice(["{:%Y-%m-%d}", "{0.day} {0:%B %Y}", "{0:%b} {0.day}, {0.year}"]),
    }
    order = chance.sample(list(formats), len(formats))
    spans = {field: f'<span style="{chance.choice(STYLES)}">{formats[field]}</span>' for field in order}
    return [{field: spans[field].format(book[field]) if book[field] else "" for field in order} for book in books]


def present(book):
    return [markup for markup in book.values() if markup]


def as_table(books, chance):
    rules = chance.choice(["", "td, th { border: 1px solid #bbb }", "tbody tr:nth-child(odd) { background: #eef }"])
    return table([field.title() for field in books[0]], [book.values() for book in books]), rules


def as_list(books, chance):
    items = each("<li>{}</li>", ["<br>".join(present(book)) for book in books])
    return f"<ul>{items}</ul>", f"main li {{ margin: 18px 0; list-style: {chance.choice(['disc', 'none'])} }}"


def as_cards(books, chance):
    cards = each("<article>{}</article>", [each("<div>{}</div>", present(book)) for book in books])
    frame = chance.choice(["border: 1px solid #bbb", "background: #f1f5f9"])
    grid = f"section {{ display: grid; grid-template-columns: repeat({chance.randint(2, 4)}, 1fr); gap: 20px }}"
    return f"<section>{cards}</section>", f"{grid} article {{ {frame}; padding: 12px }}"


def as_lines(books, chance):
    separator = chance.choice([" · ", " | ", " — ", "; "])
    return each("<p>{}</p>", [separator.join(present(book)) for book in books]), ""


def as_terms(books, chance):
    term = chance.choice(["title", "author"])
    entries = [
        f"<dt>{book[term]}</dt>" + each("<dd>{}</dd>", [markup for markup in present(book) if markup != book[term]])
        for book in books
    ]
    return f"<dl>{''.join(entries)}</dl>", "dt { margin-top: 14px }"


def as_labelled_terms(books, chance):
    entries = [
        "".join(f"<dt>{field.title()}:</dt><dd>{markup}</dd>" for field, markup in book.items() if markup)
        for book in books
    ]
    parting = chance.choice(["margin: 26px 0", "border-top: 1px solid #bbb; padding-top: 12px"])
    return each("<dl>{}</dl>", entries), f"dl {{ display: grid; grid-template-columns: 90px 1fr; {parting} }}"


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("layout", [as_table, as_list, as_cards, as_lines, as_terms, as_labelled_terms])
def test_records_come_back(render_html, layout, seed):
    books = invent_books(random.Random(seed))
    chance = random.Random(f"{layout.__name__} {seed}")
    content, css = layout(print_books(books, chance, labelled=layout in (as_table, as_labelled_terms)), chance)
    intro = chance.choice(["", f"Showing {len(books)} of 214 books. Orders over $25.00 are delivered free of charge."])
    after = chance.choice(["", "<p>Page 1 of 18 <a href='/2'>Next page</a></p>"])
    html = site("Catalogue", content + after, css, intro, side_bar=chance.choice(["left", "right", None]))
    assert read(render_html(html), SCHEMA) == books
