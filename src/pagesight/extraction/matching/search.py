"""The records of a page that has many."""

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.matching.crosstab import is_crosstab, read_crosstab
from pagesight.extraction.matching.footnotes import read_footnotes
from pagesight.extraction.matching.lists import find_list
from pagesight.extraction.outcome import Outcome


def search(document: Document) -> Outcome:
    if is_crosstab(document):
        return read_crosstab(document)
    return read_footnotes(document) or find_list(document)
