"""Made-up articles and indexes. Real ones are long and rich in markup; people's own pages are often neither."""

from random import Random

_WORDS = """the the the a of of and to in on for with that which after from by was is will has have not they it board
harbour river council school market garden road winter morning people village company plan report money water house
train season children work opened closed voted said found built carried asked began left new old small long early
several local public again never often because although before under between"""
_NAMES = ("Nora Quist", "Ivan Petrov", "Lucy Hale", "Omar Said", "Greta Holm", "Ben Okoro", "Mia Tan")
_MONTHS = ("January", "March", "June", "August", "October")
_WORD_LIST = _WORDS.split()


class Story:
    """One page: its `html`, its `title`, and the texts of its `body`, of which an index has none."""

    def __init__(self, seed: int) -> None:
        self._chance = chance = Random(seed)
        self.body: list[str] = []
        self._longest = chance.choice((16, 22, 22, 30, 60))
        self.title = self._words(3, 8)
        level = chance.choice("1112")
        head = f"<h{level}>{self.title}</h{level}>"
        inner = head + self._index() if seed % 6 == 0 else self._article(head)
        font = f"font:{chance.randint(14, 19)}px {chance.choice(('serif', 'sans-serif'))}"
        style = self._maybe(0.5, font + self._maybe(0.5, ";max-width:720px;margin:auto"))
        top = self._maybe(0.5, self._wrapped(self._links(), "div", "nav", "p"))
        top += self._maybe(0.4 if level == "2" else 0, f"<h1>{self._words(2, 3)}</h1>")
        foot = self._maybe(0.3, f"<footer><small>{self._maybe(0.5, '© 2021 ')}{self._words(4, 9)}</small></footer>")
        inner = self._wrapped(inner, "", "", "div", "article", "main")
        after = self._maybe(0.3, self._comments()) + self._maybe(0.15, self._teasers(chance.randint(2, 4), "h3"))
        after = after if self.body else ""
        self.html = f'<meta charset=utf-8><body style="{style}">{top}{inner}{after}{foot}'

    def _maybe(self, odds: float, html: str) -> str:
        return html if self._chance.random() < odds else ""

    def _wrapped(self, html: str, *tags: str) -> str:
        tag = self._chance.choice(tags)
        return f"<{tag}>{html}</{tag}>" if tag else html

    def _words(self, least: int, most: int) -> str:
        return " ".join(self._chance.choices(_WORD_LIST, k=self._chance.randint(least, most))).capitalize()

    def _sentences(self) -> str:
        words = self._words(12, self._longest).split()
        if self._chance.random() < 0.15:
            words[3] = str(self._chance.randint(1, 30))
        for place in range(self._chance.randint(6, 16), len(words) - 3, 11):
            words[place] += ","
        return " ".join(words) + "."

    def _kept(self, text: str) -> str:
        self.body.append(text)
        return text

    def _date(self) -> str:
        return f"{self._chance.randint(1, 28)} {self._chance.choice(_MONTHS)} {self._chance.randint(2015, 2030)}"

    def _links(self) -> str:
        return " ".join(f"<a href=/{n}>{self._words(1, 1)}</a>" for n in range(self._chance.randint(1, 6)))

    def _credits(self) -> str:
        chance = self._chance
        name = self._maybe(0.6, "By ") + " and ".join(chance.sample(_NAMES, chance.choice((1, 1, 2))))
        parts = chance.sample([name, self._maybe(0.3, "Published ") + self._date()], chance.randint(1, 2))
        tag = chance.choice(("div", "p"))
        return f"<{tag}>{chance.choice((' | ', ', ', '<br>', f'</{tag}><{tag}>')).join(parts)}</{tag}>"

    def _article(self, head: str) -> str:
        chance = self._chance
        if chance.random() < 0.25:
            head += f"<p>{self._wrapped(self._kept(self._words(11, 20) + '.'), 'b', 'b', 'big', 'i')}</p>"
        head = self._wrapped(head + self._maybe(0.7, self._credits()), "", "", "header")
        shape = chance.choice(("plain", "plain", "plain", "rich", "rich", "sections", "sections", "boxes", "breaks"))
        if shape == "plain":
            text = self._paragraphs(1, chance.choice((1, 3, 6)))
        elif shape == "breaks":
            text = "<div>" + "<br><br>".join(self._kept(self._sentences()) for _ in range(chance.randint(2, 5)))
            text += "</div>"
        elif shape == "rich":
            text = self._paragraphs(1, 2) + "".join(self._section() for _ in range(chance.randint(1, 3)))
        elif shape == "boxes":
            boxes = (self._nested(self._paragraphs(1, chance.choice((1, 5)))) for _ in range(chance.randint(2, 4)))
            text = self._maybe(0.6, self._interruption()).join(boxes)
        else:
            parts = [self._paragraphs(1, 3), *(self._section() for _ in range(chance.randint(1, 3)))]
            text = "".join(f'<section style="{self._band()}">{self._nested(part)}</section>' for part in parts)
        if chance.random() < 0.1:
            text += (
                f'<p style="font-style:italic;color:#{chance.choice("0579") * 3}">{self._kept(self._sentences())}</p>'
            )
        return head + self._wrapped(text, "", "div", "div") + self._maybe(0.15, self._credits())

    def _band(self) -> str:
        style = f"padding:20px {self._chance.randint(0, 120)}px;" + self._maybe(0.3, "background:#f3f3ee;")
        return style + self._maybe(0.3, f"font-size:{self._chance.randint(100, 120)}%")

    def _nested(self, html: str) -> str:
        depth = self._chance.randint(0, 3)
        return "<div>" * depth + html + "</div>" * depth

    def _paragraphs(self, least: int, most: int) -> str:
        return "".join(f"<p>{self._kept(self._sentences())}</p>" for _ in range(self._chance.randint(least, most)))

    def _section(self) -> str:
        chance = self._chance
        html = self._maybe(0.5, self._interruption())
        if chance.random() < 0.7:
            html += self._wrapped(self._kept(self._words(2, 6)), "h2", "h2", "h3")
        html += self._wrapped(self._paragraphs(1, 3), "", "", "", "div")
        html += self._maybe(0.2, self._interruption()) + self._maybe(0.2, self._interruption())
        if chance.random() < 0.5:
            items = "".join(f"<li>{self._kept(self._words(3, 8))}</li>" for _ in range(chance.randint(1, 4)))
            html += self._wrapped(items, "ul", "ol")
        elif chance.random() < 0.3:
            cells = (f"<td>{self._kept(self._words(1, 3))}<td>{self._kept(self._words(1, 4))}" for _ in range(3))
            html += f"<table cellpadding=8><tr>{'<tr>'.join(cells)}</table>"
        return html + (self._paragraphs(1, 2) if chance.random() < 0.4 else "")

    def _interruption(self) -> str:
        return self._chance.choice(
            (
                f"<figure><figcaption>{self._words(6, 16)}.</figcaption></figure>",
                f"<aside><p>{self._words(8, 18)}.</p></aside>",
                f"<aside style='background:#eee;padding:16px'><a href=/a>{self._words(3, 6)}</a></aside>",
                f"<p><a href=/b>{self._maybe(0.5, 'Read also: ')}{self._words(4, 9)}</a></p>",
                f"<div>{self._nested(self._chance.choice(('Advertisement', 'Anzeige', 'Sponsored')))}</div>",
            )
        )

    def _comments(self) -> str:
        chance = self._chance
        reply, most = self._maybe(0.7, "<a href=#r>Reply</a>"), chance.randint(1, 2)
        comments = (
            f"<div><div><b>{chance.choice(_NAMES)}</b> {self._date()}</div><div>"
            + "".join(f"<p>{self._sentences()}</p>" for _ in range(chance.randint(most, 2)))
            + f"</div>{reply}</div>"
            for _ in range(chance.randint(2, 12))
        )
        return f"<div>{self._wrapped('Comments', 'h2', 'h3')}{''.join(comments)}</div>"

    def _index(self) -> str:
        return self._teasers(self._chance.randint(3, 12), self._chance.choice(("h2", "h3")))

    def _teasers(self, count: int, heading: str) -> str:
        tag, end = self._chance.choice(("div", "article", "li")), self._chance.choice((".", ".", "…"))
        more, is_dated = self._maybe(0.4, "<a href=/more>Read more</a>"), self._chance.random() < 0.6
        teasers = (
            f"<{tag}><{heading}><a href=/{n}>{self._words(3, 9)}</a></{heading}>{self._credits() * is_dated}"
            f"<p>{self._sentences()[:-1]}{end}</p>{more}</{tag}>"
            for n in range(count)
        )
        return f"<div>{''.join(teasers)}</div>"
