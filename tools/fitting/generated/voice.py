"""How one site writes: its language, its made-up names, and its formats for numbers, money, dates and times."""

import datetime as dt
from functools import cache

from babel.dates import format_date
from faker import Faker
from faker.providers.lorem.en_US import Provider as EnglishWords

from .chance import Chance
from .domains import concepts

# For each locale: the thousands and decimal marks, then the formats of money and of dates.
LOCALES = {
    "en_US": (",.", "${};${};$ {};USD {};US${}", "MMM d, y;MMMM d, y;MM/dd/y;M/d/yy;EEEE, MMMM d, y;MMM d;EEE, MMM d"),
    "en_GB": (",.", "£{};£{};€{};{} GBP", "d MMMM y;d MMM y;dd/MM/y;dd-MMM-y;EEE d MMM;EEEE d MMMM y;dd MMM yy"),
    "de_DE": (".,", "{} €;{} €;€ {};{} EUR", "dd.MM.y;dd.MM.yy;d. MMMM y;EEE, dd.MM.y;EEEE, d. MMMM;dd.MM."),
    "fr_FR": (" ,", "{} €;{}€;{} EUR", "dd/MM/y;d MMMM y;EEEE d MMMM;d MMM y"),
    "es_ES": (".,", "{} €;{}€", "dd/MM/y;d 'de' MMMM 'de' y;d MMM y;dd-MM-y"),
    "nl_NL": (".,", "€ {};€{}", "dd-MM-y;d MMMM y;EEE d MMM;d MMM y"),
    "pl_PL": (" ,", "{} zł;{} PLN", "dd.MM.y;d MMMM y;d MMM y"),
    "ru_RU": (" ,", "{} ₽;{} руб.;{} грн", "dd.MM.y;d MMMM y;d MMMM"),
    "ja_JP": (",.", "{}円;¥{};￥{}", "y年M月d日;y/MM/dd;y.MM.dd;M月d日"),
}
ENGLISH_SHARE = 0.45
LAST_MONTH = 12


@cache
def _faker(locale: str) -> Faker:
    fake = Faker(locale)
    if locale == "en_GB":
        fake.add_provider(EnglishWords)  # or its prose would be Latin
    return fake


class Voice:
    def __init__(self, chance: Chance, languages: list[str]) -> None:
        self.chance = chance
        self.language = "en" if chance.odds(ENGLISH_SHARE) else chance.choice(languages)
        self.locale = chance.choice([each for each in LOCALES if each.startswith(self.language)])
        self.fake = _faker(self.locale)
        self.fake.seed_instance(chance.getrandbits(32))
        marks, money, dates = LOCALES[self.locale]
        thousands, self.decimal = marks[0], marks[1]
        self.thousands = thousands.replace(" ", chance.one(" ", "\N{NO-BREAK SPACE}")) if chance.odds(0.8) else ""
        self.space = "" if self.language == "ja" else " "
        self.cents = 0 if self.language == "ja" or chance.odds(0.15) else 2
        self.money_format = chance.choice(money.split(";"))
        self.date_format = chance.choice([*dates.split(";"), "y-MM-dd"])
        self.twelve_hours = self.language == "en" and chance.odds(0.6)
        self.meridiem = chance.one((" AM", " PM"), ("am", "pm"), (" a.m.", " p.m."))
        self.time_mark = "h" if self.language == "fr" and chance.odds(0.6) else ":"
        self.today = dt.date(2012, 1, 1) + dt.timedelta(chance.randrange(5000))

    def words(self, concept: str) -> list[str]:
        return concepts()[concept].words[self.language]

    def word(self, concept: str) -> str:
        return self.chance.choice(self.words(concept))

    def head(self, concept: str) -> str:
        """A word that can head a column, which a template cannot."""
        return self.chance.choice([word for word in self.words(concept) if "{}" not in word])

    def phrase(self, fewest: int = 1, most: int = 3) -> str:
        return self.space.join(self.fake.words(self.chance.randint(fewest, most))).capitalize()

    def prose(self, fewest: int = 1, most: int = 3) -> str:
        return " ".join(self.fake.sentence(12) for _ in range(self.chance.randint(fewest, most)))

    def number(self, amount: float, digits: int = 0) -> str:
        return f"{amount:,.{digits}f}".translate({ord(","): self.thousands, ord("."): self.decimal})

    def money(self, amount: float, digits: int = 2) -> str:
        return self.money_format.format(self.number(amount, digits))

    def date(self, day: dt.date, pattern: str | None = None) -> str:
        return format_date(day, pattern or self.date_format, locale=self.locale)

    def unambiguous(self, day: dt.date) -> dt.date:
        """A day nearby that cannot be taken for a month in this site's format."""
        if "d/" in self.date_format or "MM-y" in self.date_format:
            return day.replace(day=LAST_MONTH + 1 + day.day // 2)
        return day

    def time(self, hour: int, minute: int) -> str:
        if self.twelve_hours:
            return f"{hour % 12 or 12}:{minute:02}{self.meridiem[hour >= 12]}"
        return f"{hour:02}{self.time_mark}{minute:02}"
