"""Builds the lexicon from the libraries' data. Slow, and imported only when the cache is missing."""

import pkgutil
import re
from collections import Counter
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType

import pycountry
from babel import Locale
from faker.providers import lorem, person
from faker.providers.lorem.en_US import Provider as EnglishLorem
from spellchecker import SpellChecker

from pagesight.tagging.names.lexicon import Lexicon, fold

_PLACE_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "pl", "cs", "sv", "tr", "ru", "zh", "ja", "ko", "ar")
_WIDESPREAD_LOCALES = 3
# An ending, and what the base form has in its place.
_INFLECTIONS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ied", "y"),
    ("ing", ""),
    ("ing", "e"),
    ("ly", ""),
    ("ally", ""),
    ("ness", ""),
    ("est", ""),
)


def gather_lexicon() -> Lexicon:
    given_names, surnames, locales = set[str](), set[str](), Counter[str]()
    for provider in _providers(person):
        given, family = _listed(provider, "first_"), _listed(provider, "last_")
        given_names |= given
        surnames |= family
        locales.update(given | family)
    widespread = {name for name, count in locales.items() if count >= _WIDESPREAD_LOCALES}
    english = {fold(word) for words in EnglishLorem.parts_of_speech.values() for word in words}
    english |= _listed(EnglishLorem, "word_list")
    plain, derived = _english((given_names | surnames) - english)
    foreign = {word for provider in _providers(lorem) for word in _listed(provider, "word_list")}
    # A short word of one language is too often a name in another.
    plain |= english | {word for word in foreign - given_names - surnames if len(word) > 4 or word > "\u0370"}
    sections = (given_names, surnames, widespread, plain - derived, derived, *_places())
    return Lexicon._make(frozenset(section) for section in sections)


def _providers(package: ModuleType) -> Iterator[type]:
    for module in pkgutil.iter_modules(package.__path__):
        yield import_module(f"{package.__name__}.{module.name}").Provider


def _listed(provider: type, prefix: str) -> set[str]:
    """The words in those of a provider's lists whose names start with `prefix`."""
    lists = (getattr(provider, name) for name in dir(provider) if name.startswith(prefix))
    entries = {entry for found in lists if isinstance(found, list | tuple | dict) for entry in found}
    return set(fold(" ".join(entry for entry in entries if isinstance(entry, str))).split())


def _english(names: set[str]) -> tuple[set[str], set[str]]:
    """Base forms and their inflections. The dictionary holds names too, but names do not inflect."""
    words = {word for word in SpellChecker(language="en").word_frequency.dictionary if word.isalpha()}
    plain, derived = set(), set()
    for ending, replacement in _INFLECTIONS:
        for word in [word for word in words if word.endswith(ending)]:
            base = word.removesuffix(ending) + replacement
            if base not in words and base[-2:-1] == base[-1:]:
                base = base[:-1]
            if len(base) > 2 and base in words and not (base in names and word in names):  # as in Williams
                plain.add(fold(base))
                derived.add(fold(word))
    return plain, derived


def _places() -> tuple[set[str], set[str]]:
    countries = {country.name for country in pycountry.countries}
    localities = {re.sub(r"\s*[\[(,].*", "", region.name) for region in pycountry.subdivisions}
    for locale in map(Locale, _PLACE_LANGUAGES):
        countries.update(locale.territories.values())
        localities.update(zone["city"] for zone in locale.time_zones.values() if "city" in zone)
        localities.update(str(name).rpartition("/")[2].replace("_", " ") for name in locale.time_zones)
    return {fold(name) for name in countries}, {fold(name) for name in localities}
