"""Page and schema → records. `docs/matcher.md` walks through the steps."""

from pagesight.extraction.engine import extract_page, extract_site

__all__ = ["extract_page", "extract_site"]
