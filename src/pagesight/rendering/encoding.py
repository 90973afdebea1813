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


def declared_encoding(data: bytes) -> str | None:
    declared = _META_CHARSET.search(data)
    if not declared:
        return None
    # A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    return "utf-8" if declared[1].lower().startswith(b"utf-16") else declared[1].decode()


def html_type(data: bytes, media_type: str = "text/html") -> str:
    """The Content-Type to serve a document with. Chromium guesses legacy encodings well, but never UTF-8."""
    charset = wide_encoding(data) or ("utf-8" if _is_utf8(data) else declared_encoding(data))
    return f"{media_type}; charset={charset}" if charset else media_type


def _is_utf8(data: bytes) -> bool:
    """Other encodings hardly ever form UTF-8's sequences, so these overrule a declaration left from before saving."""
    if data.isascii():
        return b"\x1b$" not in data and not _META_CHARSET.search(data)  # ISO-2022 shifts with that escape
    valid = data.decode(errors="ignore")
    broken = len(data) - len(valid.encode())
    return len(valid) - len(valid.encode("ascii", "ignore")) > 10 * broken
