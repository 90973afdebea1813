"""The documents that a command line names."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from pagesight.errors import UsageError
from pagesight.model.saved import MAGIC
from pagesight.rendering import expand_sources
from pagesight.rendering.sources import is_url


def find_documents(sources: Sequence[str]) -> list[str]:
    if sources.count("-") > 1:
        raise UsageError("standard input can be read only once: give '-' once")
    return list(expand_sources(sources))


def may_be_fetched(document: str) -> bool:
    """Whether its records could have a `_url`: a saved page remembers where it came from."""
    if os.path.isfile(document):
        with suppress(OSError), open(document, "rb") as file:
            return file.read(len(MAGIC)) == MAGIC
    return is_url(document) or document == "-"


def refuse_overwriting(outputs: Iterable[Path | None], inputs: Iterable[str]) -> None:
    taken = {os.path.realpath(path) for path in inputs}
    for output in filter(None, outputs):
        if os.path.realpath(output) in taken:
            raise UsageError(f"cannot write '{output}': this command also reads or writes it; name another file")
        taken.add(os.path.realpath(output))
