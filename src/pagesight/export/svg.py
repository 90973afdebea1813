"""A page as SVG, in CSS pixels."""

import html
from base64 import b64encode

from pagesight.export.drawing import fills, generic_family, page_size, texts
from pagesight.export.text import printable
from pagesight.model import Box, Page, Rect


def escape(text: str) -> str:
    return html.escape(printable(text))


def rect_attributes(rect: Rect) -> str:
    return f'x="{rect.x:.1f}" y="{rect.y:.1f}" width="{rect.width:.1f}" height="{rect.height:.1f}"'


def page_svg(page: Page, overlay: str = "") -> str:
    """The screenshot, or else a drawing of the boxes, beneath more SVG."""
    width, height = page_size(page)
    whole = rect_attributes(Rect(0, 0, width, height))
    if page.screenshot:
        data = b64encode(page.screenshot).decode()
        picture = f'<image {whole} preserveAspectRatio="xMinYMin meet" href="data:image/png;base64,{data}"/>'
    else:
        paint = (f'<rect {rect_attributes(fill.rect)} fill="{escape(fill.color)}"/>' for fill in fills(page))
        picture = f'<g style="white-space:pre">{"".join(paint)}{"".join(map(_text, texts(page)))}</g>'
    size = f'width="{width:.0f}" height="{height:.0f}" viewBox="0 0 {width:.1f} {height:.1f}"'
    return f'<svg {size}><rect {whole} fill="#fff"/>{picture}{overlay}</svg>'


def _text(box: Box) -> str:
    rect, style = box.rect, box.style
    x, y = rect.x + rect.width / 2, rect.y + rect.height / 2
    lines = ["underline"] * style.underline + ["line-through"] * style.line_through
    attributes = {
        "x": f"{x:.1f}",
        "y": f"{y:.1f}",
        "textLength": f"{rect.height if box.rotation % 180 == 90 else rect.width:.1f}",
        "lengthAdjust": "spacingAndGlyphs",
        "text-anchor": "middle",
        "dominant-baseline": "central",
        "fill": style.color,
        "font-size": f"{style.font_size:.1f}",
        "font-family": generic_family(style.font_family),
        "font-weight": "bold" if style.bold else "",
        "font-style": "italic" if style.italic else "",
        "text-decoration": " ".join(lines),
        "transform": f"rotate({-box.rotation} {x:.1f} {y:.1f})" if box.rotation else "",
    }
    written = " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items() if value)
    return f"<text {written}>{escape(box.text)}</text>"
