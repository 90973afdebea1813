"""Where a value was printed."""

from msgspec import Struct


class Evidence(Struct, frozen=True, gc=False):
    """Printed text and its box, in CSS pixels from the top left of the page with the number `page`."""

    text: str
    page: int
    x: float
    y: float
    width: float
    height: float
