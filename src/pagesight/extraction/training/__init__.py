"""Pages and their right records → a visual classifier."""

from pagesight.extraction.training.fitting import Example, fit_classifier

__all__ = ["Example", "fit_classifier"]
