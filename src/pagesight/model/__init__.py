"""The immutable data that all other layers exchange."""

from pagesight.model.areas import Area, AreaTree
from pagesight.model.artifacts import Artifact, ArtifactInfo, page_of
from pagesight.model.chunks import Chunk, ChunkSet
from pagesight.model.evidence import Evidence
from pagesight.model.extraction import Extraction, LearnedPattern, Outline, PatternSummary
from pagesight.model.geometry import Rect
from pagesight.model.logical import LogicalArea, LogicalAreaTree
from pagesight.model.notice import Notice
from pagesight.model.page import Border, Box, Metadata, Page, Sheet, Style
from pagesight.model.record import Record
from pagesight.model.tags import Relation, Tag

__all__ = [
    "Area",
    "AreaTree",
    "Artifact",
    "ArtifactInfo",
    "Border",
    "Box",
    "Chunk",
    "ChunkSet",
    "Evidence",
    "Extraction",
    "LearnedPattern",
    "LogicalArea",
    "LogicalAreaTree",
    "Metadata",
    "Notice",
    "Outline",
    "Page",
    "PatternSummary",
    "Record",
    "Rect",
    "Relation",
    "Sheet",
    "Style",
    "Tag",
    "page_of",
]
