"""PDF to records against pdfplumber's `extract_tables`, on the same pages of the same files."""

import pdfplumber
from corpus import LIST_FAMILIES, Document, documents
from measuring import seconds, verdict

import pagesight

LEAST_SPEED_UP = 3


def run() -> None:
    pdfs = [document for document in documents(*LIST_FAMILIES) if document.is_pdf]
    # Imports and word lists are loaded on one page, by both sides, before the clock runs.
    for family in {document.family for document in pdfs}:
        pagesight.extract(pdfs[0].path, family, pages=1)
    with pdfplumber.open(pdfs[0].path) as pdf:
        pdf.pages[0].extract_tables()
    ours = theirs = 0.0
    for document in pdfs:
        our_time, their_time = seconds(_with_pagesight, document), seconds(_with_pdfplumber, document)
        ours, theirs = ours + our_time, theirs + their_time
        print(f"{document.path.parent.name:24} {_comparison(our_time, their_time)}")
    met = theirs / ours >= LEAST_SPEED_UP
    print(f"{f'all {len(pdfs)} files':24} {_comparison(ours, theirs)} {verdict(f'at least {LEAST_SPEED_UP}x', met)}")


def _with_pagesight(document: Document) -> None:
    pagesight.extract(document.path, document.family, pages=document.pages, timeout=120)


def _with_pdfplumber(document: Document) -> None:
    with pdfplumber.open(document.path, pages=document.pages) as pdf:
        for page in pdf.pages:
            page.extract_tables()


def _comparison(ours: float, theirs: float) -> str:
    return f"Pagesight {ours:6.2f} s, pdfplumber {theirs:6.2f} s: {theirs / ours:.1f}x as fast"
