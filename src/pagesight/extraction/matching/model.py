"""The learned score: a few small networks over named features, which `tools/fitting` fits and numpy evaluates."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

import numpy as np

from pagesight.extraction.matching.arrays import Floats

WEIGHTS = files(__package__) / "weights.npz"


class Network(NamedTuple):
    """A linear score plus one hidden layer. Networks side by side in that layer give the mean of their scores."""

    hidden: Floats  # features × units
    thresholds: Floats
    output: Floats
    linear: Floats
    bias: Floats

    def __call__(self, features: Floats) -> Floats:
        active = np.maximum(features @ self.hidden + self.thresholds, 0)
        return np.asarray(active @ self.output + features @ self.linear + self.bias)

    @classmethod
    def mean(cls, networks: Sequence["Network"]) -> "Network":
        hidden, thresholds, outputs, linear, biases = zip(*networks, strict=True)
        output = np.concatenate(outputs) / np.float32(len(networks))
        return cls(np.hstack(hidden), np.concatenate(thresholds), output, np.mean(linear, 0), np.mean(biases, 0))


Model = Mapping[str, Network]


def read_model(source: Traversable) -> Model:
    with source.open("rb") as file, np.load(file) as arrays:
        names = {key.partition("/")[0] for key in arrays}
        return {name: Network(*(arrays[f"{name}/{part}"] for part in Network._fields)) for name in names}


@cache
def shipped_model() -> Model:
    return read_model(WEIGHTS)
