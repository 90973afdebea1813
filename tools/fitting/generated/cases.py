"""The sorts of case: a list in HTML or in PDF, a page about one thing, and a page with nothing to find."""

from dataclasses import dataclass
from html import escape
from typing import Any

from .cards import Card
from .chance import Chance
from .domains import Domain, domains
from .listing import Listing, make_listing
from .lists import LAYOUTS, list_html
from .markup import FORMER_CLASSES, Markup
from .questions import Field, answer, ask, builtin_fields
from .sheets import BUSINESS, Sheet, printable
from .surroundings import Site
from .texts import headline
from .values import type_of
from .voice import Voice

PRINTED_SHARE = 0.24
GROUPED_SHARE = 0.35
COLUMNS_ON_PAPER = 7
PDF_LANGUAGES = ("en", "de", "fr", "es", "nl")
# A required field of one of these types cannot be answered by a list that prints no such value.
TELLING_TYPES = ("money", "date", "time")


@dataclass(frozen=True)
class Case:
    document: str
    content: bytes
    gold: dict[str, Any]


def list_page(chance: Chance, domain: Domain) -> Case:
    voice = Voice(chance, domain.languages)
    layout = chance.choice(LAYOUTS[domain.layouts])
    size = chance.one(1, 2) if domain.builtin and chance.odds(0.1) else None
    symbols = domain.layouts != "grid" or chance.odds(0.5)
    listing = make_listing(domain, voice, size=size, grouped=chance.odds(GROUPED_SHARE), symbols=symbols)
    site = Site(Markup(voice), sells=domain.layouts == "cards" and "money" in map(type_of, domain.attributes))
    title = voice.word("results").format(voice.phrase(1, 2)) if size or chance.odds(0.25) else voice.phrase(1, 4)
    content = f"<p>{voice.prose()}</p>" * chance.odds(0.4) + site.toolbar() * chance.odds(0.25)
    parts = [list_html(listing, site.markup, layout) + site.pagination() * (bool(size) or chance.odds(0.5))]
    if chance.odds(0.15):
        parts.insert(chance.one(0, 1), _decoy(listing, site))
    side = site.filters() if chance.odds(0.7 if site.sells else 0.3) else site.archive() * chance.odds(0.2)
    if domain.layouts != "grid" and len(listing.records) > 3 and chance.odds(0.35):
        most = min(5, len(listing.records) - 1)
        if chance.odds(0.65):
            side += site.related(domain, chance.one("rows", "lines", "breaks"), most)
        else:
            parts.append(site.related(domain, "cards", most))
    if side or size or chance.odds(0.75):
        level = chance.one("h1", "h1", "h1", "h2")
        content = f"<{level}>{escape(title)}</{level}>{content}"
    fields = ask(listing)
    page = site.page(title, content + "".join(parts), side)
    return _case(page, listing, layout, fields, answer(listing, fields), builtin=domain.builtin)


def list_pdf(chance: Chance, domain: Domain) -> Case:
    while True:
        voice = Voice(chance, [each for each in domain.languages if each in PDF_LANGUAGES])
        symbols = domain.layouts != "grid" or chance.odds(0.35)
        listing = make_listing(domain, voice, grouped=chance.odds(GROUPED_SHARE), symbols=symbols)
        if printable(listing):
            break
    layout = "lines" if domain.layouts in ("lines", "rows", "mixed") and chance.odds(0.65) else "table"
    fields = ask(listing)
    return _case(Sheet(listing, layout).pdf(), listing, layout, fields, answer(listing, fields))


