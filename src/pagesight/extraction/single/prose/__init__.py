"""Running text: the paragraphs that go with a title, with the headings, lists and quotations among them."""

from pagesight.extraction.single.prose.choice import Passage, Prose

__all__ = ["Passage", "Prose"]
