"""Write src/pagesight/tagging/tables from CLDR (through Babel) and ISO 3166 (through pycountry).

Loading these few facts from Babel's locale files would take seconds at each start. Run this after upgrading either
library: `uv run python tools/build_tables.py`.
"""

import json
import re
from collections import defaultdict
from datetime import date
from pathlib import Path

import pycountry
from babel import Locale, localedata
from babel.core import get_global
from babel.dates import tokenize_pattern
from babel.numbers import get_currency_precision, get_decimal_symbol, get_territory_currencies

from pagesight.tagging.lexicon import key_of
from pagesight.tagging.text import plain, unaccented
from pagesight.tagging.unit_table import UNITS

FOLDER = Path(__file__).parent.parent / "src" / "pagesight" / "tagging" / "tables"
VERSION = 1
# Fixed, so that the tables depend on the libraries alone.
CURRENCIES_SINCE = date(2022, 1, 1)
COMMON = re.findall(
    r"\w+",
    "en ar bg bn ca cs da de el es et fa fi fr he hi hr hu id it ja ko lt lv ms nl no pl pt pt_PT ro ru sk sl sr "
    "sr_Latn sv th tr uk vi zh zh_Hant",
)
# Words within dates that CLDR's patterns leave out, such as the eras in Thai.
EVERYDAY_FILLERS = {"en": "of the", "es": "del", "it": "del", "th": "ค พ ศ"}
LOCALES = [Locale.parse(name) for name in sorted(localedata.locale_identifiers()) if name != "root"]
COMMON_LOCALES = [Locale.parse(name) for name in COMMON]


def keys_of(phrase):
    """A phrase as it is written, and as it is typed without accents."""
    phrase = plain(phrase)
    bare = unaccented(phrase)
    return {key_of(phrase), key_of(bare if bare.isascii() or re.search("[α-ω]", bare) else phrase)} - {""}


def currencies_of(territory):
    return get_territory_currencies(territory, CURRENCIES_SINCE, date.max)[::-1] if territory else []


def territory_of(locale):
    likely = get_global("likely_subtags")
    return locale.territory or (likely.get(str(locale)) or likely.get(locale.language, "")).rpartition("_")[2]


def locales():
    """For each locale: the decimal mark, the order of a date's numbers, and the currency."""
    table = {}
    for locale in LOCALES:
        pattern = re.sub("'[^']*'", "", locale.date_formats["short"].pattern)
        order = "".join(dict.fromkeys(re.findall("[ymd]", pattern.lower())))
        decimal = "," if get_decimal_symbol(locale) == "," else "."
        entry = [decimal, order, next(iter(currencies_of(territory_of(locale))), "")]
        table[str(locale).lower().replace("_", "-")] = entry
        if locale.script and locale.territory:
            table.setdefault(f"{locale.language}-{locale.territory.lower()}", entry)
    return table


def date_literals(locale):
    """The words in a locale's dates, and those that it glues before and after the month's name."""
    words, affixes = set(), {("", "")}
    for width in ("medium", "long", "full"):
        tokens = tokenize_pattern(locale.date_formats[width].pattern)
        shape = "".join(value if kind == "chars" else "0" if value[0] not in "ML" else "1" for kind, value in tokens)
        affixes.update(re.findall(r"([^\s\d.,]*)1([^\s\d.,]*)", shape))
        words.update(key_of(plain(shape)).split())
    return words, affixes


def dates():
    months, fillers = defaultdict(lambda: defaultdict(set)), defaultdict(set)
    for locale in LOCALES:
        words, affixes = date_literals(locale)
        fillers[locale.language] |= words | set(EVERYDAY_FILLERS.get(locale.language, "").split())
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for number, name in locale.months[context][width].items():
                    if re.search(r"\d", name):
                        continue
                    for key in set().union(*(keys_of(before + name + after) for before, after in affixes)):
                        if len(key) > 1 and not re.search("[\u3400-\u9fff]", key):
                            # Some languages list their months with the "de" that precedes them.
                            fillers[locale.language].update(re.findall("^(de?) ", key))
                            months[re.sub("^de? ", "", key)][number].add(locale.language)
    common = {locale.language for locale in COMMON_LOCALES}
    weekdays = {
        width: {key_of(name) for locale in COMMON_LOCALES for name in locale.days["format"][width].values()}
        for width in ("wide", "abbreviated")
    }
    return {
        "common_languages": sorted(common),
        "fillers": {language: sorted(words) for language, words in fillers.items() if words},
        "weekdays": sorted(weekdays["wide"]),
        "short_weekdays": sorted(weekdays["abbreviated"]),
        # As "10:hr 11:cs,pl": the month that a word names in each language.
        "months": {
            key: " ".join(f"{number}:{','.join(sorted(spoken))}" for number, spoken in sorted(numbers.items()))
            for key, numbers in months.items()
        },
    }


def currencies():
    codes = {code for territory in get_global("territory_currencies") for code in currencies_of(territory)}
    symbols = defaultdict(set)
    for locale in LOCALES:
        shown = codes if locale in COMMON_LOCALES else currencies_of(territory_of(locale))
        for code in shown:
            symbol = plain(locale.currency_symbols.get(code, code)).strip()
            at_home = code in currencies_of(territory_of(locale))
            has_sign = re.search("[$£¥₠-₿]", symbol)
            if symbol and symbol not in codes and (at_home or has_sign) and not re.fullmatch("[A-Za-z]", symbol):
                symbols[symbol].add(code)
    return {
        "codes": sorted(codes),
        "three_decimals": sorted(code for code in codes if get_currency_precision(code) == 3),
        "symbols": {symbol: " ".join(sorted(meant)) for symbol, meant in symbols.items()},
    }


def countries():
    iso = list(pycountry.countries)
    codes = [country.alpha_2 for country in iso] + ["XK"]
    names = {
        str(locale): {key for code in codes for key in keys_of(locale.territories.get(code, ""))}
        for locale in COMMON_LOCALES
    }
    english = names.pop("en")
    for country in iso:
        for attribute in ("name", "official_name", "common_name"):
            english |= keys_of(getattr(country, attribute, ""))
    english |= {re.sub(r"^st ", "saint ", key) for key in english}
    english |= {key_of(name.replace("&", "and")) for name in map(Locale("en").territories.get, codes)}
    return {
        "codes": sorted(codes + [country.alpha_3 for country in iso]),
        "english": sorted(english),
        "other": sorted(set().union(*names.values()) - english),
    }


def units():
    """The names of units in common languages, by CLDR's name for the unit."""
    table = defaultdict(set)
    for locale in COMMON_LOCALES:
        for identifier, lengths in locale._data["unit_patterns"].items():  # Babel has no public way to list them
            if (name := identifier.partition("-")[2]) in UNITS:
                for pattern in (*lengths.get("long", {}).values(), *lengths.get("short", {}).values()):
                    if pattern.startswith("{0}") and (word := plain(pattern[3:]).strip().rstrip(".")):
                        table[name].add(word)
    return {name: "|".join(sorted(words)) for name, words in table.items()}


def render(build):
    table = {"version": VERSION, "data": build()}
    return json.dumps(table, ensure_ascii=False, indent=0, sort_keys=True) + "\n"


BUILDERS = (locales, dates, currencies, countries, units)

if __name__ == "__main__":
    for builder in BUILDERS:
        (FOLDER / f"{builder.__name__}.json").write_text(render(builder), encoding="utf-8", newline="\n")
