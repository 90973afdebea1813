"""An extraction drawn over its page, with the reasons for it."""

from pagesight.export.explain.findings import Findings
from pagesight.export.explain.html import findings_html
from pagesight.export.explain.png import findings_png

__all__ = ["Findings", "findings_html", "findings_png"]
