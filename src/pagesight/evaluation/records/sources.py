"""Which expected records belong to which document."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path, PureWindowsPath

from pagesight.errors import UsageError
from pagesight.evaluation.records.values import Answer


def by_document(answers: Sequence[Answer], documents: Sequence[str], file: Path) -> dict[str | None, list[Answer]]:
    """Under None are those of other documents. `_source` may be relative to `file`, or a file's bare name."""
    ways: list[tuple[Callable[[str], str], Callable[[str], str]]] = [
        (str, str),
        (_real, _real),
        (lambda name: _real(os.path.join(file.parent, name)), _real),
        (str, _name),
    ]
    indexes = [(of_answer, _index(documents, of_document)) for of_answer, of_document in ways]
    known: dict[str, str | None] = {}
    grouped: defaultdict[str | None, list[Answer]] = defaultdict(list)
    for answer in answers:
        if answer.source is None:
            raise UsageError(f"{file}: only some records have a `_source`; give it to all of them, or to none")
        if answer.source not in known:
            fits = next(filter(None, (index.get(key(answer.source)) for key, index in indexes)), [])
            if len(fits) > 1:
                raise UsageError(f"{file}: the source {answer.source!r} fits several documents; give its whole path")
            known[answer.source] = fits[0] if fits else None
        grouped[known[answer.source]].append(answer)
    return grouped


def _index(documents: Iterable[str], key: Callable[[str], str]) -> dict[str, list[str]]:
    index = defaultdict(list)
    for document in dict.fromkeys(documents):
        index[key(document)].append(document)
    return index


def _real(name: str) -> str:
    return os.path.realpath(name.replace("\0", "").replace("\\", "/"))


def _name(source: str) -> str:
    """A Windows path is parted at both kinds of slash."""
    return PureWindowsPath(source).name
