"""`pagesight extract --site`: every source is rendered first, and then all are analysed together."""

from collections.abc import Generator, Sequence
from contextlib import closing

from pagesight.cli.jobs import Job, Outcome, run_jobs
from pagesight.cli.messages import ProgressBar, describe
from pagesight.export.report import SourceSummary


def run_site(job: Job, documents: Sequence[str], processes: int) -> Generator[Outcome]:
    rendered = []
    with ProgressBar(len(documents)) as progress, closing(run_jobs(job.render, documents, processes)) as renderings:
        for rendering in renderings:
            with progress.step():
                rendered.append(rendering)
    extractions = iter(job.analysis.site([page for _, pages in rendered for page in pages]))
    for summary, pages in rendered:
        if not pages:
            yield summary, []
        elif isinstance(extraction := next(extractions), Exception):
            yield SourceSummary(summary.source, error=describe(extraction, summary.source)), []
        else:
            yield job.outcome(summary, extraction)
