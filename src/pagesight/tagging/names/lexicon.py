"""Long word lists, gathered from installed libraries and kept in the user's cache folder.

Faker gives names, pyspellchecker an English dictionary, and CLDR and ISO 3166 places. Gathering them takes seconds and
reading them back a few hundredths, hence the cache. It can be deleted at any time, and need not be writable.
"""

import os
import unicodedata
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

_VERSION = 3  # of the file's format and of what `gathering` puts in it
_LIBRARIES = ("faker", "spellchecker", "babel", "pycountry")
_UNACCENTED = {
    **dict.fromkeys(range(0x300, 0x370)),
    **str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "’": "'"}),
}


class Lexicon(NamedTuple):
    """Sets of folded words, or of whole names where they are places."""

    given_names: frozenset[str]
    surnames: frozenset[str]
    widespread_names: frozenset[str]  # known in several locales, so a name even where it is also a word
    plain_words: frozenset[str]  # vocabulary in its base form, as many surnames are
    derived_words: frozenset[str]  # plurals, participles and the like
    countries: frozenset[str]
    localities: frozenset[str]  # cities and regions


def fold(text: str) -> str:
    """The form in which words are looked up: without case or accents."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", unicodedata.normalize("NFKD", text.casefold()).translate(_UNACCENTED))


@cache
def lexicon() -> Lexicon:
    from platformdirs import user_cache_path

    return load_lexicon(user_cache_path("pagesight", appauthor=False))


def load_lexicon(folder: Path) -> Lexicon:
    path = folder / f"words-{_VERSION}-{_fingerprint()}.z"
    try:
        sections = zlib.decompress(path.read_bytes()).decode().split("\f")
        return Lexicon._make(frozenset(section.split("\n")) for section in sections)
    except (OSError, zlib.error, UnicodeDecodeError, TypeError):
        from pagesight.tagging.names.gathering import gather_lexicon

        gathered = gather_lexicon()
        _store(gathered, path)
        return gathered


def _fingerprint() -> str:
    """Changes when a library is upgraded. Reading the packages' versions would cost more than reading the cache."""
    origins = (spec.origin for name in _LIBRARIES if (spec := find_spec(name)) and spec.origin)
    stamps = [(stat.st_size, stat.st_mtime_ns) for stat in map(os.stat, origins)]
    return f"{zlib.crc32(repr(stamps).encode()):08x}"


def _store(sections: Iterable[frozenset[str]], path: Path) -> None:
    content = zlib.compress("\f".join("\n".join(sorted(words)) for words in sections).encode(), 1)
    draft = path.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        draft.replace(path)  # so that another process never reads half a file
