"""Which character encoding an HTML document is in."""

import codecs
import re

_META_CHARSET = re.compile(rb"""<(?:meta[^<>]+charset|\?xml[^<>]+encoding)\s*=\s*["']?\s*([\w:.-]+)""", re.IGNORECASE)


def wide_encoding(data: bytes) -> str | None:
    """UTF-16, told by its byte order mark or by the zero bytes in its first tag."""
    if data.startswith(codecs.BOM_UTF16_LE) or re.match(rb"<\0[!?a-zA-Z]\0", data):
        return "utf-16le"
    if data.startswith(codecs.BOM_UTF16_BE) or re.match(rb"\0<\0[!?a-zA-Z]", data):
        return "utf-16be"
    return None


def html_encoding(data: bytes) -> str | None:
    if wide := wide_encoding(data):
        return wide
    try:
        data.decode()
    except UnicodeDecodeError:
        declared = _META_CHARSET.search(data)
        return declared[1].decode() if declared else None
    return "utf-8"
