"""PDFs that are written by hand, for what no library draws."""

import io
import zlib

from PIL import Image

FONT = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>>>"


def stream(content, keys=""):
    return f"<<{keys}/Length {len(content)}>>\nstream\n{content}\nendstream"


def form(content, keys="", size="300 300"):
    return stream(content, f"/Type/XObject/Subtype/Form/BBox[0 0 {size}]/Resources<<{FONT}>>{keys}")


def shown(text, x=20, y=250, size=10):
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET "


def pdf(content, *more, catalog="", page="", resources="", packed=False):
    """One page of 300 by 300 units, which inherits its size and fonts. `more` are the objects from 5 on."""
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        f"<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 300 300]/Resources<<{FONT}{resources}>>>>",
        f"<</Type/Page/Parent 2 0 R/Contents 4 0 R{page}>>",
        stream(content),
        *more,
    ]
    if packed:  # the page moves into an object stream
        body = zlib.compress(f"3 0 {objects[2]}".encode()).decode("latin-1")
        objects[2] = None
        objects.append(stream(body, "/Type/ObjStm/N 1/First 4/Filter/FlateDecode"))
    text, places = "%PDF-1.7\n", "00000000"
    for number, body in enumerate(objects, 1):
        places += f"01{len(text):04x}00" if body else f"02{len(objects):04x}00"
        text += f"{number} 0 obj\n{body}\nendobj\n" if body else ""
    index = stream(bytes.fromhex(places).decode("latin-1"), f"/Type/XRef/W[1 2 1]/Size {len(objects) + 1}/Root 1 0 R")
    return f"{text}{len(objects) + 1} 0 obj\n{index}\nendobj\nstartxref\n{len(text)}\n%%EOF\n".encode("latin-1")


def is_inked(page, rect):
    """Whether the screenshot has anything dark there."""
    part = Image.open(io.BytesIO(page.screenshot)).convert("L").crop((rect.x, rect.y, rect.right, rect.bottom))
    return part.getextrema()[0] < 160
