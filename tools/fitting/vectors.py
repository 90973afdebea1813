"""Fits the vectors of words: what a multilingual sentence encoder makes of each, cut down to 32 bytes.

    PYTHONPATH=tools python -m fitting.vectors

The encoder is paraphrase-multilingual-MiniLM-L12-v2, by Nils Reimers and Iryna Gurevych (Apache-2.0).
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path

import msgspec
import numpy as np
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file
from spellchecker import SpellChecker
from tokenizers import Tokenizer

from pagesight.extraction.matching.arrays import Floats
from pagesight.extraction.matching.meaning.vectors import LEVELS, SIZE, UNSPACED, VECTORS, key_of, unit
from pagesight.extraction.matching.meaning.words import fold
from pagesight.tagging.entities.bert import Bert, Config

from .course import in_parallel

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_DICTIONARIES = {"en": 22_000} | dict.fromkeys(("de", "fr", "es", "it", "pt", "nl", "ru"), 6_000)
_SPACED_PIECES, _UNSPACED_PIECES = 62_000, 16_000
_EUROPEAN = re.compile("▁[a-zA-Z\u00c0-\u052f]{3,}")
_COMMON = 150  # the rank of a word that counts by half
_BATCH = 100


def _ranked_words(folder: Path) -> Iterator[tuple[str, int]]:
    """Each with its rank in its language. Of two that are spelled alike, the first is kept."""
    for language, count in _DICTIONARIES.items():
        words = SpellChecker(language=language).word_frequency.dictionary.most_common(count)
        yield from ((word, rank) for rank, (word, _) in enumerate(words) if word.isalpha() and len(word) > 1)
    vocabulary = json.loads((folder / "tokenizer.json").read_bytes())["model"]["vocab"]
    pieces = [piece for piece, _ in sorted(vocabulary, key=lambda each: -each[1])]
    spaced = [piece[1:] for piece in pieces if _EUROPEAN.fullmatch(piece)][:_SPACED_PIECES]
    unspaced = [word for piece in pieces if UNSPACED.match(word := piece.lstrip("▁")) and word.isalpha()]
    yield from ((word, rank // 10) for each in (spaced, unspaced[:_UNSPACED_PIECES]) for rank, word in enumerate(each))


def _encoded(folder: Path, words: list[str]) -> Floats:
    config = msgspec.json.decode((folder / "config.json").read_bytes(), type=Config)
    bert = Bert(config, load_file(folder / "model.safetensors"))
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
    tokens = [tokenizer.encode(word).ids for word in words]
    batches = [tokens[at : at + _BATCH] for at in range(0, len(tokens), _BATCH)]
    return np.vstack(list(in_parallel(lambda batch: [each.mean(axis=0) for each in bert.states(batch)], batches)))


def _codes(vectors: Floats) -> np.ndarray:
    """The main directions, half whitened, then turned at random so that two bits serve each alike."""
    centred = unit(vectors) - unit(vectors).mean(axis=0)
    spreads, directions = np.linalg.eigh(centred.T @ centred)
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(SIZE, SIZE)))[0]
    reduced = unit(centred @ directions[:, -SIZE:] / spreads[-SIZE:] ** 0.25 @ turn) * SIZE**0.5
    levels = np.digitize(reduced, (LEVELS[1:] + LEVELS[:-1]) / 2).reshape(len(vectors), -1, 4)
    return (levels << np.arange(0, 8, 2)).sum(axis=2).astype(np.uint8)


def main() -> None:
    folder = Path(snapshot_download(ENCODER, allow_patterns=["model.safetensors", "tokenizer.json", "config.json"]))
    words: dict[int, tuple[str, int]] = {}
    for word, rank in _ranked_words(folder):
        words.setdefault(key_of(fold(word)), (word, rank))
    keys = sorted(words)
    ranks = np.array([words[key][1] + 10 for key in keys])
    vectors = _encoded(folder, [words[key][0] for key in keys])
    weights = (255 * ranks / (ranks + _COMMON)).astype(np.uint8)
    np.savez(Path(str(VECTORS)), keys=np.array(keys, np.uint32), codes=_codes(vectors), weights=weights)
    print(f"{len(keys)} words")


if __name__ == "__main__":
    main()
