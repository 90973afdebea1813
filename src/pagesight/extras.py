"""Optional dependencies, and the command that installs one that is missing."""

import json
import sys
from importlib import import_module
from importlib.metadata import PackageNotFoundError, distribution
from typing import Any
from urllib.parse import urlsplit

from pagesight.errors import UsageError


def import_extra(module: str, extra: str, purpose: str) -> Any:
    try:
        return import_module(module)
    except ImportError:
        raise missing_extra(extra, purpose) from None


def missing_extra(extra: str, purpose: str) -> UsageError:
    return UsageError(f"{purpose} needs the extra `{extra}`: {_remedy(extra)}")


def _remedy(extra: str) -> str:
    """Pagesight is installed from a clone, so the command names that folder and the installer that was used."""
    from urllib.request import url2pathname

    try:
        installed = distribution("pagesight")
        origin = json.loads(installed.read_text("direct_url.json") or "{}")
    except (PackageNotFoundError, ValueError):
        origin = {}
    if "dir_info" not in origin:
        return f'in your clone of Pagesight, run `pip install ".[{extra}]"`'
    is_uv = (installed.read_text("INSTALLER") or "").strip() == "uv"
    installer = f'uv pip install --python "{sys.executable}"' if is_uv else f'"{sys.executable}" -m pip install'
    editable = "-e " if origin["dir_info"].get("editable") else ""
    return f'run `{installer} {editable}"{url2pathname(urlsplit(origin["url"]).path)}[{extra}]"`'
