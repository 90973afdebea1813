"""Extraction as a worker does it, with the answer as JSON or as a file of rows."""

import io
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TextIO

from pagesight.api.analysis import Analysis
from pagesight.errors import UsageError
from pagesight.export.linked import JsonLdWriter, Terms, TurtleWriter
from pagesight.export.parquet import ParquetWriter
from pagesight.export.rows import evidence_row, field_names, record_row
from pagesight.export.writers import WRITERS, RowWriter
from pagesight.extraction.corrections import Correction, correct
from pagesight.extraction.saved import Patterns, load_pattern
from pagesight.model import Extraction, Notice, Page
from pagesight.schema import Schema
from pagesight.server.answers import attachment
from pagesight.server.shapes import ExtractOrder
from pagesight.server.work.documents import Document
from pagesight.server.work.jobs import Product
from pagesight.server.work.schemas import GivenSchema
from pagesight.server.work.worker import Report

_FILES = {
    "jsonl": (".jsonl", "application/x-ndjson"),
    "json": (".json", "application/json"),
    "csv": (".csv", "text/csv"),
    "parquet": (".parquet", "application/vnd.apache.parquet"),
    "turtle": (".ttl", "text/turtle"),
    "jsonld": (".jsonld", "application/ld+json"),
}


def row_formats() -> list[str]:
    return [name for name in _FILES if name != "parquet" or find_spec("pyarrow")]


@dataclass(frozen=True, slots=True)
class Extract:
    document: Document
    order: ExtractOrder
    format: str | None  # of a file of rows; with none, the answer tells everything
    evidence: bool

    def __call__(self, report: Report) -> Product:
        given = GivenSchema.of(self.order)
        patterns = _patterns(self.order.pattern, given.schema, learn=self.format is None)
        report("rendering", 0.1)
        page = self.document.load(screenshot=False)
        report("extracting", 0.6)
        extraction = self._extraction(page, given.schema, patterns)
        if self.format:
            return self._file(self.format, page, given.schema, extraction)
        return Product.json(
            {
                "source": page.source,
                "schema": given.row(),
                "rows": [record_row(record, evidence=True) for record in extraction.records],
                "notices": notice_rows((*page.notices, *extraction.notices)),
                "pattern": extraction.learned.text if extraction.learned else self.order.pattern,
                "explanation": [
                    {"fields": each.fields, "records": each.records, "score": each.score} for each in extraction.chosen
                ],
            }
        )

    def _extraction(self, page: Page, schema: Schema, patterns: Patterns) -> Extraction:
        if not self.order.corrections:
            return Analysis(schema, self.order.metadata, patterns=patterns).page(page)
        corrections = [Correction(**each.model_dump()) for each in self.order.corrections]
        return correct(page, schema, corrections, metadata=self.order.metadata)

    def _file(self, name: str, page: Page, schema: Schema, extraction: Extraction) -> Product:
        origin = ["_url", "_fetched_at"] if page.url else []
        columns = [*field_names(schema), "_source", "_confidence", *origin, *["_evidence"] * self.evidence]
        content = io.BytesIO()
        with io.TextIOWrapper(content, encoding="utf-8", newline="") as stream:
            writer = _writer(name, stream, columns, schema)
            writer.start()
            writer.write([record_row(record, evidence=self.evidence) for record in extraction.records])
            writer.finish()
            stream.flush()
            suffix, media_type = _FILES[name]
            codes = sorted({notice.code for notice in (*page.notices, *extraction.notices)})
            headers = attachment(schema.name + suffix) | {"Pagesight-Notices": ", ".join(codes)}
            return Product(content.getvalue(), media_type, headers)


def _writer(name: str, stream: TextIO, columns: Sequence[str], schema: Schema) -> RowWriter:
    if name == "parquet":
        return ParquetWriter(stream, columns, schema, tell=lambda _: None)  # the file's own types say as much
    if name in ("turtle", "jsonld"):
        return (TurtleWriter if name == "turtle" else JsonLdWriter)(stream, columns, terms=Terms(schema))
    return WRITERS[name](stream, columns)


def _patterns(text: str | None, schema: Schema, *, learn: bool) -> Patterns:
    if text is None:
        return Patterns(learn=learn)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "pattern.yaml")
        file.write_text(text, encoding="utf-8")
        try:
            return Patterns(load_pattern(file, schema), learn=learn)
        except UsageError as error:
            raise UsageError(str(error).replace(f"the pattern file '{file}'", "`pattern`")) from None


def notice_rows(notices: Iterable[Notice]) -> list[dict[str, object]]:
    return [
        {
            "code": notice.code,
            "message": notice.message,
            "field": notice.field,
            "evidence": [evidence_row(part) for part in notice.evidence],
        }
        for notice in notices
    ]
