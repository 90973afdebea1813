"""A PDF as a page: a root, one element for each sheet, and under it all that is painted on that sheet."""

from collections.abc import Sequence
from contextlib import closing

import pypdfium2
import pypdfium2.raw as raw

from pagesight.errors import SourceError
from pagesight.model import Box, Evidence, Metadata, Notice, Page, Rect, Sheet, Style
from pagesight.rendering import picture
from pagesight.rendering.pdf.glyphs import PICTURE
from pagesight.rendering.pdf.native import LOCK
from pagesight.rendering.pdf.sheet import PIXELS_PER_POINT, read_sheet
from pagesight.rendering.sheets import choose

_DAMAGED = "the PDF is damaged; download or export it again"


def read_pdf(data: bytes, pages: Sequence[int] | None, screenshot: bool) -> Page:
    try:
        with LOCK, pypdfium2.PdfDocument(data) as document:
            return _read(document, choose(pages, range(1, len(document) + 1)), screenshot)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise SourceError("the PDF is encrypted; remove its password first, as with `qpdf --decrypt`") from error
        raise SourceError(_DAMAGED) from error


def _read(document: pypdfium2.PdfDocument, numbers: list[int], screenshot: bool) -> Page:
    sheets: list[Sheet] = []
    boxes: list[Box] = []
    notices = []
    top = 0.0
    for number in numbers:
        with closing(document[number - 1]) as page:
            width, height = (round(side * PIXELS_PER_POINT, 2) for side in page.get_size())
            sheets.append(Sheet(number, top, width, height))
            boxes.append(Box("element", 0, Rect(0, top, width, height), Style(), display="block"))
            content = read_sheet(page, sheets[-1], parent=len(boxes))  # the root will come first
        boxes += content
        if not any(box.visible and box.text.strip(PICTURE + " ") for box in content):
            message = f"page {number} has no readable text; if it is a scan, run OCR on it first"
            notices.append(Notice("page-without-text", message, evidence=(Evidence("", number, 0, 0, width, height),)))
        top = round(top + height, 2)
    if len(notices) == len(sheets):
        raise SourceError("the PDF has no text to read; if it is a scan, run OCR on it first, as with `ocrmypdf`")
    root = Box("element", -1, Rect(0, 0, max(sheet.width for sheet in sheets), top), Style(), display="block")
    png = _screenshot(document, sheets, root.rect) if screenshot else None
    return Page("", tuple(sheets), (root, *boxes), _metadata(document), screenshot=png, notices=tuple(notices))


def _screenshot(document: pypdfium2.PdfDocument, sheets: list[Sheet], whole: Rect) -> bytes:
    scale = picture.scale_for(whole.width, whole.height)
    pictures = (document[sheet.number - 1].render(scale=scale * PIXELS_PER_POINT).to_pil() for sheet in sheets)
    return picture.stack(pictures, sheets, scale)


def _metadata(document: pypdfium2.PdfDocument) -> Metadata:
    information = document.get_metadata_dict(skip_empty=True)
    return Metadata(title=information.get("Title", ""), properties=tuple(information.items()))
