"""Block → signs: the ways in which it may resemble the block that has its role in another record."""

import re
from collections.abc import Hashable

from pagesight.layout.blocks import Block

_DIGITS = re.compile(r"\d+(?:[.,]\d{3})*")
_WORDS = re.compile(r"[^\W\d_]+(?:[ '’-]+[^\W\d_]+)*")
_TOKEN = re.compile(r"[^\W\d_]+|\S")
_REACH = 40  # characters that are read at each end
_SHAPE = 4  # characters of a shape that are compared
_PROSE = 120  # characters


def wording(block: Block) -> tuple[Hashable, ...]:
    """Its look together with its first word, its last word, the shape of its text, and the look in which it ends."""
    first = block.runs[0] if block.runs else None
    look, start = (first.look.key, first.start) if first else (block.look.key, 0)
    head = _DIGITS.sub("0", block.text[start : start + _REACH])
    tail = _DIGITS.sub("0", block.text[: -_REACH // 2 : -1])  # backwards
    shape = _WORDS.sub("a", head).replace(" ", "")[:_SHAPE]
    opening, closing = _TOKEN.search(head), _TOKEN.search(tail)
    return (
        (look, opening and opening.group()),
        (look, closing and closing.group()),
        (look, shape, len(block.text) > _PROSE),
        (look, len(block.runs) > 1 and block.runs[-1].look.key),
    )


def face(block: Block) -> int:
    """The look in which a block opens."""
    return block.runs[0].look.key if block.runs else block.look.key
