"""What a site puts around its content: menus, filters, side lists, pagination and a footer."""

from dataclasses import replace
from html import escape

from .domains import Domain
from .listing import make_listing
from .lists import Run
from .markup import Markup
from .texts import brand, person


class Site:
    def __init__(self, markup: Markup, sells: bool) -> None:
        self.markup, self.voice, self.chance = markup, markup.voice, markup.chance
        self.sells = sells
        self.name = brand(self.voice)
        self.landmarks = self.chance.odds(0.55)

    def page(self, title: str, content: str, side: str = "") -> str:
        chance, tag = self.chance, self.markup.tag
        columns = [self._landmark("main", self._breadcrumbs(title) + content, "flex:1;min-width:0")]
        if side:
            columns.insert(chance.one(0, 0, 1), self._landmark("aside", side, "width:230px"))
        body = tag("div", "container", "".join(columns), "display:flex;gap:28px")
        if side and not self.markup.styled and chance.odds(0.15):
            body = f"<table><tr>{''.join(f'<td valign=top>{column}</td>' for column in columns)}</tr></table>"
        body = self._header() + body + self._footer()
        language = f' lang="{self.voice.locale.replace("_", "-")}"' if chance.odds(0.8) else ""
        head = f'<meta charset="utf-8"><title>{escape(title)} | {self.name}</title>{self.markup.stylesheet()}'
        return f"<!doctype html>\n<html{language}><head>{head}</head>\n<body>{body}</body></html>\n"

    def filters(self) -> str:
        chance, voice = self.chance, self.voice
        facets = {voice.phrase(1, 1): self._phrases(3, 9) for _ in range(chance.randint(1, 3))}
        if self.sells:
            step = chance.one(10, 25, 50, 100)
            ranges = [
                f"{voice.money(step * n, 0)} - {voice.money(step * (n + 1), 0)}" for n in range(chance.randint(3, 6))
            ]
            facets |= {voice.head("price"): ranges, voice.head("brand"): [brand(voice) for _ in range(6)]}
        entry = chance.one("{} ({})", "{} <span>{}</span>", '<input type="checkbox"> {} <small>({})</small>')
        return "".join(
            f"<h4>{name}</h4>" + self._links([entry.format(text, chance.randint(1, 140)) for text in texts], "filter")
            for name, texts in facets.items()
        )

    def archive(self) -> str:
        months = [self.voice.today.replace(day=1, month=month) for month in range(self.chance.randint(4, 12), 0, -1)]
        return self._links(
            [f"{self.voice.date(m, 'LLLL y')} ({self.chance.randint(1, 30)})" for m in months], "archive"
        )

    def related(self, domain: Domain, layout: str, most: int) -> str:
        """Other records, told more briefly, which are not what the page is about."""
        listing = make_listing(domain, self.voice, size=self.chance.randint(2, max(2, most)))
        brief = [each for each in listing.attributes if each.always or (each.plain and self.chance.odds(0.25))]
        run = Run(replace(listing, attributes=brief), self.markup, layout, self.chance.one("related", "widget", "box"))
        return self.markup.tag("div", "block", f"<h3>{self.voice.word('related')}</h3>{run.html(listing.records)}")

    def toolbar(self) -> str:
        options = "".join(f"<option>{self.voice.head(each)}</option>" for each in ("name", "date", "price"))
        return self.markup.tag("div", "toolbar", f"{self.voice.word('sorting')} <select>{options}</select>")

    def pagination(self) -> str:
        pages = [str(page) for page in range(1, self.chance.randint(3, 9))]
        return self._links([*pages, self.voice.word("next")], "pagination", across=True)

    def article(self) -> str:
        voice = self.voice
        parts = [f"<p>{escape(person(voice))} · {voice.date(voice.today)}</p>"]
        for _ in range(self.chance.randint(2, 5)):
            parts.append(f"<h2>{voice.phrase(2, 5)}</h2>" * self.chance.odds(0.6) + f"<p>{voice.prose(3, 7)}</p>")
        return "".join(parts)

    def contact(self) -> str:
        voice = self.voice
        lines = [*voice.fake.address().splitlines(), f"{voice.head('phone')}: {voice.fake.phone_number()}"]
        return f"<p>{'<br>'.join(map(escape, lines))}</p>"

    def _phrases(self, fewest: int, most: int) -> list[str]:
        return [self.voice.phrase() for _ in range(self.chance.randint(fewest, most))]

    def _links(self, texts: list[str], role: str, across: bool = False) -> str:
        style = "list-style:none;padding:0" + ";display:flex;flex-wrap:wrap;gap:4px 18px" * across
        return self.markup.tag("ul", role, "".join(f"<li>{self.markup.link(text)}</li>" for text in texts), style)

    def _landmark(self, name: str, content: str, style: str) -> str:
        return self.markup.tag(name if self.landmarks else "div", name, content, style)

    def _menus(self, count: int) -> str:
        menus = [
            f"<div><h5>{self.voice.phrase()}</h5>{self._links(self._phrases(3, 8), 'links')}</div>"
            for _ in range(count)
        ]
        return self.markup.tag("div", "menus", "".join(menus), "display:flex;gap:40px")

    def _header(self) -> str:
        voice, chance = self.voice, self.chance
        parts = [self.markup.tag("div", "logo", self.markup.link(self.name), "font-size:26px;font-weight:700")]
        if self.sells and chance.odds(0.6):
            parts.append(f"<p>{voice.word('offer').format(voice.money(chance.one(20, 49, 75), 0))}</p>")
            parts.append(self.markup.tag("div", "cart", f"{voice.word('total')}: {voice.money(0)}"))
        menu = self._links(chance.some(voice.words("menu"), 4, 9), "menu", across=True)
        parts.append(self._landmark("nav", menu + self._menus(chance.one(0, 0, 0, 3, 5)), ""))
        return self._landmark("header", "".join(parts), "background:#eef1f4;padding:12px")

    def _breadcrumbs(self, title: str) -> str:
        trail = [self.markup.link(text) for text in (self.voice.words("menu")[0], *self._phrases(0, 2))]
        return self.markup.tag("div", "breadcrumb", " › ".join([*trail, escape(title)])) * self.chance.odds(0.5)

    def _footer(self) -> str:
        content = self._menus(self.chance.one(0, 2, 4)) + self.contact() * self.chance.odds(0.5)
        content += f"<p>© {self.voice.today.year} {self.name}</p>"
        if self.chance.odds(0.25):
            content += f"<p>{self.voice.head('updated')}: {self.voice.date(self.voice.today)}</p>"
        return self._landmark("footer", content, "margin-top:30px;padding:12px;background:#eee;font-size:12px")
