"""The networks: a first pass over the blocks, a second that sees the first and the title, and one for the page."""

from functools import cache
from importlib.resources import files

import numpy as np

from pagesight.extraction.matching.arrays import Floats
from pagesight.extraction.matching.model import Model, read_model
from pagesight.extraction.single.prose.context import of_page, pooled, to_title
from pagesight.extraction.single.prose.features import Blocks, table

WEIGHTS = files(__package__) / "weights.npz"


@cache
def shipped_model() -> Model:
    return read_model(WEIGHTS)


def first_inputs(blocks: Blocks) -> Floats:
    """The first guess is any unlinked sentence."""
    return untitled_inputs(blocks, blocks.prose / np.maximum(blocks.lengths, 1))


def untitled_inputs(blocks: Blocks, chances: Floats) -> Floats:
    return np.hstack([blocks.table, table(pooled(blocks, chances))])


def second_inputs(untitled: Floats, blocks: Blocks, chances: Floats, title: int | None) -> Floats:
    return np.hstack([untitled, table(to_title(blocks, chances, title))])


def page_inputs(blocks: Blocks, chances: Floats) -> Floats:
    return np.array(list(of_page(blocks, chances).values()), np.float32)
