"""What was entered in a form's field or typed on a page, as its annotation states it (ISO 32000-1, 12.5 and 12.7)."""

import ctypes
import re
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from pagesight.rendering.pdf.native import text_of

TICKED, UNTICKED = "☑", "☐"
_TICK_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_CHOICES = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_COMB = 1 << 24
_FORMAT = raw.FPDF_ANNOT_AACTION_FORMAT
_FONT_SIZE = re.compile(r"(\d{0,4}\.?\d{1,9})\s+Tf")


class Entry(NamedTuple):
    text: str = ""
    size: float = 0  # in the page's units; 0 leaves it open
    wraps: bool = False
    # Its appearance is no use as text: a drawn tick, a comb's single letters, or a list with all its options.
    is_drawing: bool = False


def tick_of(form: Any, annotation: Any) -> Entry | None:
    """Ask before the form has loaded the page, which switches off every box that has a value but no state."""
    if raw.FPDFAnnot_GetFormFieldType(form, annotation) not in _TICK_BOXES:
        return None
    state, appearance = _string(annotation, b"AS"), appearance_of(annotation)
    if not raw.FPDFAnnot_HasKey(annotation, b"AP"):
        is_on = (state or _string(annotation, b"V")) not in ("", "Off")
    elif state:
        is_on = state != "Off" and bool(appearance)  # some programs give all buttons of a group the chosen one's state
    else:
        _set_string(annotation, b"AS", "Off")
        is_on = appearance != appearance_of(annotation)  # with no state, PDFium went by its value or its group's
    return Entry(TICKED if is_on else UNTICKED, is_drawing=True)


def show_tick(form: Any, annotation: Any) -> None:
    """Once the form has loaded the page, give a ticked box the state in which it is painted so."""
    if _string(annotation, b"AS") in ("", "Off") or not appearance_of(annotation):
        _set_string(annotation, b"AS", text_of(raw.FPDFAnnot_GetFormFieldExportValue, form, annotation))


def entry_of(form: Any, annotation: Any) -> Entry:
    if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_FREETEXT:
        named = _FONT_SIZE.search(_string(annotation, b"DA"))
        return Entry(_string(annotation, b"Contents"), float(named[1]) if named else 0, wraps=True)
    kind, flags = raw.FPDFAnnot_GetFormFieldType(form, annotation), raw.FPDFAnnot_GetFormFieldFlags(form, annotation)
    if kind not in (raw.FPDF_FORMFIELD_TEXTFIELD, *_CHOICES) or flags & raw.FPDF_FORMFLAG_TEXT_PASSWORD:
        return Entry()
    size = ctypes.c_float()
    raw.FPDFAnnot_GetFontSize(form, annotation, size)
    value = text_of(raw.FPDFAnnot_GetFormFieldValue, form, annotation)
    if kind in _CHOICES:
        options = range(raw.FPDFAnnot_GetOptionCount(form, annotation))
        chosen = (index for index in options if raw.FPDFAnnot_IsOptionSelected(form, annotation, index))
        value = "\n".join(text_of(raw.FPDFAnnot_GetOptionLabel, form, annotation, index) for index in chosen) or value
        is_list = kind == raw.FPDF_FORMFIELD_LISTBOX
        return Entry(value, size.value, wraps=is_list, is_drawing=is_list)
    if not value.strip("0.") and text_of(raw.FPDFAnnot_GetFormAdditionalActionJavaScript, form, annotation, _FORMAT):
        return Entry()  # such scripts leave a sum of nothing blank
    return Entry(value, size.value, bool(flags & raw.FPDF_FORMFLAG_TEXT_MULTILINE), bool(flags & _COMB))


def rect_of(annotation: Any) -> tuple[float, float, float, float]:
    """Left, bottom, right and top, in the page's own space."""
    rect = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, rect)
    (left, right), (bottom, top) = sorted((rect.left, rect.right)), sorted((rect.bottom, rect.top))
    return left, bottom, right, top


def appearance_of(annotation: Any) -> str:
    return text_of(raw.FPDFAnnot_GetAP, annotation, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL)


def set_appearance(annotation: Any, stream: str) -> None:
    """The stream draws in the page's own space."""
    raw.FPDFAnnot_SetAP(annotation, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL, _wide(stream))


def _string(annotation: Any, key: bytes) -> str:
    return text_of(raw.FPDFAnnot_GetStringValue, annotation, key)


def _set_string(annotation: Any, key: bytes, value: str) -> None:
    raw.FPDFAnnot_SetStringValue(annotation, key, _wide(value))


def _wide(text: str) -> Any:
    data = f"{text}\0".encode("utf-16-le")
    return (ctypes.c_ushort * (len(data) // 2)).from_buffer_copy(data)
