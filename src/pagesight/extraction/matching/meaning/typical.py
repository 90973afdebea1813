"""How typical a text is of a field's values, going by the field's name alone: "Main Stage" is typical of `venue`.

Two small networks put names and texts into one space. `tools/fitting/typical.py` fits them to example values.
"""

import re
from functools import cache, lru_cache
from importlib.resources import files
from math import log2

import numpy as np

from pagesight.extraction.matching.arrays import Floats
from pagesight.extraction.matching.meaning.vectors import Texts, key_of, unit
from pagesight.extraction.matching.model import Model, read_model

NETWORKS = files(__package__) / "typical.npz"
_BUCKETS, _STEPS = 224, 16  # for the pieces of a shape; for each of length and magnitude
_SHAPED = 48  # characters
_RUN = re.compile(r"(.)\1{4,}|(?<=[a字])[a字]+")
_FIGURE = re.compile(r"\d+(?:[ ,.\u00a0\u202f]\d{3}(?!\d))*")


class _Classes(dict[int, str]):
    def __missing__(self, code: int) -> str:
        mark = chr(code)
        letter = "A" if mark.isupper() else "a" if mark.islower() else "字"
        return self.setdefault(code, "0" if mark.isdigit() else letter if mark.isalpha() else mark)


_CLASSES = _Classes()


@lru_cache(maxsize=1 << 13)
def _buckets(shape: str) -> tuple[int, ...]:
    return tuple({key_of(shape[at : at + 3]) % _BUCKETS for at in range(len(shape) - 2)})


def _marks(text: str) -> tuple[int, ...]:
    """The pieces of a shape such as "Aa 00-0000", its length, and the magnitude of its first figure."""
    shape = _RUN.sub(lambda run: (run[1] or "") * 4, text[:_SHAPED].translate(_CLASSES))
    figure = _FIGURE.search(text, 0, _SHAPED)
    magnitude = 1 + log2(1 + int(re.sub(r"\D", "", figure[0]))) / 1.66 if figure else 0
    length = 2 * log2(len(text) + 1)
    steps = min(int(length), _STEPS - 1), _STEPS + min(int(magnitude), _STEPS - 1)
    return *_buckets(f"^{shape}$"), *(_BUCKETS + step for step in steps)


def text_features(texts: list[str], vectors: Floats) -> Floats:
    marks = [_marks(text) for text in texts]
    shapes = np.zeros((len(texts), _BUCKETS + 2 * _STEPS), np.float32)
    shapes[np.repeat(np.arange(len(texts)), [len(each) for each in marks]), [at for each in marks for at in each]] = 1
    shapes[:, :_BUCKETS] = unit(shapes[:, :_BUCKETS])
    shapes[:, _BUCKETS:] /= 2
    return np.hstack([vectors, shapes])


def name_features(names: list[str]) -> Floats:
    """Of the whole name, and of its last word, which tells a `case_number` from a `case_title`."""
    return np.hstack([Texts(names).vectors, Texts([name.rpartition("_")[2] for name in names]).vectors / 2])


@cache
def _networks() -> Model:
    return read_model(NETWORKS)


def place_of_name(name: str) -> Floats:
    """Zero where none of its words is known."""
    features = name_features([name])
    return np.asarray(unit(_networks()["name"](features))[0] * features.any())


def places_of_texts(texts: list[str], vectors: Floats) -> Floats:
    return unit(_networks()["text"](text_features(texts, vectors)))
