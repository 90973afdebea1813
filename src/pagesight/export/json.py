"""JSON in which money keeps its exact digits and no character can drive a terminal."""

import re
from datetime import date, time

import msgspec

from pagesight.export.text import encodable, iso_format

_ENCODER = msgspec.json.Encoder(decimal_format="number")
# JSON allows these unescaped, but terminals obey some of them and `str.splitlines` splits at others.
_RISKY = re.compile(r"[\x7f-\x9f\u2028\u2029\u202d\u202e]")


def to_json(value: object, indent: int = 0) -> str:
    """One line, unless `indent` is given."""
    text = msgspec.json.format(_ENCODER.encode(_plain(value)), indent=indent).decode()
    return _RISKY.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _plain(value: object) -> object:
    match value:
        case str():
            return encodable(value)
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
        case date() | time():
            return iso_format(value)
        case _:
            return value
