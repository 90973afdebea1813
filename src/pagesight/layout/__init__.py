"""Page → Layout: fragments, lines, runs and blocks, their reading order and their spatial relations."""

from pagesight.layout.blocks import Block, Run
from pagesight.layout.layout import Layout
from pagesight.layout.look import Look

__all__ = ["Block", "Layout", "Look", "Run"]
