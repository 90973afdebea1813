"""Made-up names and titles."""

from collections.abc import Callable

from .voice import Voice

SYLLABLES = (
    "al",
    "bo",
    "cor",
    "da",
    "el",
    "fin",
    "gra",
    "hu",
    "ix",
    "ka",
    "lum",
    "mo",
    "nor",
    "ox",
    "ra",
    "sen",
    "tek",
)
VARIANTS = ("Pro", "Mini", "XL", "2.0", "500 ml", "(3-pack)", "24 cm", "Classic", "- 1,5 kg", "128GB", "No. 5", "2021")


def brand(voice: Voice) -> str:
    return "".join(voice.chance.some(SYLLABLES, 2, 3)).capitalize()


def product(voice: Voice) -> str:
    chance = voice.chance
    parts = [
        (0.5, brand(voice)),
        (0.7, voice.phrase(1, 3).title()),
        (1, voice.word("goods")),
        (0.3, chance.code(chance.one("??-###", "?##", "####"))),
        (0.5, chance.choice(VARIANTS)),
    ]
    printed = [text for odds, text in parts if chance.odds(odds)]
    return " ".join(printed if len(printed) > 1 else [brand(voice), *printed])


def headline(voice: Voice) -> str:
    chance, text = voice.chance, voice.phrase(4, 9)
    if voice.language == "en" and chance.odds(0.5):
        text = f"{voice.fake.catch_phrase()} {chance.one('to', 'will', 'may', 'can')} {voice.fake.bs()}"
    return chance.one(
        *[text] * 5,
        f"{text}?",
        f"{voice.fake.city()}: {text}",
        f"{text} ({voice.today.year})",
        f"{chance.randint(3, 25)} {text.lower()}",
        f"{person(voice)} – {text}",
    )


def person(voice: Voice) -> str:
    if voice.language in ("pl", "ru"):
        return f"{voice.fake.first_name_male()} {voice.fake.last_name_male()}"
    return voice.fake.name() if voice.chance.odds(0.15) else f"{voice.fake.first_name()} {voice.fake.last_name()}"


def act(voice: Voice) -> str:
    band = voice.phrase(1, 3).title()
    return voice.chance.one(
        band, band.upper(), person(voice), f"{band} + {brand(voice)}", f"{person(voice)}: {band}", voice.phrase(3, 6)
    )


def case(voice: Voice) -> str:
    fake, one = voice.fake, voice.chance.one
    first = one("State", "People", fake.last_name(), fake.company(), person(voice))
    second = one(fake.last_name(), fake.company(), f"City of {fake.city()}", f"{person(voice)}, et al.")
    return f"In re {second}" if voice.chance.odds(0.15) else f"{first} v. {second}"


def dish(voice: Voice) -> str:
    main, side, other = voice.chance.sample(voice.words("foods"), 3)
    return f"{main.capitalize()} {voice.word('with')} {side}" + voice.chance.one("", f" {voice.word('and')} {other}")


def file(voice: Voice) -> str:
    stem = voice.chance.one("-", "_").join(voice.phrase().lower().split())
    return stem + voice.chance.code(voice.chance.one(".pdf", "-#.#.tar.gz", ".zip", "_202#.csv", "/", ".txt"))


TEXTS: dict[str, tuple[str, Callable[[Voice], str]]] = {
    "act": ("title", act),
    "body": ("title", lambda voice: f"{voice.phrase(1, 2).title()} {voice.word('bodies')}"),
    "branch": ("organization", lambda voice: f"{brand(voice)} {voice.chance.one('', '- ')}{voice.fake.city()}"),
    "brand": ("text", brand),
    "car": ("title", lambda voice: f"{brand(voice)} {voice.chance.code('?# 1.# ??')} {voice.phrase(1, 2)}"),
    "case": ("title", case),
    "city": ("place", lambda voice: voice.fake.city()),
    "company": ("organization", lambda voice: voice.fake.company()),
    "country": ("country", lambda voice: voice.fake.country()),
    "currency": ("text", lambda voice: voice.fake.currency_name()),
    "dish": ("text", dish),
    "duration": ("text", lambda voice: f"{voice.chance.randint(2, 7)}:{voice.chance.randrange(60):02}"),
    "email": ("email", lambda voice: voice.fake.safe_email()),
    "facility": ("text", lambda voice: voice.chance.one(voice.fake.street_name(), voice.phrase(2, 3).title())),
    "file": ("text", file),
    "headline": ("title", headline),
    "job": ("text", lambda voice: voice.fake.job()),
    "paragraph": ("paragraph", lambda voice: voice.prose()),
    "payment": ("text", lambda voice: f"{voice.word('payments')} {voice.fake.company().upper()}"),
    "person": ("person", person),
    "phone": ("phone", lambda voice: voice.fake.phone_number().split("x")[0]),
    "phrase": ("title", lambda voice: voice.phrase(2, 5)),
    "product": ("title", product),
    "site": ("text", lambda voice: f"{brand(voice).lower()}.example"),
    "size": ("text", lambda voice: f"{voice.chance.randint(2, 900)} {voice.chance.one('KB', 'KB', 'MB')}"),
    "street": ("text", lambda voice: f"{voice.fake.street_address()}, {voice.fake.city()}"),
    "teaser": ("text", lambda voice: voice.phrase(4, 10)),
    "team": ("organization", lambda voice: f"{voice.chance.one('FC ', 'SC ', '', '')}{voice.fake.city()}"),
    "user": ("text", lambda voice: voice.chance.one(voice.fake.user_name(), brand(voice) + voice.chance.code("##"))),
    "venue": ("place", lambda voice: f"{voice.fake.last_name()} {voice.word('halls')}"),
    "version": ("text", lambda voice: voice.chance.code(voice.chance.one("v#.#.#", "v#.##.#"))),
}
