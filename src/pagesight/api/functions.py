"""`render`, `extract` and `explain`, on one browser that the whole process shares."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, Unpack

from pagesight.api.analysis import Analysis
from pagesight.api.arguments import LiveSource, SchemaLike, all_live_documents, choose_schema, one_live_source
from pagesight.api.consulting import Consulting, File
from pagesight.api.explanation import Explanation
from pagesight.api.following import Repeats
from pagesight.api.instances import as_instances
from pagesight.api.patterns import choose_patterns, saving_pattern
from pagesight.api.records import Item, Records
from pagesight.errors import SourceError, UsageError, without_password
from pagesight.model import Extraction, Notice, Page, Record
from pagesight.rendering import DrivenPage, RenderKeywords, RenderOptions, render_all, render_source
from pagesight.schema import RecordCount
from pagesight.tagging.visual import Classifier


def render(
    source: LiveSource,
    *,
    screenshot: bool = False,
    **rendering: Unpack[RenderKeywords],
) -> Page:
    """Render one URL, file or Playwright page into an immutable Page, to be saved or analysed with no browser.

    `pages` picks pages of a PDF, as in "1-3,7" or [1, 2]. `password` opens a PDF; by default it is the variable
    PAGESIGHT_PASSWORD. `online` lets a file use the network.
    `timeout` is the number of seconds that the document may take. `wait_for` is a CSS selector, or "text=WORDS".
    `follow` is how often to follow "load more", and in `extract` also "next". `viewport`, `locale`, `user_agent` and
    `proxy` set up the browser. `headers` and `cookies` go to the source's own site only; `login` is a Playwright
    storage state or a cookies.txt. `keep_overlays` leaves banners in. The `max_` arguments raise the limits.
    """
    return render_source(one_live_source(source), RenderOptions.of(screenshot=screenshot, **rendering))


def extract(
    sources: LiveSource | Iterable[LiveSource],
    schema: type[Item] | SchemaLike | None = None,
    *,
    fields: str | None = None,
    records: RecordCount | None = None,
    errors: Literal["raise", "skip"] = "raise",
    site: bool = False,
    metadata: bool = True,
    save_pattern: File | None = None,
    pattern: File | None = None,
    on_drift: Literal["relearn", "fail"] = "relearn",
    classifier: File | Classifier | None = None,
    ner: bool | File = False,
    link: bool = False,
    spotlight: str | None = None,
    labels: File | None = None,
    **rendering: Unpack[RenderKeywords],
) -> Records[Item]:
    """Extract the records of one or several URLs, files, folders or Pages.

    Give either `schema` (a built-in name, a file, a mapping or a Schema) or `fields` ("name:title, price:money?").
    A Pydantic model is a schema too, and then gives its instances.
    `records` overrides the schema's: a document holds "many" records or "one", or "auto" lets the page decide.
    A source that cannot be read raises SourceError, or with `errors="skip"` gives a `source-failed` notice.
    `site` says that the sources share a template. `metadata=False` ignores JSON-LD, Microdata, RDFa and <meta>.
    `save_pattern` writes the pattern that was found, and `pattern` applies such a file without search. Where it no
    longer fits, the page is searched with a `pattern-drift` notice, or with `on_drift="fail"` raises DriftError.
    `classifier` is what `train` learned, and `ner` True, a model's name or its folder. `link` finds each name's IRI,
    in the file `labels` or at the endpoint `spotlight`; with neither, it sends the names to DBpedia's public service.
    The other arguments are those of `render`.
    """
    if errors not in ("raise", "skip"):
        raise UsageError(f'errors must be "raise" or "skip", not {errors!r}')
    consulting = Consulting(classifier, ner, link, spotlight, labels)
    chosen = choose_schema(schema, fields, records)
    patterns = choose_patterns(chosen, pattern, on_drift, save_pattern)
    analysis = Analysis(chosen, metadata, site, consulting=consulting, patterns=patterns)
    found: list[Record] = []
    notices: list[Notice] = []
    pages = _rendered(sources, RenderOptions.of(**rendering), errors, notices)
    with saving_pattern(save_pattern, patterns, notices) as learned:
        for page, extraction in _analysed(pages, analysis):
            if isinstance(extraction, Exception):
                if errors == "raise" or not isinstance(extraction, SourceError):
                    raise extraction
                notices.append(Notice("source-failed", str(extraction), page.source))
            else:
                found += extraction.records
                notices += (*page.notices, *extraction.notices)
                learned.append(extraction.learned)
    if isinstance(schema, type):
        return as_instances(schema, analysis.schema, found, notices)
    return Records(found, analysis.schema, notices)


def _rendered(
    sources: LiveSource | Iterable[LiveSource], options: RenderOptions, errors: str, notices: list[Notice]
) -> Iterator[tuple[Page, Repeats]]:
    """Each page, with what all pages of its source share."""
    for document in all_live_documents(sources):
        repeats = Repeats()
        try:
            yield from ((page, repeats) for page in render_all(document, options))
        except SourceError as error:
            if errors == "raise":
                raise
            name = document.source if isinstance(document, Page | DrivenPage) else document
            notices.append(Notice("source-failed", str(error), without_password(name)))


def _analysed(
    pages: Iterable[tuple[Page, Repeats]], analysis: Analysis
) -> Iterator[tuple[Page, Extraction | Exception]]:
    for group in [list(pages)] if analysis.reads_together else ([page] for page in pages):
        for (page, repeats), outcome in zip(group, analysis.site([page for page, _ in group]), strict=True):
            yield page, outcome if isinstance(outcome, Exception) else repeats.drop(outcome)


def explain(
    source: LiveSource,
    schema: SchemaLike | None = None,
    *,
    fields: str | None = None,
    records: RecordCount | None = None,
    metadata: bool = True,
    pattern: File | None = None,
    classifier: File | Classifier | None = None,
    ner: bool | File = False,
    **rendering: Unpack[RenderKeywords],
) -> Explanation:
    """Extract the records of one document, and show where they are and why. The arguments are those of `extract`."""
    chosen = choose_schema(schema, fields, records)
    patterns = choose_patterns(chosen, pattern, "relearn")
    analysis = Analysis(chosen, metadata, consulting=Consulting(classifier, ner), patterns=patterns)
    return analysis.explain(render(source, screenshot=True, **rendering))
