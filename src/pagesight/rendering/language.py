"""The language of a document that declares none, where its script tells it."""

import re

from msgspec.structs import replace

from pagesight.model import Page

_HAN, _KANA, _HANGUL = map(re.compile, ("[\u4e00-\u9fff]", "[\u3041-\u30fa]", "[\uac00-\ud7af]"))
_WORD = re.compile(r"[^\W\d_\u3041-\ud7af]+")  # of other scripts; it says about as much as one of those characters
_KANA_IN_JAPANESE = 0.05  # at least, of its Han characters; Chinese borrows one now and then


def with_language(page: Page) -> Page:
    if page.metadata.language:
        return page
    language = _language_of(" ".join(box.text for box in page.boxes if box.kind == "text" and box.visible))
    return replace(page, metadata=replace(page.metadata, language=language)) if language else page


def _language_of(text: str) -> str:
    han, kana, hangul = (len(script.findall(text)) for script in (_HAN, _KANA, _HANGUL))
    if not han + kana + hangul or han + kana + hangul <= len(_WORD.findall(text)):
        return ""
    return "ko" if hangul > han + kana else "ja" if kana > _KANA_IN_JAPANESE * han else "zh"
