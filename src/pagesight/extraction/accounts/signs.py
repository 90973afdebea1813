"""Which way the money went, as far as the page says so: by a mark, a head, a heading or a printed sign."""

import re
from collections.abc import Sequence
from decimal import Decimal

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.matching.meaning import concepts_in
from pagesight.layout import Block
from pagesight.layout.rows import stacked

_MARK = re.compile(r"(?:^|[\d\s€$£)])(?:(?P<out>DR|Dr|DB|D|S|OD|Af)|CR|Cr|C|H|Bij)\.?$")
# Words that name a direction only on a statement, and so are not in the glossary.
_OUT = re.compile(r"(?i)\b(?:out|dr|subtractions?|purchases?|charges?|fees?|checks paid|af|dare|debe|ausgaben)\b")
_IN = re.compile(r"(?i)\b(?:in|cr|additions?|refunds?|bij|avere|haber|einnahmen)\b")
_OWED = re.compile(
    r"(?i)minimum (?:payment|amount due)|payment due date|pago mínimo|paiement minim|pagamento m[ií]nimo|mindestbetrag"
)
_LONGEST_HEAD, _HEAD_WORDS = 50, 4  # characters; words


def is_card(document: Document) -> bool:
    """Whether the balance is what the holder owes, so that money out is printed as positive."""
    return any(_OWED.search(block.text) for block in document.blocks if len(block.text) < 2 * _LONGEST_HEAD)


def mark_after(document: Document, figure: Candidate) -> int:
    """-1 for a debit's mark and 1 for a credit's, in the figure's own cell or in the next."""
    block = figure.block
    after = (each.text for each in document.layout.rows.beside(block) if each.left >= block.right)
    own = block.text[figure.start :][: figure.end - figure.start + len(" Bij")]
    for text in (own, next(after, "")):
        if (mark := _MARK.search(text)) and (text is own or not mark.start()):
            return -1 if mark["out"] else 1
    return 0


def said_signs(document: Document, figures: Sequence[Candidate], values: Sequence[Decimal], owed: bool) -> list[int]:
    """For each amount -1 or 1, or 0 where nothing says."""
    marks = [mark_after(document, figure) for figure in figures]
    if any(marks):
        unmarked = -sum(set(marks) - {0})
        return [mark or (-1 if value < 0 else unmarked) for mark, value in zip(marks, values, strict=True)]
    heads = _by_heads(document, figures)
    is_negative = [value < 0 for value in values]
    if all(heads) and (len(set(heads)) > 1 or not any(is_negative)):
        # A minus among debits that have none is a reversal.
        plain = {head for head, negative in zip(heads, is_negative, strict=True) if not negative}
        turns = [negative and (head > 0 or head in plain) for head, negative in zip(heads, is_negative, strict=True)]
        return [-head if turn and not owed else head for head, turn in zip(heads, turns, strict=True)]
    has_plus = ["+" in figure.block.text[max(figure.start - 2, 0) : figure.end] for figure in figures]
    if any(is_negative):
        # A card that prints most of its rows with a minus, and not as its charges, takes the holder's view.
        turned = -1 if owed and 2 * sum(is_negative) <= len(values) else 1
        return [turned * (-1 if negative else 1) for negative in is_negative]
    if any(has_plus) and not all(has_plus):
        return [1 if plus else -1 for plus in has_plus]
    return [head or (-1 if owed else int(plus)) for head, plus in zip(heads, has_plus, strict=True)]


def _direction(text: str) -> int:
    concepts = concepts_in(text)
    goes_in, goes_out = "credit" in concepts, "debit" in concepts
    if not (goes_in or goes_out):
        is_short = len(text.split()) <= _HEAD_WORDS
        goes_in, goes_out = is_short and bool(_IN.search(text)), is_short and bool(_OUT.search(text))
    return goes_in - goes_out


def _by_heads(document: Document, figures: Sequence[Candidate]) -> list[int]:
    """By the nearest head over each amount, or else by the nearest heading that has a line to itself."""
    rows, signs = document.layout.rows, dict[Block, int]()
    own = {figure.block for figure in figures}
    in_rows = own | {other for block in own for other in rows.beside(block)}
    heads: list[tuple[Block, int]] = []
    section = 0
    for block in sorted(document.blocks, key=lambda block: block.top):
        if block in own:
            over = (sign for head, sign in reversed(heads) if stacked(head, block))
            signs[block] = next(over, 0) or section
        elif block not in in_rows and len(block.text) <= _LONGEST_HEAD and not re.search(r"\d", block.text):
            beside = rows.beside(block)
            if len(beside) > 1 and not any(re.search(r"\d[.,]\d", each.text) for each in beside):
                heads.append((block, _direction(block.text)))
            elif not beside and _is_heading(block, figures[0]):
                section = _direction(block.text) or section * ("continued" in block.text.lower())
    return [signs[figure.block] for figure in figures]


def _is_heading(block: Block, figure: Candidate) -> bool:
    return block.look.prominence > figure.look.prominence or (block.look.bold and not figure.look.bold)
