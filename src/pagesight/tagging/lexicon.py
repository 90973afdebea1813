"""Finding the phrases of a long list in text, in a time that does not depend on the list's length."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Generic, TypeVar

Meaning = TypeVar("Meaning")

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Chinese and Japanese: any character may begin a word
# Accents and vowel signs, which `\w` leaves out.
_MARKS = (
    "\u0300-\u036f\u0483-\u0489\u0591-\u05c7\u064b-\u065f\u07eb-\u07f3\u0900-\u0963\u0970-\u0eff\u0f71-\u0fbc"
    "\u1000-\u109d\u1780-\u17d3\u200c\u200d\U00011100-\U00011134\U0001e130-\U0001e136"
)
# Runs of letters; the digits and punctuation between them are passed over.
WORDS = re.compile(rf"(?:[^\W\d_{_UNSPACED}]|[{_MARKS}])+|[{_UNSPACED}]")
# Words with their digits, whole numbers, and each mark of punctuation: `C++` differs from `C`, and `1.5` from `1`.
SYMBOLS = re.compile(rf"(?:[^\W{_UNSPACED}]|[{_MARKS}]|(?<=\d)[.,](?=\d))+|\S")
_JOINT = re.compile(r"[\s.,'&()\-–/׳״]{0,3}")


def _fold(text: str) -> str:
    # Turkish has a dotted and a dotless I, which capitals in other languages do not keep apart.
    return text.casefold().replace("i\u0307", "i").replace("ı", "i")


def key_of(phrase: str, tokens: re.Pattern[str] = WORDS) -> str:
    """The form under which a lexicon lists `phrase`."""
    return " ".join(tokens.findall(_fold(phrase)))


class Lexicon(Generic[Meaning]):
    """Phrases, listed by `key_of`, that match in any letter case and on word borders."""

    def __init__(self, meanings: Mapping[str, Meaning], tokens: re.Pattern[str] = WORDS) -> None:
        self._meanings = meanings
        self._tokens = tokens
        self._longest: dict[str, int] = {}  # by a phrase's first token
        for key in meanings:
            first = key.partition(" ")[0]
            self._longest[first] = max(self._longest.get(first, 0), key.count(" ") + 1)

    def find(self, text: str) -> Iterator[tuple[int, int, Meaning]]:
        """The start, end and meaning of each phrase in `text`; of two that overlap, the first and longest."""
        if self._longest.keys().isdisjoint(self._tokens.findall(_fold(text))):
            return
        found = list(self._tokens.finditer(text))
        words = [_fold(token[0]) for token in found]
        free = 0
        for first, word in enumerate(words):
            if first < free or word not in self._longest:
                continue
            for stop in range(min(first + self._longest[word], len(words)), first, -1):
                key = " ".join(words[first:stop])
                if key in self._meanings and _are_joined(text, found[first:stop]):
                    yield found[first].start(), found[stop - 1].end(), self._meanings[key]
                    free = stop
                    break


def _are_joined(text: str, tokens: list[re.Match[str]]) -> bool:
    gaps = (text[left.end() : right.start()] for left, right in pairwise(tokens))
    return all(gap.isspace() or _JOINT.fullmatch(gap) for gap in gaps)
