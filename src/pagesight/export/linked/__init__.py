"""Records as linked data, in the classes and properties of their schema."""

from pagesight.export.linked.syntax import JsonLdWriter, TurtleWriter
from pagesight.export.linked.terms import Terms

__all__ = ["JsonLdWriter", "Terms", "TurtleWriter"]
