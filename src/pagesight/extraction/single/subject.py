"""One page, read as being about one thing."""

from functools import cached_property

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.pieces import LETTER
from pagesight.extraction.candidates.seeker import Seeker
from pagesight.extraction.matching.meaning import concepts_in
from pagesight.extraction.matching.meaning.glossary import glossary
from pagesight.extraction.single.markup import Markup
from pagesight.extraction.single.outline import Outline, Role
from pagesight.layout import Block
from pagesight.layout.structure.pairs import Pairs
from pagesight.layout.structure.tree import Tree
from pagesight.tagging.metadata import Statement, Statements, Wording

_NAMING_TYPES = ("title", "heading", "person", "organization", "place")
_NAMES = frozenset({"name", "title", "product"})
_SAME = 0.7
_OPENING, _SHORT = 60, 60  # blocks; characters


class Subject:
    def __init__(self, document: Document, *, metadata: bool) -> None:
        self.document = document
        self.outline = Outline(document.layout)
        self.blocks = [block for block in document.blocks if block not in document.skipped]
        self.statements = Statements(document.layout.page, document.schema.rdf_class) if metadata else None

    @cached_property
    def markup(self) -> Markup:
        return Markup(self.document.layout)

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.document.layout.page)

    @cached_property
    def pairs(self) -> Pairs:
        return Pairs(self.document.layout)

    @cached_property
    def likely_title(self) -> Block | None:
        """A first guess, from which distances count until a field has the title."""
        stated = [Wording(text) for text, _ in self.statements.about("title", None, None)] if self.statements else []

        def merit(block: Block) -> tuple[bool, bool, bool, float]:
            is_stated = block.look.prominence > self.outline.text_size and any(
                title.likeness(block.text) > _SAME for title in stated
            )
            return not block.look.linked, is_stated, Role.HEADLINE in self.outline.role(block), block.look.prominence

        return max((block for block in self.blocks if LETTER.search(block.text)), key=merit, default=None)

    @cached_property
    def kind(self) -> str:
        """The sort of document that its most prominent words say that it is, such as "invoice"."""
        short = (block for block in self.blocks[:_OPENING] if len(block.text) < _SHORT)
        named = (concepts_in(block.text) for block in sorted(short, key=lambda block: -block.look.prominence))
        return next((each for said in named for each in sorted(said) if "document" in glossary().things[each].near), "")

    def is_headline(self, seeker: Seeker) -> bool:
        """Whether the field names the page's subject, unlike the number of an invoice."""
        is_name = seeker.field.type in _NAMING_TYPES or not _NAMES.isdisjoint(concepts_in(seeker.name))
        return seeker is self.document.anchor and not seeker.is_token and is_name

    def stated(self, seeker: Seeker) -> list[Statement]:
        field = seeker.field
        alone = sum(other.field.type == field.type for other in self.document.seekers) == 1
        field_type = "title" if self.is_headline(seeker) else field.type if alone else None
        # Metadata states an offer's price as `price`, but an author's name as `author`.
        is_name = (field.inner_property or "name").rstrip(">").endswith(("name", "label"))
        rdf_property = field.property if is_name else field.inner_property
        return self.statements.about(field.name, rdf_property, field_type) if self.statements else []
