"""Mends items so that each holds one name and nothing else: joins "Byron, A.", parts "Ana Gil y Li Wei"."""

from collections.abc import Iterator, Sequence

from pagesight.tagging.names import cues
from pagesight.tagging.names.lexicon import lexicon
from pagesight.tagging.names.shape import MAX_WORDS, SHAPED, name_support
from pagesight.tagging.names.splitting import Gap, Item, Token
from pagesight.tagging.names.words import Kind, Word, is_country, is_listed_name, is_place

_NAME_PARTS = (Kind.NAME, Kind.EITHER, Kind.UNKNOWN, Kind.PLAIN, Kind.PARTICLE, Kind.INITIAL)


def mend_items(items: Sequence[Item]) -> list[Item]:
    parts = (part for item in items for part in _divide(item))
    return _join_inverted([Item(part.gap, tokens) for part in parts if (tokens := _trim(part.tokens))])


def key_of(words: Sequence[Word]) -> str:
    return " ".join([word.key for word in words]).replace(".", "")


def _divide(item: Item) -> Iterator[Item]:
    tokens, words = item.tokens, item.words
    if words[0].kind is Kind.IDEOGRAPHS and len(words) > 1 and _are_chinese_names(words):
        yield from (Item(Gap.LIST if index else item.gap, [token]) for index, token in enumerate(tokens))
    elif len(words) > 2 and (cut := _closing_initial(words)):
        yield from (Item(item.gap, tokens[:cut]), Item(Gap.STOP, tokens[cut:]))
    elif len(words) > 4 and (cut := _weak_conjunction(words)):
        yield from (Item(item.gap, tokens[:cut]), Item(Gap.CONJUNCTION, tokens[cut + 1 :]))
    else:
        yield item


def _are_chinese_names(words: Sequence[Word]) -> bool:
    """Spaces part Chinese and Korean names from each other, but a Japanese surname from its given name."""
    if not all(word.kind is Kind.IDEOGRAPHS and 2 <= len(word.text) <= 3 for word in words):
        return False
    surnames = lexicon().surnames
    return len(words) > 2 or (words[0].text not in surnames and all(word.text[0] in surnames for word in words))


def _closing_initial(words: Sequence[Word]) -> int:
    """Where a title starts whose preceding full stop is also that of an initial: "Wei L. Reading pages"."""
    for index in range(min(4, len(words) - 2), 0, -1):
        last, rest = words[index - 1], words[index:]
        if last.text[-1] == "." and (last.kind is Kind.INITIAL or last.key in cues.GENERATIONS):
            opens_as_name = rest[0].kind in (Kind.NAME, Kind.PARTICLE, Kind.INITIAL)
            return 0 if opens_as_name or max(name_support(rest), name_support(words)) >= SHAPED else index
    return 0


def _weak_conjunction(words: Sequence[Word]) -> int:
    for index in range(2, min(len(words) - 2, MAX_WORDS)):
        if words[index].lower and words[index].key in cues.WEAK_CONJUNCTIONS:
            return index if min(name_support(words[:index]), name_support(words[index + 1 :])) >= SHAPED else 0
    return 0


def _trim(tokens: list[Token]) -> list[Token]:
    start, end = 0, len(tokens)
    words = [token.word for token in tokens]
    while start < end and _is_prefix(words[start], words[start + 1 : start + 3]):
        start += 1
    while start < end and _is_suffix(words[end - 1], end - start - 1):
        end -= 1
    if 3 <= end - start <= MAX_WORDS:
        end -= _country_length(words[start:end])
    return tokens[start:end]


def _is_prefix(word: Word, following: Sequence[Word]) -> bool:
    if word.key in cues.HONORIFICS:
        return word.text[-1] == "." or (len(following) > 1 and word.key not in ("nat", "ing") and word.text != "MS")
    if word.key in cues.ROLES:
        return not following or len(word.key) > 3
    if len(following) < 2:
        return False
    if word.key in cues.BYLINE_PARTICLES:
        return word.lower and following[0].given and following[0].kind is not Kind.PARTICLE
    return _is_code(word) and following[0].given and following[0].text.istitle() and following[1].text.istitle()


