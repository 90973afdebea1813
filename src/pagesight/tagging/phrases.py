"""Taggers for free text. Each gives at most one span: the whole phrase, without what decorates it."""

import re

from pagesight.tagging.names import tag_persons
from pagesight.tagging.names.borders import trim, without_full_stop
from pagesight.tagging.names.proper import is_affiliation
from pagesight.tagging.span import Span

_LETTER = re.compile(r"[^\W\d_]")
_WORD = re.compile(r"[^\W\d_]{3}")
_DIGIT = re.compile(r"\d")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3041-\u30ff\u3400-\u9fff]")
# "3.", "2.1", "4)" and "IV.", but neither "3D", "2.5 Million" nor "10 Years".
_NUMBERING = r"\(?\d{1,3}(?:\.\d{1,2})*[.)](?=\s)|\d{1,3}\.(?=[^\W\d_]{3})|\d{1,3}、|[IVX]{2,4}\.(?=\s)"
_HEADING_NUMBER = re.compile(rf"{_NUMBERING}|\d{{1,2}}(?:\.\d{{1,2}}){{2,}}(?=\s)")
_TITLE_NUMBER = re.compile(rf"{_NUMBERING}|\[\d{{1,4}}\]")
_ADDRESS = re.compile(r"https?://|\bwww\.|\w@\w[\w-]*\.\w")
_SENTENCE_BREAK = re.compile(r"[^\W\d_A-Z]{3}\.\s+[^\W\d_a-z]|。.")
_ENDS_IN_DATE = re.compile(r"\b\d\d?(?:,|\.? (?:de )?\w{3,10}(?: de)?) (?:19|20)\d\d$")  # a dateline
_CUT_SHORT = re.compile(r'(?:\s(?:by|in|of|and|the|at|from)|[,.?]["”]\s.*)$')
_SENTENCE_END = re.compile(r"[.!?…。！？؟।][\"'”’»)]?$")


def tag_text(text: str) -> list[Span]:
    start, end = trim(text)
    if start == end:
        return []
    return [Span(start, end, 0.5 if _LETTER.search(text, start, end) else 0.25)]


def tag_title(text: str) -> list[Span]:
    """The text as the title of a work or a product, without its number in a list and its full stop."""
    start, end = _unnumbered(text, _TITLE_NUMBER)
    end = without_full_stop(text, start, end)
    return [Span(start, end, _title_support(text[start:end]))] if start < end else []


def tag_heading(text: str) -> list[Span]:
    start, end = _unnumbered(text, _HEADING_NUMBER)
    return [Span(start, end, _heading_support(text[start:end]))] if start < end else []


def tag_paragraph(text: str) -> list[Span]:
    start, end = trim(text)
    if start == end:
        return []
    phrase = text[start:end]
    length = _length(phrase)
    if not _is_wording(phrase):
        support = 0.05
    elif _SENTENCE_END.search(phrase) or _SENTENCE_BREAK.search(phrase):
        support = 0.9 if length >= 8 else 0.6 if length >= 4 else 0.25
    else:
        support = 0.6 if length >= 20 else 0.3 if length >= 8 else 0.1
    return [Span(start, end, support)]


def _unnumbered(text: str, numbering: re.Pattern[str]) -> tuple[int, int]:
    start, end = trim(text)
    number = numbering.match(text, start, end)
    if number and _LETTER.search(text, number.end(), end):
        return trim(text, number.end(), end)
    return start, end


def _length(phrase: str) -> int:
    """In words. Where a script has no spaces, about two characters make one."""
    words = len(phrase.split())
    return words if phrase.isascii() else words + len(_UNSPACED.findall(phrase)) // 2


def _is_wording(phrase: str) -> bool:
    """Whether it is made of words rather than of figures."""
    if not _LETTER.search(phrase):
        return False
    return not _DIGIT.search(phrase) or sum(map(str.isalpha, phrase)) > sum(map(str.isdigit, phrase))


def _starts_mid_sentence(phrase: str) -> bool:
    """A lower-case word, unless it is a name such as "iPhone", "k-means" or "gem5:"."""
    first = phrase.split(maxsplit=1)[0]
    return first.islower() and first.rstrip(",.").isalpha()


def _title_support(phrase: str) -> float:
    length = _length(phrase)
    if length > 45 or not _is_wording(phrase) or _ADDRESS.search(phrase):
        return 0.05
    breaks = len(_SENTENCE_BREAK.findall(phrase))
    if breaks > 1 or _starts_mid_sentence(phrase):
        return 0.2
    people = [span for span in tag_persons(phrase) if span.support >= 0.5]
    share = sum(span.end - span.start for span in people) / len(phrase)
    if share > 0.6 or (len(people) > 1 and people[0].start == 0 and share > 0.25 and ":" not in phrase):
        return 0.15 if len(people) > 1 else 0.25 if people[0].support > 0.6 else 0.5
    if is_affiliation(phrase) or _ENDS_IN_DATE.search(phrase):
        return 0.2
    if length <= 2:
        return 0.4 if length == 1 else 0.5
    if _CUT_SHORT.search(phrase):
        return 0.5
    if breaks or length > 35:
        return 0.4 if length > 20 and breaks else 0.6
    return 0.8 if length == 3 else 0.9


def _heading_support(phrase: str) -> float:
    length = _length(phrase)
    if length > 25 or _ADDRESS.search(phrase):
        return 0.05
    if not _is_wording(phrase):
        return 0.6 if _WORD.search(phrase) else 0.05
    if phrase[-1] in ".。" or _starts_mid_sentence(phrase):
        return 0.3 if length <= 6 else 0.1
    return 0.8 if length <= 8 else 0.6 if length <= 14 else 0.3
