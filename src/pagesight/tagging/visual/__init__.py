"""The visual classifier: a tagger that knows a field by how and where it is printed (Burget, section 9.4)."""

from pagesight.tagging.visual.classifier import Classifier, Tree
from pagesight.tagging.visual.features import FEATURES, Areas

__all__ = ["FEATURES", "Areas", "Classifier", "Tree"]
