"""The link and the picture of a page's subject. The page is full of others, which belong to other things."""

from math import log
from urllib.parse import urlsplit

from pagesight.extraction.candidates.seeker import Candidate
from pagesight.extraction.single.cues import Words
from pagesight.extraction.single.subject import Subject
from pagesight.model import Box
from pagesight.schema import Field
from pagesight.tagging.metadata import Wording

_ICON = 48  # pixels
_NEAR = 400  # pixels from the title at which a picture is half as likely
_STATED, _DESCRIBED, _LINKED = 4.0, 3.0, 1.0


def find_addresses(subject: Subject, field: Field, title: Candidate) -> list[Box]:
    """The boxes that may hold a `url` or an `image`, best first."""
    statements = subject.statements.about(field.name, field.property, field.type) if subject.statements else []
    stated = {_resource(text) for text, _ in statements}
    return (_links if field.type == "url" else _pictures)(subject, field, title, stated)


def _resource(address: str) -> str:
    """One picture is served from several hosts and in several sizes."""
    try:
        return urlsplit(address).path.rstrip("/").rpartition("/")[2] or address
    except ValueError:
        return address


def _links(subject: Subject, field: Field, title: Candidate, stated: set[str]) -> list[Box]:
    layout, labels = subject.document.layout, Words([field.name.replace("_", " "), *field.labels])
    ranked = []
    for block in subject.blocks:
        for start, fragment in zip(block.starts, block.fragments, strict=True):
            if not fragment.link:
                continue
            before = block.text[:start] or (layout.blocks[block.index - 1].text if block.index else "")
            signs = (
                bool(labels.pattern.fullmatch(fragment.text.strip("[]() "))) or labels.before(before[-40:]) == 1,
                block is title.block,
                "#" not in fragment.link and _resource(fragment.link) in stated,
                bool(field.pattern),
            )
            if any(signs):
                ranked.append((signs, -subject.outline.steps(title.block, block), -fragment.box))
    return [layout.page.boxes[-box] for *_, box in sorted(ranked, reverse=True)]


def _pictures(subject: Subject, _: Field, title: Candidate, stated: set[str]) -> list[Box]:
    name, merits = Wording(title.text), {}
    boxes = subject.document.layout.page.boxes
    for index, box in enumerate(boxes):
        if not (box.image and box.visible and box.rect.width and box.rect.height):
            continue
        side = min(box.rect.width, box.rect.height)
        vouched = _STATED * (_resource(box.image) in stated) + _DESCRIBED * name.likeness(box.text)
        if vouched > 1 or (side >= _ICON and box.kind == "image"):
            distance = max(box.rect.y - title.block.bottom, title.block.top - box.rect.bottom, 0)
            merits[index] = vouched + log(side / _ICON) - log(1 + distance / _NEAR) - _LINKED * bool(box.link)
    return [boxes[index] for index in sorted(merits, key=lambda index: -merits[index]) if merits[index] > 0]
