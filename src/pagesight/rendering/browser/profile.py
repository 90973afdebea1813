"""The folder in which one browser keeps all that it writes, so that removing it leaves nothing behind."""

import json
import os
import tempfile
from pathlib import Path

from pagesight.rendering.browser.flags import Network
from pagesight.rendering.options import PASSWORD_VARIABLE

_MAX_SOCKET_FOLDER = 55  # bytes; Chromium puts a socket 46 bytes below it, and such a path holds at most 104


def make_profile(executable: str, network: Network) -> str:
    if folder := _confined_folder(Path(executable)):
        folder.mkdir(parents=True, exist_ok=True)
    profile = tempfile.mkdtemp(prefix="pagesight-", dir=folder)
    if not network.proxy:
        # Chromium would hold any answer of 401 for a login prompt that nobody sees. Through a proxy, which may itself
        # want a password, the tab answers such prompts.
        Path(profile, "Local State").write_text(json.dumps({"auth": {"schemes": ""}}), encoding="utf-8")
    return profile


def environment(profile: str) -> dict[str, str]:
    """Chromium makes a temporary folder of its own, which it leaves behind when it is killed."""
    inherited = {name: value for name, value in os.environ.items() if name != PASSWORD_VARIABLE}
    return {**inherited, "TMPDIR": profile if len(os.fsencode(profile)) <= _MAX_SOCKET_FOLDER else "/tmp"}


def _confined_folder(executable: Path) -> Path | None:
    """A snap or a Flatpak has a /tmp of its own, and shares only a folder in the user's home."""
    if executable.parent.parts[-2:] == ("snap", "bin"):
        return Path.home() / "snap" / executable.name.partition(".")[0] / "common"
    if executable.parent.parts[-3:] == ("flatpak", "exports", "bin"):
        return Path.home() / ".var" / "app" / executable.name / "cache"
    return None
