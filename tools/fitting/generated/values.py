"""Values of each kind, as printed and as they are to be extracted."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .chance import Chance
from .domains import Attribute
from .texts import TEXTS, person
from .voice import Voice


@dataclass(frozen=True)
class Value:
    text: str  # with a newline where the page breaks the line
    gold: Any
    day: dt.date | None = None


Record = dict[str, Value | None]


@dataclass(frozen=True)
class Draw:
    """One value to be made, with what it may depend on."""

    voice: Voice
    attribute: Attribute
    earlier: list[Record]
    record: Record
    seed: str
    symbols: bool

    @property
    def habit(self) -> Chance:
        """Choices that come out the same for the whole column."""
        return Chance(self.seed + self.attribute.concept)

    def amount(self, concept: str) -> float:
        value = self.record[concept]
        return value.gold if value else 0

    def above(self) -> Value | None:
        return self.earlier[-1][self.attribute.id] if self.earlier else None

    def text(self, text: str) -> Value:
        text = " ".join(text.split())
        return Value(text, text)

    def number(self, amount: float, digits: int = 0, unit: str = "") -> Value:
        amount = round(amount, digits) if digits else round(amount)
        return Value(f"{self.voice.number(amount, digits)} {unit}".strip(), amount)

    def money(self, amount: float, whole: bool = False) -> Value:
        digits = 0 if whole else self.voice.cents
        amount = round(amount, digits)
        return Value((self.voice.money if self.symbols else self.voice.number)(amount, digits), amount)

    def date(self, day: dt.date) -> Value:
        day = self.voice.unambiguous(day)
        text = self.voice.date(day)
        if "y" not in self.voice.date_format:
            return Value(text, f"--{day:%m-%d}", day)
        if self.attribute.concept in STAMPED and self.habit.odds(0.35):
            hour, minute = self.voice.chance.randrange(24), self.voice.chance.randrange(60)
            text += self.habit.one(" ", ", ", " - ") + self.voice.time(hour, minute)
        return Value(text, day.isoformat(), day)


YEN = 110
STAMPED = ("posted", "updated", "last_reply")


def _date(draw: Draw) -> Value:
    step = draw.habit.one(2, 6, 20) * (-1 if draw.attribute.concept in STAMPED else draw.habit.one(1, 1, -1))
    return draw.date(draw.voice.today + dt.timedelta(step * (len(draw.earlier) + draw.voice.chance.random())))


def _shifted(draw: Draw, concept: str, direction: int) -> Value:
    base = draw.record[concept]
    assert base and base.day
    return draw.date(base.day + dt.timedelta(direction * draw.voice.chance.randint(2, draw.habit.one(9, 60, 700))))


def _time(draw: Draw, offset: str) -> Value:
    start = Chance(f"{draw.seed}{len(draw.earlier)}").randrange(12) * 15 + Chance(draw.seed).one(8, 9, 13, 17) * 60
    hour, minute = divmod(start + int(offset), 60)
    return Value(draw.voice.time(hour % 24, minute), f"{hour % 24:02}:{minute:02}")


def _money(draw: Draw, low: str, high: str) -> Value:
    amount = draw.voice.chance.spread(float(low), float(high))
    if draw.voice.language == "ja":
        return draw.money(int(amount) * YEN)
    return draw.money(int(amount) + draw.voice.chance.one(0, 0.5, 0.9, 0.95, 0.99, amount % 1))


def _round(draw: Draw, low: str, high: str) -> Value:
    return draw.money(round(draw.voice.chance.spread(float(low), float(high)), -1), Chance(draw.seed).odds(0.7))


def _former(draw: Draw) -> Value:
    price = draw.amount("price")
    markup = 1 + int(price * draw.voice.chance.uniform(0.1, 0.6))
    return draw.money(price + markup)


def _debit(draw: Draw) -> Value | None:
    return draw.money(draw.voice.chance.spread(2, 400)) if len(draw.earlier) % 4 != draw.habit.randrange(3) else None


def _balance(draw: Draw) -> Value:
    above = draw.above()
    return draw.money(
        (above.gold if above else draw.habit.uniform(5e3, 9e3)) + draw.amount("credit") - draw.amount("debit")
    )


def _rank(draw: Draw) -> Value:
    return Value(f"{len(draw.earlier) + 1}{draw.habit.one('', '', '.')}", len(draw.earlier) + 1)


def _year(year: int) -> Value:
    return Value(str(year), year)


def _people(draw: Draw) -> Value:
    names = [person(draw.voice) for _ in range(draw.voice.chance.randint(1, 4))]
    mark = draw.habit.one(", ", ", ", "; ")
    last = draw.habit.one(mark, f" {draw.voice.word('and')} ")
    return Value(last.join(filter(None, [mark.join(names[:-1]), names[-1]])), names)


def _address(draw: Draw) -> Value:
    lines = [" ".join(line.split()) for line in draw.voice.fake.address().splitlines()]
    return Value("\n".join(lines), " ".join(lines))


def _usual(draw: Draw, concept: str) -> Value:
    """Mostly, or always, the same word."""
    varies = draw.voice.chance.odds(draw.habit.one(0, 0.4))
    return draw.text(draw.voice.word(concept) if varies else draw.voice.words(concept)[0])


def _integer(draw: Draw, low: str, high: str, unit: str = "") -> Value:
    return draw.number(draw.voice.chance.spread(int(low), int(high)), 0, unit)


def _number(draw: Draw, low: str, high: str, digits: str, unit: str = "") -> Value:
    return draw.number(draw.voice.chance.uniform(int(low), int(high)), int(digits), unit)


def _near(draw: Draw, concept: str, factor: float) -> Value:
    return draw.number(draw.amount(concept) * factor, 4 if concept == "buy" else 2)


def _written(write: Callable[[Voice], str]) -> Callable[[Draw], Value]:
    return lambda draw: draw.text(write(draw.voice))


# For each kind: the type of its field, and a function of the draw and the attribute's arguments.
KINDS: dict[str, tuple[str, Callable[..., Value | None]]] = {
    **{kind: (field_type, _written(write)) for kind, (field_type, write) in TEXTS.items()},
    "above": ("number", lambda draw, concept: _near(draw, concept, draw.voice.chance.uniform(1.01, 1.05))),
    "address": ("text", _address),
    "amount": ("money", lambda draw: draw.money(draw.amount("quantity") * draw.amount("unit_price"))),
    "balance": ("money", _balance),
    "below": ("number", lambda draw, concept: _near(draw, concept, draw.voice.chance.uniform(0.95, 0.99))),
    "change": (
        "number",
        lambda draw: draw.number(draw.voice.chance.uniform(0.1, 9) * draw.voice.chance.one(1, -1), 1, "%"),
    ),
    "code": ("text", lambda draw, *patterns: draw.text(draw.voice.chance.code(draw.habit.choice(patterns)))),
    "credit": ("money", lambda draw: None if draw.record["debit"] else draw.money(draw.voice.chance.spread(20, 2500))),
    "date": ("date", _date),
    "debit": ("money", _debit),
    "earlier": ("date", lambda draw, concept: _shifted(draw, concept, -1)),
    "falling": (
        "integer",
        lambda draw, top: draw.number(int(top) * 0.93 ** (len(draw.earlier) + draw.voice.chance.random())),
    ),
    "former": ("money", _former),
    "integer": ("integer", _integer),
    "later": ("date", lambda draw, concept: _shifted(draw, concept, 1)),
    "money": ("money", _money),
    "number": ("number", _number),
    "part": ("money", lambda draw, concept, parts: draw.money(max(1, draw.amount(concept) / int(parts)))),
    "people": ("person[]", _people),
    "percent": ("number", lambda draw: draw.number(draw.voice.chance.spread(1, 30), 1, draw.habit.one("%", ""))),
    "pick": ("text", lambda draw, concept: draw.text(draw.voice.word(concept))),
    "rank": ("integer", _rank),
    "rest": ("integer", lambda draw, whole, *parts: draw.number(draw.amount(whole) - sum(map(draw.amount, parts)))),
    "rising": ("integer", lambda draw: draw.number(len(draw.earlier) * 7 + draw.voice.chance.randint(1, 7))),
    "round": ("money", _round),
    "saving": ("money", lambda draw: draw.money(draw.amount("old_price") - draw.amount("price"))),
    "tax": (
        "number",
        lambda draw: draw.number(draw.habit.one(19, 20, 21) if draw.voice.chance.odds(0.8) else 7, 0, "%"),
    ),
    "taxed": ("money", lambda draw, concept: draw.money(draw.amount(concept) * 1.2)),
    "time": ("time", _time),
    "usual": ("text", _usual),
    "year": ("integer", lambda draw: _year(draw.voice.today.year - draw.voice.chance.randrange(15))),
    "years": ("integer", lambda draw: _year(draw.voice.today.year - 14 + len(draw.earlier))),
}
DEPENDENT_DATES = ("earlier", "later")


def type_of(attribute: Attribute) -> str:
    return "title" if attribute.key and attribute.kind == "job" else KINDS[attribute.kind][0]
