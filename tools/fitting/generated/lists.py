"""A whole list in HTML, with its headings and what interrupts it."""

from html import escape

from .cards import Card
from .listing import Listing
from .markup import Markup
from .tables import Table
from .values import Record

# The layouts in which each sort of domain is found, the likelier ones repeated.
LAYOUTS = {
    "cards": ("cards",) * 9 + ("rows",) * 4 + ("pairs", "table", "breaks"),
    "rows": ("rows",) * 7 + ("cards", "cards", "flat", "flat", "lines", "breaks", "definitions", "table", "pairs"),
    "mixed": ("cards", "rows", "table") * 3 + ("pairs", "pairs", "flat", "lines", "breaks", "definitions"),
    "table": ("table",) * 9 + ("lines", "lines", "pairs", "pairs", "rows", "breaks", "flat"),
    "lines": ("lines", "lines", "table", "rows", "breaks", "definitions", "flat"),
    "grid": ("table",),
}


def list_html(listing: Listing, markup: Markup, layout: str) -> str:
    if layout == "table":
        return Table(listing, markup).html()
    chance = markup.chance
    run = Run(listing, markup, layout)
    if listing.group:
        heading_tag, boxed = chance.one("h2", "h2", "div"), chance.odds(0.5)
        style = "font-size:22px;font-weight:700;margin-top:20px"
        sections = [
            markup.tag(heading_tag, "group_heading", escape(heading), style) + run.html(records)
            for heading, records in listing.runs()
        ]
        return "".join(markup.tag("section", "group", each) if boxed else each for each in sections)
    if run.card.boxed and len(listing.records) > 4 and chance.odds(0.14):
        count = chance.one(1, 1, 2, 3)
        featured = Run(listing, markup, "rows" if count == 1 else "cards", "featured")
        return featured.html(listing.records[:count]) + run.html(listing.records[count:])
    return run.html(listing.records)


class Run:
    """Records that follow one another in one layout."""

    def __init__(self, listing: Listing, markup: Markup, layout: str, role: str = "") -> None:
        chance = markup.chance
        self.markup, self.layout = markup, layout
        self.card = Card(listing, markup, layout)
        self.role = role or chance.one("item", "card", listing.key.concept + "_item", "entry")
        self.outer, self.inner = chance.one(("div", "div"), ("div", "div"), ("ul", "li"), ("section", "article"))
        self.across = chance.one(2, 3, 3, 4)
        self.in_rows = layout == "cards" and self.outer == "div" and chance.odds(0.2)
        self.adverts = self.card.boxed and not role and chance.odds(0.15)
        self.states = chance.one("", "", "", "parity", "number", "first")
        self.loose = chance.odds(0.35)
        self.divider = chance.one("", "", "<hr>")
        self.border = chance.one("", "border:1px solid #ddd;", "border-bottom:1px solid #ccc;", "background:#f5f5f5;")

    def html(self, records: list[Record]) -> str:
        items, tag = [self.card.html(record) for record in records], self.markup.tag
        if self.layout == "definitions":
            return tag("dl", "entries", "".join(items))
        if self.layout == "flat":
            return self.divider.join(items)
        if not self.card.boxed:
            if self.loose:
                return tag("div", "text", ("<br>" if self.layout == "lines" else "<br><br>").join(items))
            name = "li" if self.outer == "ul" else "p"
            return tag(self.outer, "entries", "".join(f"<{name}>{item}</{name}>\n" for item in items))
        if self.adverts:
            items.insert(self.markup.chance.randint(1, len(items)), self._advert())
        style = self.border + "padding:10px;" + ("" if self.layout == "cards" else "display:flex;gap:16px")
        items = [tag(self.inner, self.role, item, style, state=self._state(n)) + "\n" for n, item in enumerate(items)]
        grid = (
            f"display:grid;gap:14px;grid-template-columns:repeat({self.across},1fr)" if self.layout == "cards" else ""
        )
        if self.in_rows:
            starts = range(0, len(items), self.across)
            items, grid = [tag("div", "row", "".join(items[at : at + self.across]), grid) for at in starts], ""
        return tag(self.outer, f"{self.role}_list", "".join(items), f"list-style:none;padding:0;{grid}")

    def _state(self, index: int) -> str:
        """A class that differs between records."""
        states = {
            "parity": ("odd", "even")[index % 2],
            "number": f"id-{300 + 7 * index}",
            "first": "first" * (not index),
        }
        return states.get(self.states, "")

    def _advert(self) -> str:
        voice = self.markup.voice
        offer = voice.word("offer").format(voice.money(50, 0))
        return f"<div><small>{voice.word('advert')}</small>{self.markup.picture(180, 60)}<p>{offer}</p></div>"
