"""Short ways to ask about the boxes of a page."""


def texts(page, *, visible=True):
    return [
        box.text.strip() for box in page.boxes if box.kind == "text" and box.visible == visible and box.text.strip()
    ]


def text_box(page, text):
    (box,) = (box for box in page.boxes if box.kind == "text" and box.text.strip() == text)
    return box


def codes(page):
    return [notice.code for notice in page.notices]
