"""What a field's name means, and how that compares with the words and values on a page.

`words` cuts text into words, `glossary` reads the things that people extract from `things/*.txt`, `wording` finds
those things in a text, `shapes` judges values, and `likeness` compares a field with a text.
"""

from pagesight.extraction.matching.meaning.likeness import Likeness, Meaning
from pagesight.extraction.matching.meaning.shapes import shapes_of
from pagesight.extraction.matching.meaning.wording import concepts_in

__all__ = ["Likeness", "Meaning", "concepts_in", "shapes_of"]
