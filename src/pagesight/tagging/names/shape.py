"""How much a few words, taken alone, look like one person's name."""

from collections.abc import Sequence

from pagesight.tagging.names import cues
from pagesight.tagging.names.lexicon import lexicon
from pagesight.tagging.names.words import Kind, Word

KNOWN = 0.9  # a listed name or initials, and nothing against it
LIKELY = 0.7
SHAPED = 0.55  # capitalised words that no list holds
DOUBTFUL = 0.35
WORDY = 0.15  # could be a name only among other names
MAX_WORDS = 8

_NEVER = (Kind.FUNCTION, Kind.ORGANIZATION, Kind.CODE)


def name_support(words: Sequence[Word]) -> float:
    if len(words) > MAX_WORDS or any(word.kind in _NEVER for word in words):
        return 0.0
    core = [word for word in words if word.kind not in (Kind.INITIAL, Kind.PARTICLE, Kind.IDEOGRAPHS)]
    if not core:
        return _coreless_support(words)
    if len(core) > 5:
        return 0.0
    if any(word.lower for word in core):
        return _lower_case_support(core)
    if len(words) == 1:
        return {Kind.NAME: SHAPED, Kind.UNKNOWN: 0.3, Kind.EITHER: 0.25}.get(core[0].kind, 0.1)
    if core[-1].kind is Kind.ACRONYM and len(core) > 1 and core[-2].text.istitle():
        return _support_with_bare_initials(core[:-1])
    return _capitalised_support(words, core)


def _capitalised_support(words: Sequence[Word], core: Sequence[Word]) -> float:
    kinds = [word.kind for word in core]
    initials = any(word.kind is Kind.INITIAL and "." in word.text for word in words)
    listed = Kind.NAME in kinds
    ordinary = kinds.count(Kind.PLAIN) + kinds.count(Kind.DERIVED)
    if not ordinary:
        if listed or initials:
            return KNOWN if len(core) <= 4 else LIKELY
        if Kind.ACRONYM in kinds or len(core) > 3:
            return WORDY if Kind.ACRONYM in kinds else DOUBTFUL
        if Kind.EITHER in kinds:
            return LIKELY if core[0].given else SHAPED
        return WORDY if words[0].text == "A" else SHAPED
    if core[0].given and all(word.listed for word in core):
        return LIKELY if listed or initials else SHAPED if ordinary == 1 else DOUBTFUL
    if ordinary == 1 and len(core) > 3 and Kind.DERIVED not in kinds and Kind.ACRONYM not in kinds:
        return SHAPED if listed else DOUBTFUL
    if ordinary > 1 or len(core) > 3:
        return WORDY if Kind.DERIVED not in kinds and len(core) <= 3 else 0.1
    if Kind.DERIVED in kinds:
        hinted = core[0].given and kinds[0] is Kind.NAME
        if initials or hinted or core[kinds.index(Kind.DERIVED)].listed:
            return DOUBTFUL
        return WORDY if len(core) == 2 and _is_surname(core[-1]) else 0.1
    if initials:
        return KNOWN if listed else LIKELY
    if listed:
        return LIKELY if core[0].given or _is_surname(core[-1]) else DOUBTFUL
    return DOUBTFUL if core[0].listed or (Kind.UNKNOWN in kinds and core[-1].listed) else WORDY


def _is_surname(word: Word) -> bool:
    return word.kind is Kind.NAME and word.key in lexicon().surnames


def _support_with_bare_initials(surname: Sequence[Word]) -> float:
    """Medical journals write "Byron AB"; so do products and clubs."""
    kinds = {word.kind for word in surname}
    if kinds & {Kind.PLAIN, Kind.DERIVED} or len(surname) > 2:
        return WORDY
    return KNOWN if kinds & {Kind.NAME, Kind.EITHER} else SHAPED


def _lower_case_support(core: Sequence[Word]) -> float:
    kinds = {word.kind for word in core}
    if len(core) == 1 or len(core) > 4:
        return WORDY if len(core) == 1 and kinds <= {Kind.NAME, Kind.UNKNOWN} else 0.0
    if kinds & {Kind.PLAIN, Kind.DERIVED}:
        return 0.0
    return LIKELY if Kind.NAME in kinds else WORDY


def _coreless_support(words: Sequence[Word]) -> float:
    if all(word.kind is Kind.IDEOGRAPHS for word in words):
        return _ideographic_support("".join(word.text for word in words))
    # "Ben Le" and "T. Do" are made of particles, which are names in their own right.
    named = [word for word in words if word.kind is Kind.PARTICLE and not word.lower]
    return LIKELY if len(words) > 1 and named and words[0].key not in cues.GENERATIONS else 0.0


def _ideographic_support(text: str) -> float:
    words = lexicon()
    if "・" in text or "·" in text:  # a foreign name, spelled by its sound
        return SHAPED if len(text) <= 16 else 0.0
    if not 2 <= len(text) <= 6:
        return 0.0
    if text in words.plain_words:
        return 0.1
    if (text[:2] in words.surnames and len(text) > 2) or (text[0] in words.surnames and len(text) <= 3):
        return KNOWN if len(text) > 2 else LIKELY  # most words have two characters too
    return 0.3 if len(text) <= 4 else 0.1
