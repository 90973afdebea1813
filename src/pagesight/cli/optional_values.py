"""`--ner [MODEL|FOLDER]`. Typer has no options whose value may be left out."""

import os


def with_default_model(arguments: list[str]) -> list[str]:
    if "--ner" not in arguments:
        return arguments
    from pagesight.tagging.entities import DEFAULT_MODEL

    end = arguments.index("--") if "--" in arguments else len(arguments)
    following = [*arguments[1:], "-"]
    return [
        f"--ner={DEFAULT_MODEL}" if word == "--ner" and place < end and not _is_model(following[place]) else word
        for place, word in enumerate(arguments)
    ]


def _is_model(word: str) -> bool:
    """What is plainly an option or a source is not."""
    if os.path.isdir(word):
        return any(os.path.exists(os.path.join(word, name)) for name in ("config.json", "model.safetensors"))
    return not (word.startswith("-") or "://" in word or os.path.exists(word))
