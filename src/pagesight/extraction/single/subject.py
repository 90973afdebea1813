"""One page, read as being about one thing."""

from functools import cached_property

from pagesight.extraction.candidates.document import Document
from pagesight.extraction.candidates.seeker import Seeker
from pagesight.extraction.single.markup import Markup
from pagesight.extraction.single.outline import Outline
from pagesight.tagging.metadata import Statement, Statements


class Subject:
    def __init__(self, document: Document, *, metadata: bool) -> None:
        self.document = document
        self.outline = Outline(document.layout)
        self.blocks = [block for block in document.blocks if block not in document.skipped]
        self.statements = Statements(document.layout.page, document.schema.rdf_class) if metadata else None

    @cached_property
    def markup(self) -> Markup:
        return Markup(self.document.layout)

    def stated(self, seeker: Seeker) -> list[Statement]:
        field = seeker.field
        alone = sum(other.field.type == field.type for other in self.document.seekers) == 1
        field_type = (
            "title" if seeker is self.document.anchor and not seeker.is_token else field.type if alone else None
        )
        # Metadata states an offer's price as `price`, but an author's name as `author`.
        is_name = (field.inner_property or "name").rstrip(">").endswith(("name", "label"))
        rdf_property = field.property if is_name else field.inner_property
        return self.statements.about(field.name, rdf_property, field_type) if self.statements else []
