"""Records against right records: files → entries → comparable values → pairs → tallies and differences."""

from pagesight.evaluation.records.comparison import Comparison, Difference, compare
from pagesight.evaluation.records.files import Entry, read_entries
from pagesight.evaluation.records.values import Answers, comparable

__all__ = ["Answers", "Comparison", "Difference", "Entry", "comparable", "compare", "read_entries"]
