"""Fits the choice of an article's body anew, and prints how it does on sites that were held out.

    PYTHONPATH=tools python -m fitting.bodies WORK

WORK is a folder for rendered pages. It needs the corpus beside the project.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from pagesight.extraction.matching.model import Model
from pagesight.extraction.single.prose import Prose
from pagesight.extraction.single.prose.scoring import WEIGHTS
from pagesight.extraction.single.site import Template

from ..cases import SHARED
from ..networks import save_networks
from .course import Course
from .pages import Sample, cases_of, samples_of, shingles


def report(samples: Sequence[Sample], folds: Sequence[Model]) -> None:
    """With the right titles. Pages that do not show their text are left out."""
    rates: dict[str, list[tuple[float, float]]] = defaultdict(list)
    refusals: dict[str, list[bool]] = defaultdict(list)
    for sample in (each for each in samples if each.is_shown):
        subject = sample.subject
        prose = Prose(subject, subject.document.seekers[-1], Template([]), folds[sample.fold])
        passage, _ = prose.best(None if sample.title is None else subject.outline.blocks[sample.title])
        name = sample.family + ", index" * sample.is_index + ", as a PDF" * sample.is_flat
        refusals[name].append(passage is None)
        if sample.gold:
            ours = shingles(" ".join(block.text for block in passage.blocks)) if passage else set()
            common = len(ours & sample.gold)
            rates[name].append((common / len(ours) if ours else np.nan, common / len(sample.gold)))
    for name, refused in sorted(refusals.items()):
        line = f"{name:28}{len(refused):4} pages, {sum(refused):3} without a body"
        if name in rates:
            precision, recall = np.nanmean(rates[name], axis=0)
            line += f"  P {precision:.3f}  R {recall:.3f}  body {2 * precision * recall / (precision + recall):.3f}"
        print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("work", type=lambda path: Path(path).resolve())
    work = parser.parse_args().work
    if not (SHARED / "corpus").is_dir():
        sys.exit(f"error: the corpus is absent; it is expected at {SHARED / 'corpus'}")
    samples = [sample for case in cases_of(work) for sample in samples_of(case)]
    course = Course(samples)
    report(samples, course.folds)
    save_networks(Path(str(WEIGHTS)), course.shipped())


if __name__ == "__main__":
    main()
