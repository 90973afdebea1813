"""The immutable data that all other layers exchange."""

from pagesight.model.evidence import Evidence
from pagesight.model.extraction import Extraction, LearnedPattern, PatternSummary
from pagesight.model.geometry import Rect
from pagesight.model.notice import Notice
from pagesight.model.page import Border, Box, Metadata, Page, Sheet, Style
from pagesight.model.record import Record

__all__ = [
    "Border",
    "Box",
    "Evidence",
    "Extraction",
    "LearnedPattern",
    "Metadata",
    "Notice",
    "Page",
    "PatternSummary",
    "Record",
    "Rect",
    "Sheet",
    "Style",
]
