"""Words beside a value, or over its column, that name its field."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

_MAX_LABEL_WORDS = 4
_NEARBY = 40  # characters


class Labels:
    def __init__(self, labels: Iterable[str]) -> None:
        # Text copied from a PDF or a Mac may have its accents as characters of their own.
        spellings = {each for label in labels for each in (label, unicodedata.normalize("NFC", label))}
        words = sorted(spellings, key=lambda word: (-len(word), word))
        label = "|".join(r"\s+".join(map(re.escape, word.split())) + "s?" * word[-1].isalpha() for word in words)
        label = label or "(?!)"
        self._anywhere = re.compile(rf"(?<![^\W\d_])(?:{label})(?![^\W\d_])", re.IGNORECASE)
        self._whole = re.compile(rf"\W*(?:{label})\W*(?:\(.*\)\W*)?", re.IGNORECASE)
        self._before = re.compile(rf"(?<!\w)(?:{label})[\s.:=(]*$", re.IGNORECASE)
        self._after = re.compile(rf"\s?(?:{label})(?![^\W\d_]|\s?:)", re.IGNORECASE)
        self.name = cache(self._name)
        self.opening = re.compile(rf"\W*(?:{label})\s?[:：]\s*", re.IGNORECASE)

    def _name(self, text: str) -> float:
        """1 if the text is a label, half if it is short and holds one."""
        if len(text) > _NEARBY or not self._anywhere.search(text):
            return 0.0
        if self._whole.fullmatch(text):
            return 1.0
        return 0.5 if text.count(" ") < _MAX_LABEL_WORDS and text[0].isalpha() else 0.0

    def beside(self, text: str, start: int, end: int) -> float:
        if start and self._before.search(text, max(0, start - _NEARBY), start):
            return 1.0
        if end < len(text) and self._after.match(text, end):
            return 0.9
        return 0.0
