"""A page as a bitmap."""

import io
import math
from contextlib import suppress
from functools import cache

from PIL import Image, ImageColor, ImageDraw, ImageFont

from pagesight.export.drawing import fills, page_size, texts
from pagesight.export.text import one_line
from pagesight.model import Box, Page, Rect

_MAX_PIXELS = 40_000_000
_REGULAR_FONTS = ("LiberationSans-Regular.ttf", "arial.ttf", "Arial.ttf", "DejaVuSans.ttf")
_BOLD_FONTS = ("LiberationSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf", "DejaVuSans-Bold.ttf")


@cache
def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """A font of the system's, as Pillow's own has few letters beyond ASCII."""
    for name in _BOLD_FONTS if bold else _REGULAR_FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)


def corners(rect: Rect, scale: float) -> tuple[float, float, float, float]:
    left, top = rect.x * scale, rect.y * scale
    return left, top, max(left, rect.right * scale - 0.5), max(top, rect.bottom * scale - 0.5)


def page_image(page: Page) -> tuple[Image.Image, float]:
    """The screenshot, or else a drawing of the boxes, and its pixels per CSS pixel."""
    width, height = page_size(page)
    if page.screenshot:
        image = Image.open(io.BytesIO(page.screenshot)).convert("RGB")
        return image, image.width / width
    scale = min(1, math.sqrt(_MAX_PIXELS / (width * height)))
    image = Image.new("RGB", (math.ceil(width * scale), math.ceil(height * scale)), "white")
    draw = ImageDraw.Draw(image, "RGBA")
    for fill in fills(page):
        draw.rectangle(corners(fill.rect, scale), fill=fill.color)
    for box in texts(page):
        _draw_text(image, box, scale)
    return image, scale


def png_bytes(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def _draw_text(image: Image.Image, box: Box, scale: float) -> None:
    """The font is not the page's, so the text is stretched to fill its box."""
    size = min(200, max(6, round(box.style.font_size)))
    face = font(size, box.style.bold)
    text = f"{' ' * box.text[0].isspace()}{one_line(box.text)}{' ' * box.text[-1].isspace()}"
    mask = Image.new("L", (max(1, math.ceil(face.getlength(text))), math.ceil(size * 1.15)))
    ImageDraw.Draw(mask).text((0, 0), text, fill=255, font=face)
    width = min(image.width, max(1, round(box.rect.width * scale)))
    height = min(image.height, max(1, round(box.rect.height * scale)))
    mask = mask.rotate(box.rotation, expand=True).resize((width, height), Image.Resampling.LANCZOS)
    image.paste(ImageColor.getrgb(box.style.color)[:3], (round(box.rect.x * scale), round(box.rect.y * scale)), mask)
