"""The documents that a command line names."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from pagesight.cli.messages import describe
from pagesight.errors import SourceError, UsageError
from pagesight.rendering import expand_sources


def find_documents(sources: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """The sources with folders opened up, and the error of each folder that gives nothing."""
    if sources.count("-") > 1:
        raise UsageError("standard input can be read only once: give '-' once")
    documents: list[str] = []
    failures: dict[str, str] = {}
    for source in sources:
        try:
            documents += expand_sources([source])
        except SourceError as error:
            failures[source] = describe(error, source)
    return documents, failures


def refuse_overwriting(outputs: Iterable[Path | None], inputs: Iterable[str]) -> None:
    taken = {os.path.realpath(path) for path in inputs}
    for output in filter(None, outputs):
        if os.path.realpath(output) in taken:
            raise UsageError(f"cannot write '{output}': this command also reads or writes it; name another file")
        taken.add(os.path.realpath(output))
