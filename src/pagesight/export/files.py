"""Output files that appear whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from pagesight.errors import UsageError


def suffix_among(path: Path, suffixes: Collection[str], remedy: str = "") -> str:
    """The extension that picks an output's format."""
    suffix = path.suffix.lower()
    if suffix not in suffixes:
        *others, last = suffixes
        raise UsageError(f"cannot tell a format from '{path}': end the name in {', '.join(others)} or {last}{remedy}")
    return suffix


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` if the block ends well and has not deleted it."""
    if os.path.isdir(path):
        raise UsageError(f"cannot write '{path}': it is a folder; name a file")
    if os.path.exists(path) and not os.path.isfile(path):
        yield path  # a pipe or a device cannot be replaced
        return
    target = Path(os.path.realpath(path))
    draft = _new_draft(target, path)
    try:
        yield draft
        if draft.exists():
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _new_draft(target: Path, shown: Path) -> Path:
    if os.path.exists(target) and not os.access(target, os.W_OK):
        raise UsageError(f"cannot write '{shown}': it is read-only; name another file")
    draft = target.with_name(f".pagesight-{secrets.token_hex(4)}.part")
    try:
        draft.touch(exist_ok=False)
    except FileNotFoundError:
        raise UsageError(f"cannot write '{shown}': its folder does not exist; create it first") from None
    except OSError as error:
        raise UsageError(f"cannot write '{shown}': {error.strerror}; name another file") from None
    return draft
