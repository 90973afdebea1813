"""What a page states about itself in JSON-LD, Microdata, RDFa, `<meta>` and its title."""

from pagesight.tagging.metadata.confirm import Wording, folded
from pagesight.tagging.metadata.statements import Statement, Statements

__all__ = ["Statement", "Statements", "Wording", "folded"]
