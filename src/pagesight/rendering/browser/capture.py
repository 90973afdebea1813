"""Reading a loaded page: one `DOMSnapshot.captureSnapshot` call for each process that shows a part of it."""

import asyncio
import base64
import math
from contextlib import suppress

import msgspec
from playwright.async_api import CDPSession, Error, Page

from pagesight.rendering.html.snapshot import STYLES, Frame, Snapshot
from pagesight.rendering.picture import scale_for

_PAUSES = (0, 0.1, 0.4)  # seconds before each try
_FRAME_TAGS = ("IFRAME", "FRAME", "OBJECT", "EMBED")


async def capture_frame(page: Page, session: CDPSession) -> Frame:
    """The main frame, with all frames inside it."""
    # A frame in a process of its own may be announced a moment after the page has loaded.
    for pause in _PAUSES:
        await asyncio.sleep(pause)
        capture = _Capture(page)
        frame = await capture.frame(session, await _snapshot(session), 0)
        if not capture.missed_a_frame:
            break
    return frame


async def capture_picture(session: CDPSession, frame: Frame) -> bytes:
    width, height = map(math.ceil, frame.size)
    clip = {"x": 0, "y": 0, "width": width, "height": height, "scale": scale_for(width, height)}
    reply = await session.send("Page.captureScreenshot", {"clip": clip, "captureBeyondViewport": True})
    return base64.b64decode(reply["data"])


async def _snapshot(session: CDPSession) -> Snapshot:
    return msgspec.convert(await session.send("DOMSnapshot.captureSnapshot", {"computedStyles": STYLES}), Snapshot)


class _Capture:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.missed_a_frame = False
        self._isolated: dict[str, tuple[CDPSession, Snapshot]] | None = None

    async def frame(self, session: CDPSession, snapshot: Snapshot, index: int) -> Frame:
        frame = Frame(snapshot.documents[index], snapshot.strings)
        nodes = frame.document.nodes
        width = frame.document.layout.bounds[0][2] if frame.document.layout.bounds else 0
        if frame.document.content_width > width and await self._is_right_to_left(session, frame):
            frame.left_overflow = frame.document.content_width - width
        inner_documents = nodes.content_document_index.as_dict()
        tags = {node: frame.string(nodes.node_name[node]).upper() for node in frame.document.layout.node_index}
        owners = [node for node, tag in tags.items() if tag in _FRAME_TAGS]
        for node in owners:
            owner = {"backendNodeId": nodes.backend_node_id[node]}
            with suppress(Error):  # a script has removed the frame meanwhile
                if node in inner_documents:
                    inner = await self.frame(session, snapshot, inner_documents[node])
                elif found := await self._in_other_process((await session.send("DOM.describeNode", owner))["node"]):
                    inner = await self.frame(*found, 0)
                else:
                    continue
                model = (await session.send("DOM.getBoxModel", owner))["model"]
                inner.inset = (model["content"][0] - model["border"][0], model["content"][1] - model["border"][1])
                frame.inner[node] = inner
        self.missed_a_frame |= any(tags[node] == "IFRAME" and node not in frame.inner for node in owners)
        return frame

    async def _is_right_to_left(self, session: CDPSession, frame: Frame) -> bool:
        function = "function () { return getComputedStyle(this.body ?? this.documentElement).direction }"
        with suppress(Error):
            document = await session.send("DOM.resolveNode", {"backendNodeId": frame.document.nodes.backend_node_id[0]})
            call = {"objectId": document["object"]["objectId"], "functionDeclaration": function}
            return bool((await session.send("Runtime.callFunctionOn", call))["result"].get("value") == "rtl")
        return False

    async def _in_other_process(self, owner: dict[str, str]) -> tuple[CDPSession, Snapshot] | None:
        """Frames of other sites run in processes of their own, and are missing from their parent's snapshot."""
        if self._isolated is None:
            self._isolated = {}
            for frame in self._page.frames[1:]:
                with suppress(Error):  # it shares its parent's process
                    session = await self._page.context.new_cdp_session(frame)
                    snapshot = await _snapshot(session)
                    self._isolated[snapshot.strings[snapshot.documents[0].frame_id]] = session, snapshot
        return self._isolated.get(owner.get("frameId", ""))
