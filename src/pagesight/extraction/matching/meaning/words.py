"""Text as plain words, and how alike two words are in spelling."""

import re
import unicodedata
from functools import lru_cache

SIGNS = "%#€$£¥₹₽★°±"
# Thai, kana, Han and Hangul: each character is a word, so that a phrase is found inside a longer run.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3"
_WORD = re.compile(rf"\d+|[{_UNSPACED}{SIGNS}]|[^\W\d_{_UNSPACED}]+")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u00ad'’]")
_PLAIN = {"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "+/-": "±", "+/−": "±", "/": " per "}
_ENDING = re.compile(r"(?<=...)(?:ations?|ments?|ings?|ions?|ies|ied|ers?|ed|es|al|e|y|(?<!s)s)$")
_NUMERALS = {
    word: str(number)
    for series in (
        "one two three four five six seven eight nine ten",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
    )
    for number, word in enumerate(series.split(), 1)
}
_VOWELS = frozenset("aeiou")

SAME_STEM = 0.9
SHORTENED = 0.7
YEAR_DIGITS = 4
MIN_ABBREVIATION = 3
MIN_PART = 4
MIN_SHARED_ROOT = 6


def fold(text: str) -> str:
    """The text without case or accents, and with a slash read as "per"."""
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    for written, plain in _PLAIN.items():
        text = text.replace(written, plain)
    return unicodedata.normalize("NFC", text)


def unhumped(text: str) -> str:
    return _HUMP.sub(" ", text)


def words_of(text: str) -> tuple[str, ...]:
    """Folded words, numbers and signs: `datePublished` and `fy2013` are two each."""
    return tuple(_WORD.findall(fold(unhumped(text))))


def is_year(word: str) -> bool:
    return len(word) == YEAR_DIGITS and word.isdigit() and word.startswith(("17", "18", "19", "20", "21"))


def number_of(word: str) -> str:
    """The digits that a word stands for, or nothing."""
    return (word.lstrip("0") or "0") if word.isdigit() else _NUMERALS.get(word, "")


def same_number(one: str, other: str) -> bool:
    """Whether two words are one number, where a year may lack its century."""
    short, long = sorted((one, other), key=len)
    return number_of(one) == number_of(other) or (is_year(long) and long[2:] == short)


@lru_cache(maxsize=1 << 16)
def resemblance(one: str, other: str) -> float:
    """1 for the same word, and less for one stem, an abbreviation or a part of a compound."""
    if number_of(one) or number_of(other):
        return float(same_number(one, other))
    short, long = sorted((one, other), key=len)
    if short == long or (len(short) > 1 and long in (short + "s", short + "es", short[:-1] + "ies")):
        return 1.0
    if _ENDING.sub("", short) == _ENDING.sub("", long):
        return SAME_STEM
    in_compound = len(short) >= MIN_PART and long.endswith(short) and len(long) - len(short) >= MIN_ABBREVIATION
    same_root = len(short) >= MIN_SHARED_ROOT and long.startswith(short[: max(MIN_SHARED_ROOT, len(short) - 2)])
    return SHORTENED if in_compound or same_root or _abbreviates(short, long) else 0.0


def _abbreviates(short: str, long: str) -> bool:
    """Whether a word is the start of another ("pop"), or its start and some consonants ("mgr", "dept")."""
    if len(short) >= MIN_ABBREVIATION and long.startswith(short):
        return True
    letters = iter(long)
    shared = next((at for at, letter in enumerate(short) if letter != long[at]), len(short))
    skeleton = shared > 0 and len(short) > 1 and short.isascii() and _VOWELS.isdisjoint(short[shared:])
    return skeleton and (len(short) >= MIN_ABBREVIATION or short[-1] == long[-1]) and all(c in letters for c in short)
