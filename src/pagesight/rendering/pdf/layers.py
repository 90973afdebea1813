"""Layers that are switched off (ISO 32000-1, section 8.11).

PDFium obeys them only when it paints, so it is asked to paint things alone. Text and screenshot then cannot differ.
"""

import ctypes
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import pypdfium2
import pypdfium2.raw as raw

from pagesight.rendering.pdf.native import address

_GLANCE, _CLOSE_LOOK = 32, 1024  # pixels on a side


def remove_hidden_layers(page: pypdfium2.PdfPage) -> None:
    """From the loaded page, not from the document. Left in, hidden text would make PDFium drop its visible twin."""
    with _inactive([raw.FPDFPage_GetObject(page, n) for n in range(raw.FPDFPage_CountObjects(page))]) as objects:
        hidden = list(_Layers(page).hidden(objects, None))
    for form, handle in hidden:
        if raw.FPDFFormObj_RemoveObject(form, handle) if form else raw.FPDFPage_RemoveObject(page, handle):
            raw.FPDFPageObj_Destroy(handle)


class _Layers:
    def __init__(self, page: pypdfium2.PdfPage) -> None:
        self._page = page
        self._marks: dict[int, bool] = {}

    def hidden(self, objects: list[Any], form: Any) -> Iterator[tuple[Any, Any]]:
        """Each with the form that holds it. All of `objects` must be inactive."""
        for handle in objects:
            kind = raw.FPDFPageObj_GetType(handle)
            marks = (raw.FPDFPageObj_GetMark(handle, index) for index in range(raw.FPDFPageObj_CountMarks(handle)))
            if not all(map(self._is_on, marks)):
                yield form, handle
            elif kind in (raw.FPDF_PAGEOBJ_FORM, raw.FPDF_PAGEOBJ_IMAGE):  # these can name a layer of their own
                raw.FPDFPageObj_SetIsActive(handle, True)
                if _has_ink(handle) and not (_paints(self._page, _GLANCE) or _paints(self._page, _CLOSE_LOOK)):
                    yield form, handle
                elif kind == raw.FPDF_PAGEOBJ_FORM:
                    with _inactive(_children(handle)) as inner:
                        yield from self.hidden(inner, handle)
                raw.FPDFPageObj_SetIsActive(handle, False)

    def _is_on(self, mark: Any) -> bool:
        if (key := address(mark)) not in self._marks:
            self._marks[key] = _name_of(mark) != "OC" or self._paints_under(mark)
        return self._marks[key]

    def _paints_under(self, mark: Any) -> bool:
        left, bottom, right, top = self._page.get_bbox()
        probe = raw.FPDFPageObj_CreateNewRect(left, bottom, right - left, top - bottom)
        raw.FPDFPath_SetDrawMode(probe, raw.FPDF_FILLMODE_WINDING, False)
        raw.FPDFPageObj_AddExistingMark(probe, mark)
        raw.FPDFPage_InsertObject(self._page, probe)
        paints = _paints(self._page, 2)
        if raw.FPDFPage_RemoveObject(self._page, probe):
            raw.FPDFPageObj_Destroy(probe)
        return paints


def _children(form: Any) -> list[Any]:
    return [raw.FPDFFormObj_GetObject(form, index) for index in range(raw.FPDFFormObj_CountObjects(form))]


def _has_ink(handle: Any) -> bool:
    """A scan's text layer paints nothing, and is on the page all the same."""
    if raw.FPDFPageObj_GetType(handle) == raw.FPDF_PAGEOBJ_FORM:
        return any(map(_has_ink, _children(handle)))
    alpha = ctypes.c_uint(255)
    raw.FPDFPageObj_GetFillColor(handle, ctypes.c_uint(), ctypes.c_uint(), ctypes.c_uint(), alpha)
    return alpha.value > 0 and raw.FPDFTextObj_GetTextRenderMode(handle) != raw.FPDF_TEXTRENDERMODE_INVISIBLE


@contextmanager
def _inactive(objects: list[Any]) -> Iterator[list[Any]]:
    for handle in objects:
        raw.FPDFPageObj_SetIsActive(handle, False)
    try:
        yield objects
    finally:
        for handle in objects:
            raw.FPDFPageObj_SetIsActive(handle, True)


def _paints(page: pypdfium2.PdfPage, side: int) -> bool:
    with closing(pypdfium2.PdfBitmap.new_native(side, side, raw.FPDFBitmap_BGRA)) as bitmap:
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, side, side, 0, 0)
        return bytes(bitmap.buffer) != bytes(len(bitmap.buffer))


def _name_of(mark: Any) -> str:
    buffer = (ctypes.c_ushort * 8)()  # a longer name leaves it empty
    raw.FPDFPageObjMark_GetName(mark, buffer, ctypes.sizeof(buffer), ctypes.c_ulong())
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")
