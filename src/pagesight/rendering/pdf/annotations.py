"""Form fields, typed notes and stamps as boxes. They lie over a page's content, and PDFium's text leaves them out."""

import math
from contextlib import ExitStack, closing, suppress
from typing import Any

import pypdfium2
import pypdfium2.raw as raw

from pagesight.model import Box, Rect, Sheet
from pagesight.rendering.pdf.entries import TICKED, Entry, entry_of, rect_of, set_appearance, show_tick, tick_of
from pagesight.rendering.pdf.forms import fields_loaded
from pagesight.rendering.pdf.glyphs import PICTURE
from pagesight.rendering.pdf.native import Matrix
from pagesight.rendering.pdf.sheet import read_sheet, to_sheet_of
from pagesight.rendering.pdf.typesetting import drawing_of, typeset

_READ = (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_STAMP)
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW


def read_annotations(page: pypdfium2.PdfPage, form: Any, sheet: Sheet, scale: float, parent: int) -> list[Box]:
    """Missing appearances are written into the open document on the way, so that pictures of the page show them."""
    with ExitStack() as stack:
        read = {}
        for index in range(raw.FPDFPage_GetAnnotCount(page)):
            annotation = raw.FPDFPage_GetAnnot(page, index)
            stack.callback(raw.FPDFPage_CloseAnnot, annotation)
            if (kind := raw.FPDFAnnot_GetSubtype(annotation)) in _READ:
                read[index] = annotation
            if kind == raw.FPDF_ANNOT_FREETEXT and not raw.FPDFAnnot_HasKey(annotation, b"AP"):
                set_appearance(annotation, " ")  # or PDFium makes one, with all lines run together
        if not read:
            return []
        ticks = {index: tick_of(form, each) for index, each in read.items()}
        stack.enter_context(fields_loaded(page, form))
        entries = {
            index: ticks[index] or entry_of(form, each)
            for index, each in read.items()
            if not raw.FPDFAnnot_GetFlags(each) & _UNSEEN
        }
        to_sheet = to_sheet_of(page, scale).then(Matrix(1, 0, 0, 1, 0, sheet.top))
        boxes = _appearances(page, {index for index in entries if not entries[index].is_drawing}, sheet, scale, parent)
        for index, entry in entries.items():
            if not entry.text.strip() or not (area := _area(read[index], to_sheet, sheet)):
                continue
            if ticks[index] and entry.text == TICKED:
                show_tick(form, read[index])
            shown = [box for box in boxes if box.text and _holds(area, box.rect)]
            if entry.is_drawing:
                boxes += typeset(entry, area, scale, parent)
            elif not _is_legible(shown, entry):
                lines = typeset(entry, area, scale, parent)
                boxes = [box for box in boxes if not (box.text and _holds(area, box.rect))] + lines
                if not shown:
                    set_appearance(read[index], drawing_of(lines, to_sheet.inverse()))
        return boxes


def _appearances(page: pypdfium2.PdfPage, wanted: set[int], sheet: Sheet, scale: float, parent: int) -> list[Box]:
    """Read from an emptied copy of the page, as making them content loses a page's links and inherited fonts."""
    with suppress(pypdfium2.PdfiumError), closing(pypdfium2.PdfDocument.new()) as copy:
        copy.import_pages(page.pdf, [sheet.number - 1])
        with closing(copy[0]) as emptied:
            while (first := raw.FPDFPage_GetObject(emptied, 0)) and raw.FPDFPage_RemoveObject(emptied, first):
                raw.FPDFPageObj_Destroy(first)
            emptied.gen_content()
            for index in reversed(range(raw.FPDFPage_GetAnnotCount(emptied))):
                if index not in wanted:
                    raw.FPDFPage_RemoveAnnot(emptied, index)
            emptied.set_cropbox(*page.get_bbox())
            raw.FPDFPage_Flatten(emptied, raw.FLAT_NORMALDISPLAY)
        with closing(copy[0]) as flat:
            return read_sheet(flat, sheet, scale, parent)
    return []


def _is_legible(shown: list[Box], entry: Entry) -> bool:
    """An appearance has the value as it is formatted, but may lack the letters that its font does not have."""
    text = " ".join(box.text for box in shown)
    foreign = (word for word in entry.text.split() if any(char.isalpha() and not char.isascii() for char in word))
    return bool(text.strip(PICTURE + " ")) and all(word in text for word in foreign)


def _area(annotation: Any, to_sheet: Matrix, sheet: Sheet) -> Rect | None:
    left, top, right, bottom = to_sheet.bounds(*rect_of(annotation))
    area = Rect(left, top, right - left, bottom - top)
    is_real = math.isfinite(left + top + right + bottom) and min(area.width, area.height) >= 2
    return area if is_real and _holds(Rect(0, sheet.top, sheet.width, sheet.height), area) else None


def _holds(area: Rect, rect: Rect) -> bool:
    """By its middle, or its start: a long value runs on out of sight."""
    return area.y <= rect.y + rect.height / 2 <= area.bottom and any(
        area.x <= x <= area.right for x in (rect.x, rect.x + rect.width / 2)
    )
