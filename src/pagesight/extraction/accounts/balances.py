"""The balances that a statement prints besides its transactions: opening, closing and carried forward."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from pagesight.extraction.accounts.signs import mark_after
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import Reading
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.extraction.checks.values import read_values
from pagesight.extraction.matching.meaning import concepts_in
from pagesight.extraction.matching.meaning.wording import wording_of
from pagesight.layout import Block
from pagesight.tagging.dates import tag_dates

Kind = Literal["opening", "closing", "either"]
_CARRIED = re.compile(
    r"(?i)\W*(?:(?:brought|carried) forward|[bc]/f(?:wd)?|übertrag|(?:à )?report(?:er)?|suma y sigue)\W*"
)
_DATED = re.compile(r"(?i)\w+(?: \w+)? (?:on|as of|as at|at|am|vom|per|au|al|a|op|em) .*\d.*")
_ENDS = frozenset({"opening", "closing", "opening_balance", "closing_balance"})
# What a label may have besides the balance's name: words that lead to its date, and marks of its figure.
_ASIDES = re.compile(
    r"on|as|of|at|per|am|vom|zum|au|du|al|del|a|op|em|de|in|for|from|to|the|this|your|ihr|votre|su|uw"
    r"|total|account|statement|period|previous|last|next|page|sheet|cr|dr|od|s|h|eur|euros?|gbp|usd|chf|cad|aud"
)
_LONGEST_LABEL, _AMOUNT = 60, 0.6  # characters; the support of a figure with cents or a currency


class Stated(NamedTuple):
    kind: Kind
    label: Block
    figure: Candidate
    value: Decimal


def kind_of(text: str) -> Kind | None:
    """Which balance the words name. "Balance transfer" and "Closing fee" name none."""
    kind = _named(text)
    return kind if kind and is_whole_label(text) else None


def is_whole_label(text: str) -> bool:
    """Apart from a date or a figure. "Interest on previous balance" is a transaction."""
    if _CARRIED.fullmatch(text):
        return True
    for span in tag_dates(text):
        text = text[: span.start] + " " * (span.end - span.start) + text[span.end :]
    wording = wording_of(text)
    named = {at for each in wording.mentions if each.concepts & {"balance", *_ENDS} for at in each.places}
    return all(at in named or not word.isalpha() or _ASIDES.fullmatch(word) for at, word in enumerate(wording.words))


def _named(text: str) -> Kind | None:
    concepts = concepts_in(text) if len(text) <= _LONGEST_LABEL else frozenset()
    is_carried = bool(_CARRIED.fullmatch(text))
    if (
        is_carried
        or ("balance" in concepts and not _ENDS.isdisjoint(concepts))
        or concepts & _ENDS - {"opening", "closing"}
    ):
        opens, closes = (not concepts.isdisjoint({end, f"{end}_balance"}) for end in ("opening", "closing"))
        return "either" if opens == closes else "opening" if opens else "closing"
    return "either" if "balance" in concepts_in(text.partition(" ")[0]) and _DATED.fullmatch(text) else None


def stated_balances(document: Document, seeker: Seeker, column: Sequence[Candidate]) -> Iterator[Stated]:
    """`column` has the figures of the rows, which show how figures are written."""
    for block in document.blocks:
        if (
            block not in document.skipped
            and (kind := kind_of(block.text))
            and (figure := _figure(document, seeker, block))
        ):
            value = read_values(document, seeker.field, [figure, *column[:20]])[0]
            if value is not None:
                yield Stated(kind, block, figure, -abs(value) if mark_after(document, figure) < 0 else value)


def _figure(document: Document, seeker: Seeker, label: Block) -> Candidate | None:
    """The last one on the label's line before any further words."""
    found = None
    for block in (label, *(each for each in document.layout.rows.beside(label) if each.left >= label.right)):
        figures = [each for each in document.candidates(seeker, block, Reading.BLOCK) if each.support >= _AMOUNT]
        words = sum(map(str.isalpha, block.text))
        if block is not label and (words > len("EUR CR") or len(block.lines) > 1):
            break
        found = figures[-1] if figures and len(block.text) - figures[-1].end <= len(" CR") else found
    return found
