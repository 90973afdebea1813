"""A model's files, from a folder or the Hugging Face hub. Only data is read: safetensors, JSON and a word list."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import HFValidationError, RemoteEntryNotFoundError
from safetensors import SafetensorError
from safetensors.numpy import load_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from pagesight.errors import UsageError
from pagesight.tagging.entities import DEFAULT_MODEL
from pagesight.tagging.entities.bert import Bert, Config
from pagesight.tagging.entities.recognizer import Recognizer, kinds_of

_REMEDY = f"use a BERT model for named entities with safetensors weights, such as {DEFAULT_MODEL}"


class _Spelling(msgspec.Struct):
    do_lower_case: bool = True
    strip_accents: bool | None = None


def read_model(model: str) -> Recognizer:
    try:
        # The small files come first, so that a model of the wrong kind is not downloaded.
        config = msgspec.json.decode(_file(model, "config.json").read_bytes(), type=Config)
        _check(model, config)
        spelling = msgspec.json.decode(_file(model, "tokenizer_config.json").read_bytes(), type=_Spelling)
        words = _file(model, "vocab.txt").read_text(encoding="utf-8").removesuffix("\n").split("\n")
        vocabulary = {word: index for index, word in enumerate(words)}
        marks = vocabulary["[CLS]"], vocabulary["[SEP]"], vocabulary["[UNK]"]
        bert = Bert(config, load_file(_file(model, "model.safetensors")))
        # A trial run shows whether the weights fit the other files.
        bert.label_chances([[len(words) - 1]])[0][0, max(config.id2label)]
    except (OSError, ValueError, LookupError, TypeError, msgspec.DecodeError, SafetensorError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else _first_line(error)
        raise UsageError(f"the model '{model}' is damaged ({cause}); fetch it again, or {_REMEDY}") from None
    tokenizer = Tokenizer(models.WordPiece(vocabulary))
    tokenizer.normalizer = normalizers.BertNormalizer(
        strip_accents=spelling.strip_accents, lowercase=spelling.do_lower_case
    )
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return Recognizer(bert, tokenizer.compile(), marks)


def _check(model: str, config: Config) -> None:
    is_plain = config.hidden_act.startswith("gelu") and config.position_embedding_type == "absolute"
    if config.model_type != "bert" or not is_plain:
        raise UsageError(f"the model '{model}' is not a standard BERT (its type is {config.model_type!r}); {_REMEDY}")
    if not kinds_of(config):
        raise UsageError(f"the model '{model}' has no label for people, organizations or places; {_REMEDY}")


def _file(model: str, name: str) -> Path:
    if Path(model).is_dir():
        if not Path(model, name).is_file():
            raise UsageError(f"the folder '{model}' has no {name}; {_REMEDY}")
        return Path(model, name)
    if Path(model).exists() or Path(model).is_absolute() or model.startswith("."):
        raise UsageError(f"'{model}' is not a folder; give a model's folder, or a name such as {DEFAULT_MODEL}")
    with suppress(HFValidationError):
        if isinstance(cached := try_to_load_from_cache(model, name), str):
            return Path(cached)
    try:
        with _retries_unannounced():
            return Path(hf_hub_download(model, name))
    except HFValidationError:
        raise UsageError(f"'{model}' is neither a folder nor a model's name, such as {DEFAULT_MODEL}") from None
    except RemoteEntryNotFoundError:
        raise UsageError(f"the model '{model}' has no {name}; {_REMEDY}") from None
    except Exception as error:  # those of the hub's HTTP client have no base in common with its own
        raise UsageError(
            f"cannot fetch the model '{model}' from the Hugging Face hub ({_first_line(error.__cause__ or error)}); "
            "check its name and your connection, or give a folder that holds it"
        ) from None


@contextmanager
def _retries_unannounced() -> Iterator[None]:
    """The client logs two lines for each retry, where a failure should be one. Its progress bar stays."""
    logger = logging.getLogger("huggingface_hub")
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        yield
    finally:
        logger.setLevel(level)


def _first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0].partition(". ")[0][:120] or type(error).__name__
