"""Whether a saved pattern gives a search's records again, on its own page and on other volumes of one series."""

import tempfile
from collections import Counter
from pathlib import Path

from corpus import LIST_FAMILIES, Document, documents

import pagesight

SERIES = "ceur-vol-"


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "pattern.yaml")
        own = Counter(_compare(document, file) for document in documents(*LIST_FAMILIES) if _save(document, file))
        print("on its own page:", dict(own))
        volumes = [document for document in documents("papers") if document.path.parent.name.startswith(SERIES)]
        teacher = volumes.pop(len(volumes) // 2)
        _save(teacher, file)
        print(f"from {teacher.path.parent.name}:", dict(Counter(_compare(volume, file) for volume in volumes)))


def _save(document: Document, file: Path) -> bool:
    return bool(pagesight.extract(document.render(), document.family, save_pattern=file))


def _compare(document: Document, file: Path) -> str:
    applied = pagesight.extract(document.render(), document.family, pattern=file)
    if any(notice.code == "pattern-drift" for notice in applied.notices):
        return "drift"
    searched = pagesight.extract(document.render(), document.family)
    return "same records" if list(applied) == list(searched) else "other records"
