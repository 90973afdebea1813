"""The little that must be read from the file itself, because PDFium does not tell it."""

import io
import re
import zlib
from contextlib import closing, suppress

import pypdfium2
import pypdfium2.raw as raw

_OBJECT_STREAM = re.compile(rb"/ObjStm\b.{0,400}?stream\r?\n?", re.DOTALL)
_PIECE, _MAX_UNPACKED = 1 << 13, 1 << 28  # bytes
_OBJECT = re.compile(rb"\n(\d+) 0 obj\r\n([^\r]*)")  # PDFium writes each on one line
_UNIT = re.compile(rb"/UserUnit\s+(?:(\d+) 0 R|(\d*\.?\d+))")


def possible_names(data: bytes, document: pypdfium2.PdfDocument, *names: bytes) -> set[bytes]:
    """Those that the file may use. Few files do, and the others are spared the work of finding out more."""
    found = {name for name in names if name in data}
    budget = _MAX_UNPACKED
    for stream in _OBJECT_STREAM.finditer(data):
        unpacked = _unpacked(data, stream.end(), budget) if raw.FPDF_GetSecurityHandlerRevision(document) < 0 else None
        if unpacked is None:
            return set(names)
        budget -= max(len(unpacked), _PIECE)
        found |= {name for name in names if name in unpacked}
    return found


def _unpacked(data: bytes, start: int, budget: int) -> bytearray | None:
    unpacker, unpacked = zlib.decompressobj(), bytearray()
    try:
        while not unpacker.eof and start < len(data) and len(unpacked) < budget:
            unpacked += unpacker.decompress(data[start : start + _PIECE])
            start += _PIECE
    except zlib.error:
        return None
    return unpacked if unpacker.eof else None


def user_units(document: pypdfium2.PdfDocument, numbers: list[int]) -> dict[int, float]:
    """The units that pages set, in points (ISO 32000-1, 7.7.3.3). From a copy, which is not packed or encrypted."""
    file = io.BytesIO()
    with suppress(pypdfium2.PdfiumError), closing(pypdfium2.PdfDocument.new()) as copy:
        copy.import_pages(document, [number - 1 for number in numbers])
        copy.save(file)
    data = file.getvalue()
    if b"/UserUnit" not in data or not (kids := re.search(rb"/Kids\s*\[([\d R]*)", data)):
        return {}
    objects = dict(_OBJECT.findall(data))
    units = {}
    for number, kid in zip(numbers, kids[1].split()[::3], strict=False):
        if unit := _UNIT.search(objects.get(kid, b"")):
            with suppress(ValueError):
                units[number] = float(unit[2] or objects.get(unit[1], b""))
    return units
