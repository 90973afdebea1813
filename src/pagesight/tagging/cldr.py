"""The facts taken from CLDR, as `tools/build_tables.py` wrote them."""

import json
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple


class Convention(NamedTuple):
    """How a locale writes."""

    language: str
    decimal: str  # "." or ","
    date_order: str  # such as "dmy"
    currency: str
    regional: bool  # whether the region was given; "en" alone does not tell 03/04 from 04/03


@cache
def table(name: str) -> Any:
    return json.loads((Path(__file__).parent / "tables" / f"{name}.json").read_bytes())["data"]


@lru_cache(maxsize=256)
def convention_of(tag: str) -> Convention | None:
    """The convention of a language tag such as `en-GB` or `de_CH.UTF-8`, or of the nearest that is known."""
    subtags = tag.strip().lower().replace("_", "-").partition(".")[0].split("-")
    for length in range(min(len(subtags), 3), 0, -1):
        if entry := table("locales").get("-".join(subtags[:length])):
            return Convention(subtags[0], entry[0], entry[1], entry[2], regional=length > 1)
    return None
