"""Cross tables: every printed value is a record, and its other fields head its row, its column or its section."""

from pagesight.extraction.matching.crosstab.reading import is_crosstab, read_crosstab

__all__ = ["is_crosstab", "read_crosstab"]
