"""The `pagesight` command."""

from pagesight.cli.entry import main

__all__ = ["main"]
