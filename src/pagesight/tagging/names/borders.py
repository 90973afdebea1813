"""Finds the borders of a phrase within its text, leaving out bullets, separators, quotes, icons and marks."""

import re

from pagesight.tagging.names import cues
from pagesight.tagging.names.lexicon import fold

_ICONS = "\ufffc\ue000-\uf8ff\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\ufe0f\U0001f000-\U0001faff"
_INVISIBLE = "\u200b-\u200f\ufeff"
_DANGLING = rf"\s,;:|、，；：•·‣⁃∙{_ICONS}{_INVISIBLE}"
_OPENING = re.compile(rf"(?:[{_DANGLING}]|[–—](?!\d)|[-–—*+›»>/.]+(?=\s|$))*")
# Matched against the reversed text, which keeps the time linear. An ellipsis stays: it shows that the text is cut.
_CLOSING = re.compile(rf"(?:[{_DANGLING}†‡(\[]|[–—](?![.,]\d)|[-#*›/]+(?=\s|$)|\.(?:\s?\.){{3,}}|\.\.?(?=\s)|…{{2,}})*")
_QUOTES = {'"': '"', "“": "”", "„": "“”", "'": "'", "‘": "’", "‚": "‘’", "«": "»", "»": "«", "「": "」", "《": "》"}


def trim(text: str, start: int = 0, end: int | None = None) -> tuple[int, int]:
    """The borders of the phrase in `text[start:end]`; equal where there is none."""
    end = len(text) if end is None else end
    if start < end and text[start].isalnum() and text[end - 1].isalnum():
        return start, end
    start, end = _trim_separators(text, start, end)
    if end - start > 2 and (closers := _QUOTES.get(text[start])):
        last = end - 2 if text[end - 1] == "." else end - 1
        inner = text[start + 1 : last]
        if text[last] in closers and (text[last] in "'’" or text[last] not in inner):
            return _trim_separators(text, start + 1, last)
    return start, end


def _trim_separators(text: str, start: int, end: int) -> tuple[int, int]:
    if opening := _OPENING.match(text, start, end):
        start = opening.end()
    if closing := _CLOSING.match(text[start:end][::-1]):
        end -= closing.end()
    return start, end


def without_full_stop(text: str, start: int, end: int) -> int:
    """The phrase's end, before a final dot that is neither an abbreviation's nor part of an ellipsis."""
    if end - start < 2 or text[end - 1] not in ".。":
        return end
    last = text[start : end - 1].rpartition(" ")[2]
    dotted = len(last) <= 6 and last[-2:-1] == "." and last[-1].isalpha()
    return end if dotted or last.endswith(".") or fold(last) in cues.ABBREVIATIONS else end - 1
