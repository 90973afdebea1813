"""PDFium's form filler, without which it neither reads nor paints a field."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

import pypdfium2
import pypdfium2.raw as raw

if TYPE_CHECKING:
    from PIL.Image import Image


@contextmanager
def form_of(document: pypdfium2.PdfDocument) -> Iterator[Any]:
    """Also for a document that names no form, as fields outlive theirs when files are merged. No script is run."""
    settings = raw.FPDF_FORMFILLINFO(version=2)
    form = raw.FPDFDOC_InitFormFillEnvironment(document, settings)
    try:
        yield form
    finally:
        raw.FPDFDOC_ExitFormFillEnvironment(form)


@contextmanager
def fields_loaded(page: pypdfium2.PdfPage, form: Any) -> Iterator[None]:
    """This gives an appearance to the fields that have none, or that the form says need a new one."""
    raw.FORM_OnAfterLoadPage(page, form)
    try:
        yield
    finally:
        raw.FORM_OnBeforeClosePage(page, form)


def paint(page: pypdfium2.PdfPage, form: Any, scale: float, *, annotations: bool = True) -> Image:
    with closing(page.render(scale=scale, draw_annots=annotations)) as bitmap:
        if annotations:
            with fields_loaded(page, form):
                raw.FPDF_FFLDraw(form, bitmap, page, 0, 0, bitmap.width, bitmap.height, 0, 0)
        picture: Image = bitmap.to_pil()
        return picture
