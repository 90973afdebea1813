"""How well a series of candidates fits a field, beyond what each one's tagger said."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Candidate, Seeker
from pagesight.schema import Column, read_column

_NUMBER = re.compile(r"[\d.,]+")
_SAMPLE = 50
_TEMPLATE = 0.15  # the weight of free text that never changes, such as a button's
_SURE_NAME, _ONE_AUTHOR = 0.85, 0.9  # a list of someone's own works names them every time
_DISORDER_POWER = 6  # last week's rank is nearly sorted, and must still lose clearly


def fitness(document: Document, seeker: Seeker, members: Sequence[Candidate]) -> float:
    texts = [member.text for member in members[:_SAMPLE]]
    if seeker.field.ordered:
        language = document.layout.page.metadata.language
        key = (seeker, *texts)
        if key not in document.sortedness:
            document.sortedness[key] = _sortedness(seeker, read_column(seeker.field, document.schema, texts, language))
        return document.sortedness[key]
    if seeker.is_token or len(texts) < 2:
        return 1.0
    counts = Counter(texts)
    if len(counts) == 1:
        if seeker.field.type == "person" and seeker is not document.anchor and members[0].support >= _SURE_NAME:
            return _ONE_AUTHOR
        return _TEMPLATE if len(texts) > 2 else 0.5
    # Records are told apart by their anchors, whereas other fields may well repeat.
    return float(max((len(counts) / len(texts)) ** (0.7 if seeker is document.anchor else 0.1), 1 - 1.2 / len(counts)))


def naming_power(seeker: Seeker, members: Sequence[Candidate]) -> float:
    """What names a record is usually its most prominent text, and differs from the others in more than a number."""
    if seeker.is_token:
        return 1.0
    look = members[len(members) // 2].look
    wordings = [_NUMBER.sub("", member.text) for member in members[:_SAMPLE]]
    variety = min(1, 0.5 + len(set(wordings)) / min(len(wordings), 20))
    return float((look.prominence / 16) ** 0.25 * (1.03 if look.linked else 1) * variety)


def _sortedness(seeker: Seeker, column: Column) -> float:
    values = [reading.value for reading in column.readings if reading is not None]
    if len({type(value) for value in values} - {int, float}) > 1:
        values = [str(value) for value in values]
    steps = Counter((after > before) - (after < before) for before, after in pairwise(values))  # type: ignore[operator]
    if not steps:
        return 0.8
    wanted = {"ascending": steps[1], "descending": steps[-1]}.get(str(seeker.field.ordered), max(steps[1], steps[-1]))
    moves = steps[1] + steps[-1]
    if not wanted:
        return 0.05
    # Ties are allowed, but a column that hardly moves says little.
    return float((wanted / moves) ** _DISORDER_POWER * (moves / steps.total()) ** 0.2)
