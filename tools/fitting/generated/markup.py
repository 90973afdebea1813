"""One site's habits of markup: its class names, its stylesheet if it has one, and how it writes a value."""

import re
from html import escape

from .chance import Chance
from .domains import Attribute
from .grids import Piece
from .values import type_of
from .voice import Voice

PIXEL = "data:image/gif;base64,R0lGODlhAQABAIAAAMLCwgAAACH5BAAAAAAALAAAAAABAAEAAAICRAEAOw=="
UTILITIES = ("mt-2", "mb-1", "text-sm", "flex", "px-3", "col-6", "d-block", "fw-500", "small", "row", "w-full", "gap-2")
FORMER_CLASSES = ("old-price", "price-old", "was-price", "price--compare", "list-price", "strike", "price original")
ITEMPROPS = {
    "price": "price",
    "author": "author",
    "posted": "datePublished",
    "date": "startDate",
    "brand": "brand",
    "phone": "telephone",
    "summary": "description",
    "rating": "ratingValue",
    "address": "address",
}


class Markup:
    def __init__(self, voice: Voice) -> None:
        self.voice = voice
        self.chance = chance = voice.chance
        self.styled = chance.odds(0.5)
        self.convention = chance.one("plain", "plain", "bem", "camel", "prefixed", "hashed", "utility", "none")
        self.prefix = chance.one("item", "card", "entry", "result", "list", "teaser", "tile")
        self.microdata = chance.odds(0.2)
        self.time_tags = chance.odds(0.35)
        self.money_parts = chance.one("", "", "", "symbol", "cents")
        self.former_mark = chance.one("del", "s", "class", "class", "class")
        self.former_class = chance.choice(FORMER_CLASSES)
        self.highlights = chance.odds(0.08)
        self.seed = str(chance.random())
        self.rules: dict[str, str] = {}

    def tag(self, name: str, role: str, content: str, style: str = "", extra: str = "", state: str = "") -> str:
        """An element whose classes stand for its role, in the site's convention, and for its state."""
        classes = self._classes(role) if role else ""
        if classes:
            classes = f"{classes} {state}".strip()
            extra += f' class="{classes}"'
        if style and self.styled:
            if classes and self.rules.setdefault(classes, style) == style and self.convention != "utility":
                return f"<{name}{extra}>{content}</{name}>"
            extra += f' style="{style}"'
        return f"<{name}{extra}>{content}</{name}>"

    def link(self, content: str) -> str:
        return f'<a href="/p/{self.chance.randrange(10**5)}">{content}</a>'

    def picture(self, width: int, height: int, alt: str = "") -> str:
        return f'<img src="{PIXEL}" width="{width}" height="{height}" alt="{escape(alt)}">'

    def stylesheet(self) -> str:
        if not self.styled:
            return ""
        one = self.chance.one
        font = f"{one(13, 14, 16)}px/1.4 {one('sans-serif', 'sans-serif', 'serif')}"
        rules = [
            f"body{{margin:0 {one(0, 20, 60)}px;font:{font}}}",
            f"a{{color:{one('inherit', '#06c', '#a21')};text-decoration:{one('none', 'none', 'underline')}}}",
            one("", "h2,h3,h4,p{margin:4px 0}"),
        ]
        if self.convention != "utility":
            rules += [f'[class="{classes}"]{{{style}}}' for classes, style in self.rules.items()]
        return f"<style>{''.join(rules)}</style>"

    def role(self, attribute: Attribute) -> str:
        """What the site's developer calls an attribute, which is not always telling."""
        habit = Chance(self.seed + attribute.concept)
        if attribute.key:
            return habit.one("title", "name", "heading", attribute.concept)
        return habit.choice(attribute.field_names) if habit.odds(0.75) else habit.one("meta", "info", "value", "text")

    def value(self, piece: Piece) -> str:
        attribute, text = piece.attribute, escape(piece.value.text).replace("\n", "<br>")
        if type_of(attribute) == "money":
            text = self._money(text)
        if attribute.kind == "former":
            return self._former(text)
        if attribute.key and self.highlights and " " in piece.value.text:
            words = text.split(" ")
            at = self.chance.randrange(len(words))
            text = " ".join([*words[:at], f"<em>{words[at]}</em>", *words[at + 1 :]])
        if self.time_tags and piece.value.day:
            text = f'<time datetime="{piece.value.day}">{text}</time>'
        if self.microdata and (name := "name" if attribute.key else ITEMPROPS.get(attribute.concept)):
            text = f'<span itemprop="{name}">{text}</span>'
        return text

    def _money(self, text: str) -> str:
        if self.money_parts == "cents":
            return re.sub(rf"(\{self.voice.decimal}\d\d)(?!\d)", r"<sup>\1</sup>", text)
        if self.money_parts == "symbol":
            return re.sub(r"[$£€₽]|zł", lambda symbol: self.tag("span", "currency", symbol[0]), text)
        return text

    def _former(self, text: str) -> str:
        if self.former_mark != "class":
            return f"<{self.former_mark}>{text}</{self.former_mark}>"
        style = ' style="text-decoration:line-through;color:#888"' if self.styled else ""
        telling = not self.styled or self.convention not in ("hashed", "utility", "none")
        return f'<span class="{self.former_class if telling else "x"}"{style}>{text}</span>'

    def _classes(self, role: str) -> str:
        words, habit = re.split("[_ ]", role), Chance(self.seed + role)
        return {
            "plain": "-".join(words),
            "bem": f"{self.prefix}__{'-'.join(words)}",
            "camel": self.prefix + "".join(word.title() for word in words),
            "prefixed": f"field field-{'_'.join(words)}",
            "hashed": habit.code("css-?#??#?").lower(),
            "utility": " ".join(habit.some(UTILITIES, 1, 3)),
            "none": "",
        }[self.convention]
