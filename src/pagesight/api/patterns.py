"""The arguments about saved patterns, and the writing of one."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from pagesight.api.consulting import File
from pagesight.errors import UsageError
from pagesight.export.files import replacing
from pagesight.extraction.saved import Patterns, load_pattern, pattern_text
from pagesight.model import LearnedPattern, Notice
from pagesight.schema import Schema


def choose_patterns(schema: Schema, pattern: File | None, on_drift: str, save_pattern: File | None = None) -> Patterns:
    if on_drift not in ("relearn", "fail"):
        raise UsageError(f'on_drift must be "relearn" or "fail", not {on_drift!r}')
    if on_drift == "fail" and pattern is None:
        raise UsageError("only a saved pattern can drift: give --pattern FILE with --on-drift fail")
    for file in (pattern, save_pattern):
        if not isinstance(file, str | os.PathLike | None):
            raise UsageError(f"a pattern is given as the path of its file, not as {type(file).__name__}")
    saved = None if pattern is None else load_pattern(pattern, schema)
    origin = "" if pattern is None else os.path.realpath(pattern)
    return Patterns(saved, origin, may_relearn=on_drift == "relearn", learn=save_pattern is not None)


def write_pattern(draft: Path, target: Path, patterns: Patterns, learned: Iterable[LearnedPattern | None]) -> bool:
    """The pattern with the most records behind it, or else the one that was applied. False if there is neither."""
    if best := max(filter(None, learned), key=lambda each: each.records, default=None):
        draft.write_text(best.text, encoding="utf-8")
    elif patterns.saved and os.path.realpath(target) != patterns.origin:
        draft.write_text(pattern_text(patterns.saved), encoding="utf-8")
    elif draft.is_file():
        draft.unlink()  # the file stays as it is, with its user's comments
    return bool(best or patterns.saved)


@contextmanager
def saving_pattern(
    file: File | None, patterns: Patterns, notices: list[Notice]
) -> Iterator[list[LearnedPattern | None]]:
    """A list for what each page teaches. The file is tried first, and written if the block ends well."""
    learned: list[LearnedPattern | None] = []
    if file is None:
        yield learned
        return
    with replacing(Path(file)) as draft:
        yield learned
        if not write_pattern(draft, Path(file), patterns, learned):
            notices.append(Notice("pattern-not-saved", f"No pattern was saved to {file}, as no source gave records."))
