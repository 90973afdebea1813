"""What a web page says about itself."""

from pagesight.model import Metadata
from pagesight.rendering.html.snapshot import Frame


def read_metadata(frame: Frame) -> Metadata:
    nodes = frame.document.nodes
    language = ""
    properties = []
    json_ld: dict[int, str] = {}
    for node, name in enumerate(nodes.node_name):
        tag = frame.strings[name].lower()
        if tag == "#text":
            if (parent := nodes.parent_index[node]) in json_ld:
                json_ld[parent] += frame.string(nodes.node_value[node])
        elif tag in ("html", "meta", "script"):
            attributes = dict(frame.attributes(node))
            if tag == "html":
                language = language or attributes.get("lang") or attributes.get("xml:lang", "")
            elif tag == "script":
                if attributes.get("type", "").strip().lower().startswith("application/ld+json"):
                    json_ld[node] = ""
            elif "content" in attributes:
                keys = dict.fromkeys(attributes.get(key) for key in ("name", "property", "http-equiv"))
                properties += [(key, attributes["content"]) for key in keys if key]
    return Metadata(
        title=frame.string(frame.document.title),
        language=(language or frame.string(frame.document.content_language)).strip(),
        properties=tuple(properties),
        json_ld=tuple(text.strip() for text in json_ld.values() if text.strip()),
    )
