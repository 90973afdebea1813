"""Pages about one thing, alone or with others of their site. `docs/single-pages.md` walks through the steps."""

from pagesight.extraction.single.choice import search_one_each
from pagesight.extraction.single.subject import Subject

__all__ = ["Subject", "search_one_each"]
