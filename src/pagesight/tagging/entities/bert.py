"""BERT's forward pass for token classification (Devlin et al. 2019), in NumPy."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

import msgspec
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]


class Config(msgspec.Struct):
    """The part of a model's `config.json` that its weights do not tell."""

    model_type: str = ""
    id2label: dict[int, str] = {}
    num_hidden_layers: int = 12
    num_attention_heads: int = 12
    max_position_embeddings: int = 512
    layer_norm_eps: float = 1e-12
    hidden_act: str = "gelu"
    position_embedding_type: str = "absolute"


class Bert:
    def __init__(self, config: Config, weights: Mapping[str, Array]) -> None:
        self.config = config
        self._weights = {_modern(name): array.astype(np.float32, copy=False) for name, array in weights.items()}

    def label_chances(self, sequences: Sequence[Sequence[int]]) -> list[Array]:
        """For each sequence of token ids, each token's probability of each label."""
        return [_softmax(self._dense(state, "classifier")) for state in self.states(sequences)]

    def states(self, sequences: Sequence[Sequence[int]]) -> list[Array]:
        """For each sequence, each token's last hidden state.

        The sequences are laid end to end and parted only for attention, so no work is spent on padding.
        """
        borders = [0, *accumulate(map(len, sequences))]
        tokens = [token for sequence in sequences for token in sequence]
        positions = [position for sequence in sequences for position in range(len(sequence))]
        state = self._embedding("word")[tokens] + self._embedding("position")[positions]
        state = self._normalised(state + self._embedding("token_type")[0], "embeddings")
        for number in range(self.config.num_hidden_layers):
            layer = f"encoder.layer.{number}"
            attended = self._dense(self._attention(state, layer, borders), f"{layer}.attention.output.dense")
            state = self._normalised(state + attended, f"{layer}.attention.output")
            inner = _gelu(self._dense(state, f"{layer}.intermediate.dense"))
            state = self._normalised(state + self._dense(inner, f"{layer}.output.dense"), f"{layer}.output")
        return np.split(state, borders[1:-1])

    def _attention(self, state: Array, layer: str, borders: list[int]) -> Array:
        queries, keys, values = (
            self._dense(state, f"{layer}.attention.self.{part}")
            .reshape(len(state), self.config.num_attention_heads, -1)
            .swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        queries = queries * queries.shape[-1] ** -0.5
        mixed = [
            _softmax(queries[:, start:end] @ keys[:, start:end].swapaxes(1, 2)) @ values[:, start:end]
            for start, end in pairwise(borders)
        ]
        return np.concatenate(mixed, axis=1).swapaxes(0, 1).reshape(state.shape)

    def _embedding(self, kind: str) -> Array:
        return self._weights[f"embeddings.{kind}_embeddings.weight"]

    def _dense(self, state: Array, name: str) -> Array:
        return state @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _normalised(self, state: Array, name: str) -> Array:
        spread = np.sqrt(state.var(axis=-1, keepdims=True) + self.config.layer_norm_eps)
        scaled: Array = (state - state.mean(axis=-1, keepdims=True)) / spread
        return scaled * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _modern(name: str) -> str:
    """Weights that were converted from TensorFlow keep its names."""
    return name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias")


def _gelu(x: Array) -> Array:
    """The approximation by tanh (Hendrycks and Gimpel 2016), as NumPy has no error function."""
    result: Array = 0.5 * x * (1 + np.tanh(0.7978845608 * x * (1 + 0.044715 * x * x)))
    return result


def _softmax(x: Array) -> Array:
    powers = np.exp(x - x.max(axis=-1, keepdims=True))
    result: Array = powers / powers.sum(axis=-1, keepdims=True)
    return result
