"""The JSON report of a run: what each source gave, and every notice in full."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pagesight.export.json import to_json
from pagesight.export.rows import Row, evidence_row
from pagesight.model import LearnedPattern, Notice

REPORT_VERSION = 1


@dataclass(frozen=True, slots=True)
class SourceSummary:
    source: str
    records: int = 0
    notices: tuple[Notice, ...] = ()
    error: str | None = None
    learned: LearnedPattern | None = None


def report_json(schema: str, summaries: Sequence[SourceSummary], exit_status: int) -> str:
    report = {
        "format": "pagesight-report",
        "version": REPORT_VERSION,
        "schema": schema,
        "exit_status": exit_status,
        "records": sum(summary.records for summary in summaries),
        "failed": sum(summary.error is not None for summary in summaries),
        "counts": _counts(notice for summary in summaries for notice in summary.notices),
        "sources": [_source_row(summary) for summary in summaries],
    }
    return to_json(report, indent=2) + "\n"


def _counts(notices: Iterable[Notice]) -> dict[str, int]:
    return dict(Counter(notice.code for notice in notices))


def _source_row(summary: SourceSummary) -> Row:
    return {
        "source": summary.source,
        "records": summary.records,
        "error": summary.error,
        "counts": _counts(summary.notices),
        "notices": [_notice_row(notice) for notice in summary.notices],
    }


def _notice_row(notice: Notice) -> Row:
    evidence = [evidence_row(part) for part in notice.evidence]
    return {"code": notice.code, "message": notice.message, "field": notice.field, "evidence": evidence}
