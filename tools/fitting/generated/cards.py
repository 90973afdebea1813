"""Records in HTML that are no table: cards, rows, pairs of label and value, and lines of text."""

from dataclasses import dataclass, replace
from html import escape

from .domains import Attribute
from .grids import Piece, template
from .listing import Listing
from .markup import Markup
from .values import Record, type_of

LONG = ("paragraph", "teaser", "address")
SEPARATORS = (" | ", " · ", " – ", " / ", ", ", " • ")
TEXT_STYLES = (
    "",
    "",
    "color:#777;font-size:12px",
    "color:#555",
    "font-style:italic",
    "font-weight:600",
    "font-size:90%",
)
COMPANIONS = ({"price", "old_price"}, {"date", "starts"}, {"starts", "ends"})
LINKED = ("person", "user", "company", "brand", "pick", "email")


@dataclass(frozen=True)
class Slot:
    """How one attribute is written in every record."""

    attribute: Attribute
    template: str
    style: str
    inner: str  # the tag around the value alone, if any


class Card:
    """One random way to write a record, in a layout: cards, rows, pairs, definitions, flat, breaks or lines."""

    def __init__(self, listing: Listing, markup: Markup, layout: str, title_tag: str = "") -> None:
        self.listing, self.markup, self.layout = listing, markup, layout
        self.chance = chance = markup.chance
        self.boxed = layout in ("cards", "rows", "pairs")
        self.labelled = chance.one(0, 0.15, 0.5)
        self.title_tag = title_tag or chance.one("h2", "h3", "h3", "h4", *(("div", "p") if self.boxed else ()))
        self.title_style = f"font-size:{chance.one(14, 16, 18, 20)}px;font-weight:{chance.one(400, 600, 700)}"
        self.linked = not title_tag and chance.odds(0.75)
        self.line_tag = chance.one("div", "div", "p") if self.boxed else "p"
        self.pairing = chance.one("dl", "table", "beside", "above", "under", "list") if layout == "pairs" else ""
        self.date_boxes = self.boxed and listing.domain.name in ("events", "meetings", "news") and chance.odds(0.35)
        self.lines = self._lines([self._slot(each) for each in self._order()])
        self.separators = [self._separator(line) for line in self.lines]
        self.pictured = self.boxed and chance.odds(0.85 if layout == "cards" else 0.4)
        self.caption = self.pictured and not title_tag and chance.odds(0.12)
        self.badges = self.boxed and chance.odds(0.35)
        self.buttons = self._buttons() if chance.odds(0.55 if self.boxed else 0.15) else []
        self.wrapped_from = chance.randint(0, len(self.lines))
        self.keeps_empty = chance.odds(0.3)
        self.explains_gaps = chance.odds(0.4)
        self.marks_sales = chance.odds(0.5)
        self.asides = self._asides() if self.boxed else []
        self.aside_at = chance.randint(1, len(self.lines))
        if title_tag and listing.domain.name != "shop":
            self.buttons = []  # a thing's own page does not link to itself

    def html(self, record: Record) -> str:
        lines = [self._line(line, mark, record) for line, mark in zip(self.lines, self.separators, strict=True)]
        title = record[self.listing.key.id]
        assert title
        buttons = " ".join(self._button(text.format(title.text)) for text in self.buttons)
        if self.layout == "lines":
            return f"{lines[0]} {buttons}"
        if self.layout == "breaks":
            return "<br>".join(filter(None, [*lines, buttons]))
        if self.layout == "definitions":
            return f"<dt>{lines[0]}</dt>" + "".join(f"<dd>{line}</dd>" for line in [*lines[1:], buttons] if line)
        lines.append(self._pairs(record) + (self.markup.tag("div", "actions", buttons) if buttons else ""))
        if not self.boxed:
            return "".join(lines)
        notes = [
            self.markup.tag("div", "note", text, "font-size:12px")
            for text, odds in self.asides
            if self.chance.odds(odds)
        ]
        lines.insert(self.aside_at, "".join(notes))
        body = "".join(lines[: self.wrapped_from]) + self.markup.tag(
            "div", "details", "".join(lines[self.wrapped_from :])
        )
        return self._media(title.text) + self.markup.tag("div", "content", body, "flex:1")

    def _order(self) -> list[Attribute]:
        attributes, key = self.listing.ungrouped, self.listing.key
        others = [each for each in attributes if not each.key and not self._paired(each)]
        leading = [each for each in others if each.leads and self.layout != "definitions" and self.chance.odds(0.45)]
        rest = [each for each in others if each not in leading]
        if len(rest) > 1 and self.chance.odds(0.5):
            rest.insert(self.chance.randrange(len(rest)), rest.pop(self.chance.randrange(len(rest))))
        prices = [each for each in rest if each.concept in ("price", "old_price")]
        if len(prices) == 2:
            at = rest.index(prices[0])
            rest = [each for each in rest if each not in prices]
            rest[at:at] = self.chance.sample(prices, 2)
        if self.layout == "cards" and rest and rest[-1].plain and self.chance.odds(0.12):
            leading.append(rest.pop())
        return [*leading, key, *rest]

    def _paired(self, attribute: Attribute) -> bool:
        return bool(self.pairing) and not attribute.key and attribute.kind not in ("paragraph", "teaser")

    def _slot(self, attribute: Attribute) -> Slot:
        chance = self.chance
        style = "font-weight:700;font-size:17px" if attribute.concept == "price" and chance.odds(0.7) else ""
        inner = chance.one("", "", "span", "span", "strong", *(("a", "a") if attribute.kind in LINKED else ()))
        words = template(self.listing, attribute, self.labelled)
        if attribute.kind == "brand" and self.boxed and chance.odds(0.8):
            words = "{}"
        return Slot(attribute, words, style or chance.choice(TEXT_STYLES), "" if attribute.kind in LONG else inner)

    def _lines(self, slots: list[Slot]) -> list[list[Slot]]:
        if self.layout == "lines":
            return [slots]
        joining = self.chance.one(0, 0.3, 0.6) if self.layout == "cards" else self.chance.one(0.2, 0.6, 0.9)
        lines: list[list[Slot]] = []
        for slot in slots:
            apart = not lines or self._alone(slot) or self._alone(lines[-1][-1])
            close = not apart and {slot.attribute.concept, lines[-1][-1].attribute.concept} in COMPANIONS
            if apart or not self.chance.odds(0.75 if close else joining):
                lines.append([])
            lines[-1].append(slot)
        for line in lines:
            if [slot.attribute.concept for slot in line] == ["starts", "ends"] and self.chance.odds(0.7):
                line[:] = [replace(slot, template="{}") for slot in line]  # a span of time
        return lines

    def _alone(self, slot: Slot) -> bool:
        attribute = slot.attribute
        return attribute.key or attribute.kind in LONG or (self.date_boxes and attribute.kind == "date")

    def _separator(self, line: list[Slot]) -> str:
        """A space or a comma parts values only where their ends are plain to see."""
        bare = [type_of(slot.attribute) for slot in line if slot.template == "{}"]
        texts = sum(each not in ("money", "date", "time") for each in bare)
        voice, concepts = self.listing.voice, [slot.attribute.concept for slot in line]
        if line[-1].template == "{}" and concepts == ["date", "starts"]:
            return self.chance.one(f" {voice.word('at')} ", ", ", " ", " - ")
        if len(bare) == 2 and concepts == ["starts", "ends"]:
            return self.chance.one(" - ", "–")
        if set(concepts) == {"price", "old_price"}:
            return " "
        if not texts and not voice.thousands.isspace() and self.chance.odds(0.5):
            return " "
        unclear = (", ", " – ") if texts > 1 else ()
        return self.chance.choice([mark for mark in SEPARATORS if mark not in unclear])

    def _asides(self) -> list[tuple[str, float]]:
        """Lines that are no attribute's, each with the share of records that have it."""
        if self.listing.domain.name != "shop":
            return [(self.chance.one("♡", "•••", "›"), 1)] * self.chance.odds(0.15)
        texts = [*self.listing.voice.words("asides"), "♡", '− <input size="2" value="1"> +']
        return [(text, self.chance.one(0.3, 0.6, 1, 1)) for text in self.chance.some(texts, 0, 3)]

    def _buttons(self) -> list[str]:
        voice = self.listing.voice
        if self.listing.domain.name == "shop":
            return self.chance.some(voice.words("buy_button"), 1, 2)
        return [voice.word("more_about" if self.boxed and self.chance.odds(0.25) else "more")]

    def _button(self, text: str) -> str:
        style = "display:inline-block;padding:4px 10px;background:#264;color:#fff" if self.boxed else ""
        return self.markup.tag("a", "button", escape(text), style, ' href="#"')

    def _line(self, line: list[Slot], separator: str, record: Record) -> str:
        pieces = [(slot, Piece(slot.attribute, v, slot.template)) for slot in line if (v := record[slot.attribute.id])]
        tag = self.markup.tag
        if self.layout in ("lines", "breaks", "definitions"):
            return separator.join(self._piece(slot, piece) for slot, piece in pieces)
        if not pieces and self.explains_gaps and line[0].attribute.concept in ("price", "salary"):
            return tag(self.line_tag, self.markup.role(line[0].attribute), self.listing.voice.words("no_price")[0])
        if not pieces:
            return tag(self.line_tag, self.markup.role(line[0].attribute), "") if self.keeps_empty else ""
        if len(line) > 1:
            spans = [self._element("span", slot, piece, record) for slot, piece in pieces]
            return tag(self.line_tag, "meta_line", separator.join(spans))
        slot, piece = pieces[0]
        if self.date_boxes and slot.attribute.kind == "date" and slot.template == "{}":
            return self._date_box(piece)
        return self._element(self.title_tag if slot.attribute.key else self.line_tag, slot, piece, record)

    def _element(self, name: str, slot: Slot, piece: Piece, record: Record) -> str:
        role, style = self.markup.role(slot.attribute), slot.style
        if slot.attribute.key:
            style = "" if name == "h1" else self.title_style
        reduced = any(each.kind == "former" and record[each.id] for each in self.listing.attributes)
        if slot.attribute.concept == "price" and reduced and self.marks_sales:
            role, style = "sale_price", f"{style};color:#c00"
        return self.markup.tag(name, role, self._piece(slot, piece), style)

    def _piece(self, slot: Slot, piece: Piece) -> str:
        value = self.markup.value(piece)
        if (slot.attribute.key and self.linked) or (slot.inner == "a" and not slot.attribute.key):
            value = self.markup.link(value)
        elif slot.inner not in ("", "a"):
            value = f"<{slot.inner}>{value}</{slot.inner}>"
        return escape(slot.template).format(value)

    def _date_box(self, piece: Piece) -> str:
        assert piece.value.day
        voice = self.listing.voice
        parts = {"day": "d", "month": "MMM"} | ({"year": "y"} if "y" in voice.date_format else {})
        boxes = [self.markup.tag("div", role, voice.date(piece.value.day, part)) for role, part in parts.items()]
        return self.markup.tag("div", "date_box", " ".join(boxes), "width:60px;text-align:center;background:#eee")

    def _pairs(self, record: Record) -> str:
        tag = self.markup.tag
        pairs = [
            (escape(self.listing.heads[each.concept]), self.markup.value(Piece(each, value)))
            for each in self.listing.ungrouped
            if self._paired(each) and (value := record[each.id])
        ]
        if not pairs:
            return ""
        if self.pairing == "dl":
            items = "".join(f"<dt>{label}</dt><dd>{value}</dd>" for label, value in pairs)
            return tag("dl", "facts", items, "display:grid;grid-template-columns:150px auto")
        if self.pairing == "table":
            return tag(
                "table", "facts", "".join(f"<tr><td>{label}:</td><td>{value}</td></tr>" for label, value in pairs)
            )
        if self.pairing == "list":
            return tag("ul", "facts", "".join(f"<li><b>{label}:</b> {value}</li>" for label, value in pairs))
        name, step = "span" if self.pairing == "beside" else "div", -1 if self.pairing == "under" else 1
        boxes = [[tag(name, "label", label, "color:#777"), tag(name, "value", value)][::step] for label, value in pairs]
        style = "" if self.pairing == "beside" else "display:flex;flex-wrap:wrap;gap:8px 28px"
        return tag("div", "facts", "".join(tag("div", "fact", " ".join(box)) for box in boxes), style)

    def _media(self, title: str) -> str:
        markup, content = self.markup, ""
        if self.pictured:
            content = markup.link(markup.picture(*((180, 140) if self.layout == "cards" else (90, 70)), alt=title))
        if self.caption:
            content += markup.tag("div", "caption", escape(title), "font-size:11px;max-width:180px")
        if self.badges and self.chance.odds(0.35):
            badge = self.listing.voice.word("badges")
            if self.listing.domain.name == "shop" and self.chance.odds(0.5):
                badge = f"-{self.chance.randint(1, 8) * 5}%"
            content += markup.tag("span", "badge", badge, "background:#c22;color:#fff;font-size:11px;padding:2px")
        return markup.tag("div", "media", content) if content else ""
