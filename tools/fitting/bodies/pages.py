"""The pages that the body is fitted on, each with a label for every block. Blind cases are never read."""

import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from pagesight.extraction.engine import read_page
from pagesight.extraction.matching.arrays import Floats
from pagesight.extraction.single.prose.features import Blocks, supports_of
from pagesight.extraction.single.subject import Subject
from pagesight.layout import Block
from pagesight.model import Box, Page, Style
from pagesight.schema import load_schema
from pagesight.tagging.metadata import Wording

from ..cases import SHARED, Case, Row, _cases_in, render_missing, scorer
from .stories import Story

FOLDS = 5
_STORIES = 240
_MOST_OF_A_SITE = 5
_SHOWN = 0.5  # the share of its text that a page must show; some need scripts for it
_SHINGLE = 4


@dataclass
class Sample:
    name: str
    family: str
    is_flat: bool
    fold: int
    subject: Subject
    blocks: Blocks
    title: int | None
    gold: set[int]  # empty for a list
    labels: Floats

    @cached_property
    def is_shown(self) -> bool:
        printed = shingles(" ".join(block.text for block in self.subject.blocks))
        return len(self.gold & printed) >= _SHOWN * len(self.gold)

    @property
    def is_index(self) -> bool:
        """Whether it is a list of teasers for articles."""
        return not self.gold and self.name.startswith(("lists/news-", "stories/"))


def shingles(text: str) -> set[int]:
    return set(scorer().shingles(text, _SHINGLE))


def cases_of(work: Path) -> list[Case]:
    found = [case for family in ("articles", "news", "news-site", "lists") for case in _of_family(family, work)]
    for seed in range(_STORIES):
        story, folder = Story(seed), work / "stories" / str(seed)
        labels = {"schema": "news", "documents": {"page.html": [{"title": story.title, "body": "\n".join(story.body)}]}}
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "page.html").write_text(story.html, encoding="utf-8")
        (folder / "gold.json").write_text(json.dumps(labels))
    found += _cases_in(work / "stories", work / "pages", "generated")
    render_missing(found)
    return found


def _of_family(family: str, work: Path) -> Iterator[Case]:
    sites: list[str] = []
    for case in _cases_in(SHARED / "corpus" / family, work, "corpus"):
        sites.append(case.site)
        if sites.count(case.site) <= (1 if family == "lists" else _MOST_OF_A_SITE):
            yield case


def samples_of(case: Case) -> Iterator[Sample]:
    """The page as it is, and as a PDF would have it."""
    page = case.page()
    for shown in (page, flattened(page)):
        subject = Subject(read_page(shown, load_schema("news"))[0], metadata=True)
        if subject.blocks:
            yield sample_of(case, subject, is_flat=shown is not page)


def flattened(page: Page) -> Page:
    root = Box("element", -1, page.boxes[0].rect, Style(), display="block")
    painted = (
        replace(box, parent=0, tag="", attributes=(), display="", marker=False)
        for box in page.boxes
        if box.kind != "element" and box.visible
    )
    return Page(page.source, page.sheets, (root, *painted))


def sample_of(case: Case, subject: Subject, *, is_flat: bool) -> Sample:
    family = case.name.partition("/")[0]
    record: Row = {} if family == "lists" else case.gold[0]
    gold = set(record.get("body_shingles") or shingles(record.get("body") or ""))
    blocks = subject.outline.blocks
    columns = Blocks(subject, supports_of(subject, subject.document.seekers[-1]))
    labels = _labels(subject, gold, record.get("body") or "", columns.own["in_listing"] > 0)
    title = _title(blocks, record.get("title"), labels)
    if title is not None:
        labels[title] = 0
    fold = zlib.crc32(re.sub(r"-[0-9a-f]{6}$", "", case.site).encode()) % FOLDS
    return Sample(case.name, family, is_flat, fold, subject, columns, title, gold, labels)


def _labels(subject: Subject, gold: set[int], body: str, is_listing: Floats) -> Floats:
    """The share of each block's words that the right text has in the same company."""
    words = [scorer().words(block.text) for block in subject.outline.blocks]
    stream = [word for each in words for word in each]
    covered = np.zeros(len(stream))
    for start in range(len(stream)):
        if zlib.crc32(" ".join(stream[start : start + _SHINGLE]).encode()) in gold:
            covered[start : start + _SHINGLE] = 1
    parts = np.split(covered, np.cumsum([len(each) for each in words])[:-1])
    labels = np.array([np.clip(2.5 * part.mean() - 1, 0, 1) if len(part) else 0 for part in parts])
    lines = {tuple(scorer().words(line)) for line in body.splitlines()} - {()}
    sure = [index for index, each in enumerate(words) if labels[index] > 0.5 and len(each) > 8]
    for index in range(sure[0], sure[-1]) if sure else ():
        # Those who labelled the pages disagree about listings. A reader wants them.
        labels[index] = max(labels[index], tuple(words[index]) in lines, is_listing[index])
    # A table of contents repeats the headings, but is no part of the text.
    linked = subject.outline.link_share
    unlinked = {tuple(each) for each, share in zip(words, linked, strict=True) if share < 0.5}
    labels *= [share < 0.5 or tuple(each) not in unlinked for each, share in zip(words, linked, strict=True)]
    return labels


def _title(blocks: list[Block], stated: str | Row | None, labels: Floats) -> int | None:
    """The block that is most like the right title, or else the most prominent before the text."""
    wording = Wording(stated["any_of"][0] if isinstance(stated, dict) else stated or "")
    masses = np.cumsum(labels * [len(block.text) for block in blocks])
    stop = int(np.searchsorted(masses, masses[-1] / 4)) if masses[-1] else 40
    best = max(
        blocks[: stop + 1],
        key=lambda block: (wording.likeness(block.text[:400]) > 0.7, block.look.prominence, block.index),
    )
    return best.index if len(best.text) < 300 else None
