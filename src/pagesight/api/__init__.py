"""The Python API. Its names are public as `pagesight.NAME`."""

from pagesight.api.explanation import Explanation
from pagesight.api.functions import explain, extract, render
from pagesight.api.records import Records

__all__ = ["Explanation", "Records", "explain", "extract", "render"]
