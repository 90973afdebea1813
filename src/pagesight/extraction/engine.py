"""The steps of an extraction, in order."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from pagesight.collector import collector_paused
from pagesight.extraction.advice import NO_ADVICE, Advice
from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.scope import skipped_blocks
from pagesight.extraction.near_misses import near_misses
from pagesight.extraction.records.building import make_records
from pagesight.extraction.saved import NO_PATTERNS, Patterns, Result
from pagesight.extraction.saved.patterns import Search
from pagesight.extraction.search import Outcome, search
from pagesight.extraction.single import Choice, Subject, merit_as_one, search_one_each
from pagesight.extraction.summary import summarise
from pagesight.layout import Layout
from pagesight.model import Extraction, Notice, Page
from pagesight.schema import Schema

_RUNNERS_UP = 6


def extract_page(page: Page, schema: Schema, *, metadata: bool = True, advice: Advice = NO_ADVICE) -> Extraction:
    return extract_site([page], schema, metadata=metadata, advice=advice)[0]


def extract_site(
    pages: Iterable[Page],
    schema: Schema,
    *,
    metadata: bool = True,
    advice: Advice = NO_ADVICE,
    patterns: Patterns = NO_PATTERNS,
) -> list[Extraction]:
    """One extraction for each page. Pages about one thing are taken to share a template, and are read together."""
    extractions = []
    for group in ([page] for page in pages) if schema.records == "many" else [list(pages)]:
        with collector_paused():
            read = [read_page(page, schema, advice) for page in group]
            documents = [document for document, _ in read]
            results = patterns.find(documents, search_all(schema, metadata), metadata=metadata)
            extractions += [report(*each, result) for each, result in zip(read, results, strict=True)]
    return extractions


def search_all(schema: Schema, metadata: bool) -> Search:
    return partial(_search, schema, metadata)


def _search(schema: Schema, metadata: bool, documents: Sequence[Document]) -> list[Outcome]:
    if schema.records == "many":
        return [search(document) for document in documents]
    subjects = [Subject(document, metadata=metadata) for document in documents]
    choices = zip(subjects, search_one_each(subjects), strict=True)
    return [_one_or_many(subject, one) if schema.records == "auto" else one for subject, one in choices]


def read_page(page: Page, schema: Schema, advice: Advice = NO_ADVICE) -> tuple[Document, list[Notice]]:
    layout = Layout(page)
    skipped, notices = skipped_blocks(layout, schema)
    return Document(layout, schema, skipped, advice), notices


def _one_or_many(subject: Subject, one: Choice) -> Outcome:
    many = search(subject.document)
    if merit_as_one(subject, one, many) > 0:
        one.rejected += [(pattern, "it is a list beside the page's own subject") for pattern in many.chosen]
        return one
    reason = "the page is a list" if many.matches else "its values are too doubtful for a page about one thing"
    many.rejected += [(pattern, reason) for pattern in one.chosen]
    return many


def report(document: Document, notices: list[Notice], result: Result) -> Extraction:
    page, outcome = document.layout.page, result.outcome
    records, problems = make_records(document, outcome.matches)
    records = document.adviser.linker.linked(records, document.schema)
    notices = [*notices, *result.notices, *problems, *_doubts(document, outcome), *document.adviser.linker.notices]
    rejected = sorted(outcome.rejected, key=lambda rejection: -rejection[0].score)
    if not records:
        notices.append(Notice("no-records", _why_none(document, outcome)))
    runners_up = dict.fromkeys(summarise(pattern, [], reason) for pattern, reason in rejected[: 2 * _RUNNERS_UP])
    return Extraction(
        tuple(records),
        tuple(replace(notice, source=page.source) for notice in notices),
        tuple(summarise(pattern, outcome.shared) for pattern in outcome.chosen),
        tuple(runners_up)[:_RUNNERS_UP],
        result.learned,
    )


def _doubts(document: Document, outcome: Outcome) -> Iterator[Notice]:
    for pattern in outcome.chosen:
        yield from near_misses(document, pattern, outcome.claims)
        for tie in pattern.ties:
            other = next(iter(tie.members.values()))
            name = tie.seeker.name
            message = f"Values such as {other.text[:40]!r} fit {name} as well as those taken. Give {name} `labels`."
            evidence = tuple(document.layout.evidence(other.block, other.start, other.end))
            yield Notice("ambiguous-field", message, field=name, evidence=evidence)


def _why_none(document: Document, outcome: Outcome) -> str:
    if not document.blocks:
        return "No records: the page shows no text."
    if outcome.matches:
        return "No records: each one lacks a required field. Make it optional if it may be missing."
    required = (seeker for seeker in document.seekers if not seeker.field.optional)
    for seeker in required:
        if not any(document.best_support(seeker, block) for block in document.blocks):
            return f"No records: nothing on the page looks like {seeker.name} ({seeker.field.type})."
    return "No records: no repeating pattern fits the schema. `pagesight explain` shows what was tried."