def single_page(chance: Chance, domain: Domain) -> Case:
    voice = Voice(chance, domain.languages)
    listing = make_listing(domain, voice, size=1)
    site = Site(Markup(voice), sells=domain.builtin == "products")
    record, fields = listing.records[0], builtin_fields(listing)
    card = Card(listing, site.markup, chance.one("rows", "cards", "pairs"), title_tag="h1")
    content = site.markup.picture(420, 300) * chance.odds(0.6) + site.markup.tag("div", "detail", card.html(record))
    content += f"<h2>{voice.head('summary')}</h2>" + "".join(
        f"<p>{voice.prose(2, 6)}</p>" for _ in range(chance.randint(1, 3))
    )
    if domain.builtin == "products" and chance.odds(0.5):
        rows = [f"<tr><th>{voice.phrase(1, 2)}</th><td>{chance.randint(2, 400)} mm</td></tr>" for _ in range(5)]
        content += f"<table>{''.join(rows)}</table>"
    reviews = [each for each in _speaking(voice) if each.name == "reviews"]
    if domain.builtin == "products" and reviews and chance.odds(0.4):
        content += f"<h2>{voice.head('reviews')}</h2>{list_html(make_listing(reviews[0], voice), site.markup, 'rows')}"
    content += "".join(
        site.related(domain, chance.one("cards", "cards", "rows"), 8) for _ in range(chance.one(0, 1, 1, 2))
    )
    side = site.related(domain, "rows", 5) if chance.odds(0.3) else ""
    records = answer(listing, fields)
    page = site.page(records[0][fields[0].name], content, side)
    return _case(page, listing, "single", fields, records, builtin=domain.builtin, records="one")


def empty_page(chance: Chance, domain: Domain) -> Case:
    voice = Voice(chance, domain.languages)
    listing = make_listing(domain, voice)
    fields = ask(listing)
    site = Site(Markup(voice), sells=domain.builtin == "products")
    needed = {type_of(field.attribute) for field in fields if not field.optional}.intersection(TELLING_TYPES)
    others = [each for each in _speaking(voice) if needed - set(map(type_of, each.attributes))]
    layout = chance.one("article", "contact", "no results", *["unrelated"] * (4 if others else 0))
    title = headline(voice) if layout == "article" else voice.phrase()
    if layout == "unrelated":
        other = chance.choice(others)
        content = list_html(make_listing(other, voice), site.markup, chance.choice(LAYOUTS[other.layouts]))
    elif layout == "no results":
        title, content = voice.word("results").format(title), f"{site.toolbar()}<p>{voice.word('nothing')}</p>"
    else:
        content = site.article() if layout == "article" else f"<p>{voice.prose()}</p>{site.contact()}"
    page = site.page(title, f"<h1>{escape(title)}</h1>{content}", chance.one(site.filters(), site.archive(), ""))
    return _case(page, listing, layout, fields, [])


def pdf_weight(domain: Domain) -> int:
    if domain.name in (*BUSINESS, "menus", "contents", "registers"):
        return 6
    return {"grid": 3, "table": 2, "mixed": 1}.get(domain.layouts, int(domain.name == "papers"))


def _speaking(voice: Voice) -> list[Domain]:
    return [each for each in domains() if voice.language in each.languages]


def _decoy(listing: Listing, site: Site) -> str:
    """A table about something else."""
    voice, own = listing.voice, {each.concept for each in listing.domain.attributes}
    others = [d for d in _speaking(voice) if d.layouts == "grid" and not own & {a.concept for a in d.attributes}]
    if not others:
        return ""
    decoy = make_listing(voice.chance.choice(others), voice)
    return f"<h2>{voice.phrase()}</h2>{list_html(decoy, site.markup, 'table')}<h2>{voice.phrase()}</h2>"


def _case(
    content: str | bytes,
    listing: Listing,
    layout: str,
    fields: list[Field],
    found: list[dict[str, Any]],
    *,
    builtin: str | None = None,
    records: str = "many",
) -> Case:
    document = "page.html" if isinstance(content, str) else "document.pdf"
    gold = {
        "schema": "open",
        "fields": ", ".join(map(str, fields)),
        "key": next(field.name for field in fields if field.attribute.key),
        "records": records,
        **({"builtin": builtin} if builtin else {}),
        "layout": layout,
        "domain": listing.domain.name,
        "language": listing.voice.language,
        "print": isinstance(content, str)
        and _survives_printing(content, listing, layout)
        and listing.voice.chance.odds(PRINTED_SHARE),
        "documents": {document: found},
    }
    return Case(document, content.encode() if isinstance(content, str) else content, gold)


def _survives_printing(page: str, listing: Listing, layout: str) -> bool:
    """Whether the list fits on paper, and still tells its prices apart once its class names are gone."""
    if layout == "table" and len(listing.attributes) > COLUMNS_ON_PAPER:
        return False
    return "<style>" in page or not any(f'class="{name}"' in page for name in FORMER_CLASSES)
