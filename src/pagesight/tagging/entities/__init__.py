"""Named entities by a pretrained BERT model. Its modules need the extra `ner`, and load only when one is asked for."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from pagesight.errors import UsageError

if TYPE_CHECKING:
    from pagesight.tagging.entities.recognizer import Recognizer

DEFAULT_MODEL = "dslim/bert-base-NER"


@lru_cache(maxsize=1)
def load_recognizer(model: str) -> Recognizer:
    """`model` is a folder, or a name on the Hugging Face hub."""
    try:
        from pagesight.tagging.entities.files import read_model
    except ImportError as error:
        raise UsageError(
            f"named entities need the extra `ner` ({error.name} is missing): run `pip install 'pagesight[ner]'`"
        ) from None
    return read_model(model)
