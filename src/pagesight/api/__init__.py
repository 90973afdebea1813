"""The Python API. Its names are public as `pagesight.NAME`."""

from pagesight.api.functions import extract, render
from pagesight.api.records import Records

__all__ = ["Records", "extract", "render"]
