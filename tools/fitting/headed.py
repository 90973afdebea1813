"""Further questions of the real tables: other columns, asked for by some words of their heads."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace

from pagesight.extraction.engine import read_page
from pagesight.extraction.matching.meaning.wording import wording_of
from pagesight.extraction.matching.question import Question
from pagesight.layout.structure.groups import Entry, Group, Lane
from pagesight.schema import Field, Schema, parse_fields, read_column

from .answers import Answers, normal
from .cases import Case

_NUMBER = re.compile(r"[-−]?[$£€]?\s?\d[\d,.]*\s?%?")
_BLANK = re.compile(r"\W*|n/?a", re.IGNORECASE)
_RIGHT_GRID = 0.9  # of the records that it holds
_MOST_WORDS, _TRIES = 3, 8  # of a name
_QUESTIONS = {"pdf-lists": 3, "lists": 1, "lists-as-pdf": 1}


def headed_cases(case: Case) -> list[Case]:
    if not (count := _QUESTIONS.get(case.name.partition("/")[0])):
        return []
    question = Question(read_page(case.page(), case.schema)[0])
    answers, key = Answers(case, question), case.schema.anchor
    for group in (group for group in question.structure.groups if group.origin in ("grid", "transposed")):
        records, shares = answers.align(group)
        if sum(shares) >= _RIGHT_GRID * len(case.gold):
            asked = (_asked(case, key, group, records, question.lanes(group), number) for number in range(count))
            return [each for each in asked if each]
    return []


def _asked(case: Case, key: Field, group: Group, records: list[int], lanes: list[Lane], number: int) -> Case | None:
    chance = random.Random(f"{case.name} {number}")
    entries = [entry for entry, record in zip(group.entries, records, strict=True) if record >= 0]
    gold = [{key.name: case.gold[record][key.name]} for record in records if record >= 0]
    keys, fields = {normal(row[key.name]) for row in gold if isinstance(row[key.name], str)}, []
    usable = [
        (lane, texts)
        for lane in lanes
        if (texts := list(_texts(entries, lane))) and len(texts) == len(entries)
        if not any(str(each) in str(normal(text)) for each in keys for text in texts[:3])
    ]
    chosen = chance.sample(range(len(usable)), min(len(usable), chance.randint(1, 3)))
    for lane, texts in (usable[at] for at in sorted(chosen)):
        name, kind = _name(lane, lanes, chance), _type(texts)
        if name and kind and name not in gold[0]:
            spec = f"{name}:{kind}{'?' * (not all(texts) or chance.random() < 0.2)}"
            fields.append(parse_fields(f"the_key:text, {spec}").fields[1])
            for row, value in zip(gold, _values(fields[-1], case.schema, texts), strict=True):
                row[name] = value
    if not fields:
        return None
    schema = replace(case.schema, fields=(key, *fields))
    ignored = [{key.name: row[key.name]} for row in case.ignored if key.name in row]
    return replace(
        case, name=f"headed/{number} of {case.name}", origin="headed", schema=schema, gold=gold, ignored=ignored
    )


def _texts(entries: list[Entry], lane: Lane) -> Iterator[str]:
    """It stops short at a cell that is shared or may hold several things."""
    for entry in entries:
        cell = next((cell for cell in entry.cells if cell.lane is lane), None)
        if cell and (cell.source != "own" or len({run.look.key for s in cell.stretches for run in s.block.runs}) > 1):
            return
        text = " ".join(stretch.text for stretch in cell.stretches) if cell else ""
        yield "" if _BLANK.fullmatch(text) else text


def _name(lane: Lane, lanes: list[Lane], chance: random.Random) -> str:
    """Its whole head, or words of it that no other head has all of."""
    words = _words(lane)
    others = [set(_words(other)) for other in lanes if other is not lane]
    for _ in range(_TRIES if words else 0):
        kept = chance.sample(words, min(len(words), chance.randint(1, _MOST_WORDS)))
        kept.sort(key=lambda word: (word.isdigit(), words.index(word)))
        is_telling = kept[0].isalpha() and max(map(len, kept)) > 2
        is_whole = len(kept) == len(words) and set(kept) not in others
        if is_telling and (is_whole or not any(other.issuperset(kept) for other in others)):
            return "_".join(kept)
    return ""


def _words(lane: Lane) -> list[str]:
    wording = wording_of(" ".join(lane.heads))
    return list(
        dict.fromkeys(word for at in wording.content if (word := wording.words[at]).isalnum() and word.isascii())
    )


def _type(texts: list[str]) -> str:
    filled = list(filter(None, texts))
    if len(set(filled)) < 2:
        return ""
    if all(map(_NUMBER.fullmatch, filled)):
        return "money" if re.search("[$£€]", filled[0]) else "integer" if all(map(str.isdigit, filled)) else "number"
    return "" if any(map(_NUMBER.fullmatch, filled)) else "text"


def _values(field: Field, schema: Schema, texts: list[str]) -> list[object]:
    if field.type == "text":
        return [text or None for text in texts]
    readings = iter(read_column(field, schema, list(filter(None, texts))).readings)
    return [float(reading.value) if text and (reading := next(readings)) else None for text in texts]
