"""Cuts text into items: the stretches between separators, each of which may be one name."""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from pagesight.tagging.names import cues
from pagesight.tagging.names.words import Kind, Word, read_word

_ASIDE = "\x00"  # stands in for bracketed text, so that offsets stay as they are
_BRACKET = re.compile(r"[()\[\]{}（）【】]")
_NICKNAME = re.compile(r"(?<=[^\W\d] )\([^\W\d_]{2,12}\)(?= [^\W\d_])|(?<=\. )\([^\W\d_]{2,12}\)(?= [^\W\d_])")
_ITEM_END = re.compile(r"[,;:&(\[]| and |$")
_MARKS = "*†‡§¶#∗⋆✉¹²³⁰⁴-⁹ᵃ-ᶻ\ufffc\ue000-\uf8ff\u2600-\u27bf\ufe0f\U0001f000-\U0001faff©®™\u200b\u200e\u200f"
_LETTER = rf"[^\s\x00,;:&·•|/、，；：،؛。!?\"“”„«»「」《》–—…{_MARKS}]"
_TOKEN = re.compile(
    rf"""(?P<word>(?=[^\W_]){_LETTER}++(?:(?<=[\u3400-\u9fff])·[\u3400-\u9fff]+)*)
    |(?P<comma>[,，،])|(?P<conjunction>&)|(?P<list>[;·•|/、；؛])|(?P<mark>\x00+|[{_MARKS}])
    |(?P<nickname>(?<=[\w.]\ )["“][^\W\d_]{{2,12}}["”](?=\ [^\W\d_]))
    |(?P<dash>[–—]|-++(?!{_LETTER}))
    |(?P<stop>[:：。!?"“”„«»「」《》…\t]|\ {{3,}}|[.'‘’]++(?!t\ ))
    |(?P<odd_word>{_LETTER}+)""",
    re.VERBOSE,
)
_GLUED_INITIALS = re.compile(r"((?:[A-Z]\.-?){1,3})([A-Z][^\W\dA-Z_]{2,})")
_LEADER = re.compile(r"\.{2,}")
_ABBREVIATED = cues.HONORIFICS | cues.GENERATIONS | {"univ", "dept", "inst"}
_FOOTNOTED = re.compile(r"([^\W\d_]{2,}|[^\W\d_]+[-'’][^\W\d_]+)\d{1,2}\.?")
_NUMBER = re.compile(r"[\W\d_]+|\d+(?:st|nd|rd|th)\.?|[Tt=]\d+\.?")


class Gap(IntEnum):
    """What stands between two items. Where several meet, the last in this order counts."""

    MARK = auto()  # a footnote mark or a bracket
    COMMA = auto()
    LIST = auto()
    CONJUNCTION = auto()
    DASH = auto()
    STOP = auto()  # the end of a clause, or the start of the text


_GAPS = {gap.name.lower(): gap for gap in Gap}


class Token(NamedTuple):
    start: int
    end: int
    word: Word


class Item(NamedTuple):
    gap: Gap  # before it
    tokens: list[Token]

    @property
    def words(self) -> list[Word]:
        return [token.word for token in self.tokens]


def hide_brackets(text: str) -> tuple[str, list[tuple[int, int]]]:
    """The text with its bracketed parts blanked out, and where their contents are."""
    opened: list[int] = []
    closed: list[tuple[int, int]] = []
    strays: list[tuple[int, int]] = []
    for match in _BRACKET.finditer(text):
        if match[0] in "([{（【":
            opened.append(match.start())
        elif not opened:
            strays.append(match.span())
        elif not _is_nickname(text, start := opened.pop()):
            while closed and closed[-1][0] > start:
                closed.pop()
            closed.append((start, match.end()))
    if not (opened or closed or strays):
        return text, []
    # A bracket that is never closed reaches to the next separator.
    strays += [(start, _item_end(text, start + 1)) for start in opened]
    characters = list(text)
    for start, end in closed + strays:
        characters[start:end] = _ASIDE * (end - start)
    return "".join(characters), [(start + 1, end - 1) for start, end in closed]


def _item_end(text: str, start: int) -> int:
    match = _ITEM_END.search(text, start, start + 200)
    return match.start() if match else start


def _is_nickname(text: str, start: int) -> bool:
    """Whether the bracket is the one in "Robert (Bob) Smith", and not in "Ada Byron (Oxford) Li Wei"."""
    match = _NICKNAME.match(text, start)
    if match is None or not match[0].istitle():
        return False
    before = re.split(r"[,;:&)]| and ", text[max(0, start - 60) : start])[-1].split()
    after = text[match.end() : _item_end(text, match.end())].split()
    return bool(after) and after[0] not in cues.CONJUNCTIONS and 1 in (len(before), len(after))


def split_items(text: str) -> list[Item]:
    items: list[Item] = []
    gap: Gap | None = Gap.STOP
    for piece in _pieces(text):
        if isinstance(piece, Gap):
            if gap is None or piece > gap:
                gap = piece
        elif gap is None:
            items[-1].tokens.append(piece)
        else:
            items.append(Item(gap, [piece]))
            gap = None
    return items


def _pieces(text: str) -> Iterator[Token | Gap]:
    if ".." in text:
        text = _LEADER.sub(lambda dots: "…" * len(dots[0]), text)
    for match in _TOKEN.finditer(text):
        if match.lastgroup in _GAPS:
            yield _GAPS[match.lastgroup]
            continue
        if glued := _GLUED_INITIALS.fullmatch(match[0]):
            middle = match.start() + len(glued[1])
            yield Token(match.start(), middle, read_word(glued[1]))
            yield Token(middle, match.end(), read_word(glued[2]))
            continue
        word, after = read_word(match[0]), None
        if word.kind is Kind.CODE:
            if _NUMBER.fullmatch(word.text):
                yield Gap.STOP if len(word.text) > 1 else Gap.MARK
                continue
            if (footnoted := _FOOTNOTED.fullmatch(word.text)) and footnoted[1].istitle():
                word, after = read_word(footnoted[1]), Gap.MARK
            elif "@" in word.text and "." in word.text:
                yield Gap.MARK  # an e-mail address
                continue
        if word.key in cues.CONJUNCTIONS and (word.text == word.key or (len(word.key) > 2 and word.text[-1] != ".")):
            yield Gap.CONJUNCTION
        elif word.key in cues.BYLINES and (word.lower or word.key == "by"):
            yield Gap.CONJUNCTION if word.key == "with" else Gap.STOP
        else:
            if word.text[-1] == "." and _ends_sentence(word):
                word, after = read_word(word.text[:-1]), Gap.STOP
            yield Token(match.start(), match.start() + len(word.text), word)
            if after:
                yield after


def _ends_sentence(word: Word) -> bool:
    return word.kind is not Kind.INITIAL and len(word.key) > 1 and word.key not in _ABBREVIATED
