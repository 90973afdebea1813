"""Text that its box cuts short, as with `overflow`, `line-clamp` or `text-overflow`, is given whole."""

from msgspec.structs import replace

from pagesight.model import Box
from pagesight.rendering.html.text import Piece

_STRESS = frozenset({"b", "strong", "i", "em", "mark", "u", "sub", "sup", "abbr", "bdi", "wbr"})


def is_in_phrase(tag: str, display: str, *, in_link: bool) -> bool:
    """Whether an element's words go on from those around it. Any other element holds a text of its own."""
    return display == "inline" and (tag in _STRESS or in_link)


class CutText:
    """The lines that are clipped lie over what follows their box, so their words join the last line that shows."""

    def __init__(self, boxes: list[Box]) -> None:
        self._boxes = boxes
        self._shown = -1  # the box of that line
        self._phrase: int | None = None
        self._rest: list[str] = []
        self._spaced = False

    def follow(self, shown: int, phrase: int) -> None:
        """A piece of a phrase is visible."""
        self.close()
        self._shown, self._phrase = shown, phrase

    def take(self, piece: Piece, phrase: int) -> bool:
        """Whether a clipped piece goes on from the last that shows, and so needs no box."""
        if phrase != self._phrase:
            return False
        self._rest.append(" " * (piece.follows_space or self._spaced) + piece.text)
        self._spaced = False
        return True

    def pass_node(self, text: str) -> None:
        """A space at which a line wraps is in no piece."""
        self._spaced = text[-1:].isspace()

    def close(self) -> None:
        if self._rest:
            box = self._boxes[self._shown]
            text = " " * box.text[:1].isspace() + " ".join("".join([box.text, *self._rest]).split())
            self._boxes[self._shown] = replace(box, text=text)
        self._phrase, self._rest, self._spaced = None, [], False
