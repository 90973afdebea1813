"""The shipped weights belong to the features that the code computes."""

import numpy as np
from fitting.inputs import INPUTS

from pagesight.extraction.matching.model import WEIGHTS, shipped_model


def test_each_network_was_fitted_for_todays_features():
    with WEIGHTS.open("rb") as file, np.load(file) as arrays:
        fitted = {name: list(arrays[f"{name}/inputs"]) for name in shipped_model()}
    assert fitted == {name: list(inputs) for name, inputs in INPUTS.items()}, "refit, as docs/contributing.md says"
    assert {name: len(network.linear) for name, network in shipped_model().items()} == {
        name: len(inputs) for name, inputs in INPUTS.items()
    }
