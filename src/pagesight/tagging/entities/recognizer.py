"""Short texts → how much of each names a person, an organization or a place."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from tokenizers import CompiledTokenizer

from pagesight.tagging.entities.bert import Array, Bert, Config

# The labels of CoNLL-2003 and of OntoNotes.
_KINDS = {"PER": "person", "PERSON": "person", "ORG": "organization", "LOC": "place", "GPE": "place"}
_WORD = re.compile(r"[^\W_]+|\S")
_MOST_TOKENS = 40  # the start of a long list of names says enough
_BATCH = 32
_REMEMBERED = 50_000
_SPELLED_OUT = 0.8  # tokens per letter, from which the model's vocabulary does not know a script

Shares = Mapping[str, float]  # by field type; what remains to 1 is no such name
_Word = tuple[int, int]  # the position of its first token, and its length


def kinds_of(config: Config) -> dict[int, str]:
    """The field type that each of a model's labels stands for."""
    labels = {index: label.upper().rpartition("-")[2] for index, label in config.id2label.items()}
    return {index: _KINDS[label] for index, label in labels.items() if label in _KINDS}


class Recognizer:
    def __init__(self, model: Bert, tokenizer: CompiledTokenizer, marks: tuple[int, int, int]) -> None:
        self._model, self._tokenizer = model, tokenizer
        self._opening, self._closing, self._unknown = marks
        self._kinds = kinds_of(model.config)
        self.types = frozenset(self._kinds.values())
        self._known: dict[str, Shares | None] = {}

    def read(self, texts: Sequence[str]) -> list[Shares | None]:
        """For each text, the share of its letters in each kind of name, or None if the model cannot read it."""
        known = self._known = self._known if len(self._known) < _REMEMBERED else {}
        encoded = {text: self._encode(text) for text in dict.fromkeys(texts) if text not in known}
        readable = [(text, encoding) for text, encoding in encoded.items() if encoding]
        found: dict[str, Shares | None] = dict.fromkeys(encoded)
        for start in range(0, len(readable), _BATCH):
            batch = readable[start : start + _BATCH]
            chances = self._model.label_chances([tokens for _, (tokens, _) in batch])
            for (text, (_, words)), each in zip(batch, chances, strict=True):
                found[text] = self._shares(words, each)
        known.update(found)
        return [known[text] for text in texts]

    def _encode(self, text: str) -> tuple[list[int], list[_Word]] | None:
        tokens, words, pieces = [self._opening], [], 0
        for word in _WORD.findall(text):
            # Such models learn from news, where a word in capitals is an acronym or a dateline and no surname.
            spelling = word.title() if word.isupper() and len(word) > 3 else word
            ids = self._tokenizer.encode(spelling, add_special_tokens=False).ids
            if len(tokens) + len(ids) >= min(_MOST_TOKENS, self._model.config.max_position_embeddings):
                break
            if ids and word.isalpha():
                words.append((len(tokens), len(word)))
                pieces += len(word) if self._unknown in ids else len(ids)
            tokens += ids
        if pieces >= _SPELLED_OUT * sum(length for _, length in words):
            return None
        return [*tokens, self._closing], words

    def _shares(self, words: list[_Word], chances: Array) -> Shares:
        """A word's label is that of its first token, as in training."""
        letters = sum(length for _, length in words)
        shares: dict[str, float] = defaultdict(float)
        for position, length in words:
            for label, kind in self._kinds.items():
                shares[kind] += float(chances[position, label]) * length / letters
        return dict(shares)
