"""Yes and no, as words and as ticks."""

from collections.abc import Iterator, Sequence

from pagesight.tagging.lexicon import SYMBOLS, Lexicon, key_of
from pagesight.tagging.reading import Column, Hints, Reading, column_of
from pagesight.tagging.span import Span

_YES = """
    yes true ja oui sí si sì sim ano áno tak da igen kyllä jah taip jā já evet ya ydw bai ndiyo oo có bəli
    да так иә ναι כן نعم بله ہاں हाँ हां হ্যাঁ ஆம் ใช่ 是 はい 예 네 კი այո
"""
_NO = """
    no false nein nee nej nei non não nao ne nie nu nem ei nē hayır tidak ez hapana hindi không xeyr
    нет не ні жоқ όχι לא لا نه خیر نہیں नहीं না இல்லை ไม่ ไม่ใช่ 否 いいえ 아니요 아니오 არა ոչ
"""
_TICKS, _CROSSES = "✓✔✅☑🗸", "✗✘❌✕✖❎☐"
# These mean yes or no only where they stand alone.
_ALONE = {"y": (True, 0.6), "n": (False, 0.6), "1": (True, 0.2), "0": (False, 0.2), "×": (False, 0.5)}
_WORDS = Lexicon(
    {key_of(word, SYMBOLS): True for word in (*_YES.split(), *_TICKS)}
    | {key_of(word, SYMBOLS): False for word in (*_NO.split(), *_CROSSES)},
    SYMBOLS,
)


def _scan(text: str) -> Iterator[tuple[Span, bool]]:
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    if alone := _ALONE.get(text[start:end].lower()):
        yield Span(start, end, alone[1]), alone[0]
    for first, last, meaning in _WORDS.find(text):
        last += text[last : last + 1] == "\ufe0f"  # asks for the emoji's look
        # In a sentence, "no" or "da" is an ordinary word.
        opens = first == start or text[max(first - 3, 0) : first].rstrip().endswith((":", "?", "|", "：", "("))
        closes = (
            last == end
            or text[last : last + 3].lstrip()[:1] in (",", ";", "|", ")", "(")
            or text[last : last + 2] == "."
        )
        yield Span(first, last, 0.95 if (opens and closes) or text[first] in _TICKS + _CROSSES else 0.15), meaning


def tag_booleans(text: str) -> list[Span]:
    return [span for span, _ in _scan(text)]


def read_booleans(texts: Sequence[str], _: Hints) -> Column:
    best = (max(_scan(text), key=lambda it: it[0].support, default=None) for text in texts)
    return column_of(texts, [Reading(found[1]) if found else None for found in best], "yes or no")