def _is_suffix(word: Word, preceding: int) -> bool:
    if word.key.replace(".", "") in cues.DEGREES or (word.text == "MD" and preceding != 1):
        return True
    footnote = len(word.text) == 1 and word.lower
    return footnote and preceding != 1


def _is_code(word: Word) -> bool:
    return word.kind is Kind.ACRONYM and len(word.text) == 3


def _country_length(words: Sequence[Word]) -> int:
    """How many of the last words are a country that follows a whole name."""
    last = words[-1]
    capitals = len(last.text) == 3 and last.text.isupper() and last.text.isalpha() and last.key not in cues.GENERATIONS
    if capitals and (_is_code(last) or not (words[-2].text.isupper() or last.key in lexicon().surnames)):
        return 1
    for length in range(min(3, len(words) - 2), 0, -1):
        key = key_of(words[-length:])
        if is_country(key) and key not in lexicon().surnames and name_support(words[:-length]) >= SHAPED:
            return length
    return 0


def _join_inverted(items: list[Item]) -> list[Item]:
    joined: list[Item] = []
    complete = True  # whether the last item has had its given names
    for index, item in enumerate(items):
        if joined and item.gap is Gap.COMMA:
            last, words = joined[-1], item.words
            borders = (last.gap, items[index + 1].gap if index + 1 < len(items) else Gap.STOP)
            generation = len(words) == 1 and words[0].key in cues.GENERATIONS
            if generation or (not complete and _is_inverted(last.words, words, borders)):
                last.tokens.extend(item.tokens)
                complete = complete or not generation
                continue
        joined.append(item)
        complete = False
    return joined


def _is_inverted(family: Sequence[Word], given: Sequence[Word], borders: tuple[Gap, Gap]) -> bool:
    """Whether the words on the two sides of a comma are one person's surname and given names."""
    if len(family) > 4 or len(given) > 4 or Kind.INITIAL in [word.kind for word in family]:
        return False
    forenames = len([word for word in given if word.kind is not Kind.INITIAL and not _is_particle(word)])
    if not forenames:
        return True
    if family[-1].kind is Kind.ACRONYM or (
        len(family) > 1 and given[-1].kind is Kind.INITIAL and Gap.LIST not in borders
    ):
        return False
    surnames = 1 + len([word for word in family[:-1] if word.kind is not Kind.PARTICLE])
    only_comma = Gap.COMMA not in borders
    if surnames > 1 and not (only_comma and given[0].given):
        return False
    if surnames == 1 and len(given) == 1 and given[0].kind is Kind.ACRONYM:
        return len(given[0].text) == 2 and not is_place(key_of(family)) and not is_place(given[0].key)
    if not all(word.kind in _NAME_PARTS or word.listed for word in (*family, *given)):
        return False
    if _is_address(family, key_of(given), could_be_name=surnames == 1 and only_comma):
        return False
    if forenames == 1:
        return given[0].kind is not Kind.INITIAL or (only_comma and Gap.LIST in borders)
    if surnames > 1:
        return Gap.LIST in borders and not family[0].given and all(word.given for word in given)
    return only_comma and (Gap.LIST in borders or name_support([*given, *family]) >= SHAPED)


def _is_particle(word: Word) -> bool:
    return word.kind is Kind.PARTICLE and word.lower


def _is_address(before: Sequence[Word], key: str, could_be_name: bool) -> bool:
    """Tells "Paris, France" and "Ada Byron, Victoria" from "Smith, Georgia"."""
    if is_country(key):
        return not could_be_name or not is_listed_name(key) or is_place(key_of(before))
    return is_place(key) and not could_be_name
