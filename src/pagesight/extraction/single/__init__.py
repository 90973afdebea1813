"""Pages about one thing, alone or with others of their site. `docs/single-pages.md` walks through the steps."""

from pagesight.extraction.single.choice import Choice, search_one_each
from pagesight.extraction.single.subject import Subject
from pagesight.extraction.single.verdict import merit_as_one

__all__ = ["Choice", "Subject", "merit_as_one", "search_one_each"]
