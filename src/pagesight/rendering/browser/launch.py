"""Starting Chromium, with or without a way to the network."""

import os
import re
import sys

from playwright.async_api import Browser, Error, Playwright

from pagesight.errors import BrowserError
from pagesight.rendering.browser.executable import NoBrowserError, install_advice, installed_browser
from pagesight.rendering.browser.sites import DOMAIN

# Files are a secure context under their made-up origins, as they would be at `file:` addresses.
_FLAGS = ("--disable-gpu", f"--unsafely-treat-insecure-origin-as-secure=*.{DOMAIN}")
# Refusing requests one by one would miss sockets, prefetching and WebRTC. With these flags the whole process can
# resolve no name and no numeric address, has no proxy to do it instead, and sends no UDP.
_OFFLINE_FLAGS = (
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
)
_START_SECONDS = 60


async def launch(playwright: Playwright, *, online: bool) -> tuple[Browser, str]:
    """A running browser, and a line that describes it."""
    executable = installed_browser()
    sandbox = sys.platform == "win32" or os.geteuid() != 0  # Chromium refuses to sandbox root
    while True:
        try:
            browser = await playwright.chromium.launch(
                executable_path=executable,
                args=[*_FLAGS, *(() if online else _OFFLINE_FLAGS)],
                chromium_sandbox=sandbox,
                handle_sigint=False,
                timeout=_START_SECONDS * 1000,
            )
        except Error as error:
            if executable is None and "Executable doesn't exist" in error.message:
                raise NoBrowserError(f"no browser is installed; {install_advice()}") from error
            if not (sandbox and re.search("sandboxing failed|usable sandbox|SUID sandbox|namespace", error.message)):
                raise _cannot_start(executable) from error
            sandbox = False  # as in most containers
        else:
            place = executable or "Playwright's download"
            return browser, f"Chromium {browser.version} ({place}), sandbox {'on' if sandbox else 'unavailable'}"


def _cannot_start(executable: str | None) -> BrowserError:
    if executable:
        return BrowserError(f"{executable} does not start; set PAGESIGHT_BROWSER to a working Chromium, Chrome or Edge")
    return BrowserError(f"Playwright's Chromium does not start; {install_advice()}")
