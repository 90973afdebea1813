"""What is done to any outcome, be it a search's or a saved pattern's, before records are made of it."""

from pagesight.extraction.accounts.reading import account_of, read_account
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.checks.choosing import choose_list
from pagesight.extraction.nested.lists import complete_record
from pagesight.extraction.outcome import Outcome
from pagesight.extraction.single import Choice


def complete(document: Document, outcome: Outcome) -> Outcome:
    if isinstance(outcome, Choice):
        return complete_record(document, outcome)
    if not (document.schema.checks and outcome.matches):
        return outcome
    account = account_of(document)
    return read_account(document, outcome, account) if account else choose_list(document, outcome)
