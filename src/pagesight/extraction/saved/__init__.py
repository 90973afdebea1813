"""Patterns that are saved to a file and applied without search. `docs/patterns.md` describes the file."""

from pagesight.extraction.saved.files import load_pattern, pattern_text
from pagesight.extraction.saved.patterns import NO_PATTERNS, Patterns, Result

__all__ = ["NO_PATTERNS", "Patterns", "Result", "load_pattern", "pattern_text"]
