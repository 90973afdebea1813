"""Whatever the text, spans are well formed, and each can be read from its own text alone."""

import random

import pytest

from pagesight.schema import load_schema, read_column, tagger_for
from pagesight.tagging.types import TYPES

PIECES = [
    *"0 00 1 3 04 7 12 13 25 31 59 320 705 2025 1999 99999999999999999999999999999999 ٣ ５ ² ⁹⁹ ½".split(),  # noqa: SIM905
    *". . , , : : / - - – -- ' ( ) + # = % $ € kr USD R k m h kg min ft am pm a p T Z GMT pp. xi th".split(),  # noqa: SIM905
    *"April mar de of Monday listopad 年 月 日 時 GER Chad no ✓ @ x.org İ ß 𝟘".split(),  # noqa: SIM905
    *[" "] * 16,
    *"\xa0\n\u200f\0",
]
SPECS = [name for name, field_type in TYPES.items() if field_type.kind != "phrase"] + [
    {"type": "number", "unit": "min"},
    {"type": "integer", "unit": "m", "min": 1},
    {"type": "money", "min": 1, "max": 500},
    {"values": ["April", "x.org", "ß"]},
]


@pytest.mark.parametrize("spec", SPECS, ids=str)
def test_random_texts(spec):
    rng = random.Random(str(spec))
    schema = load_schema({"fields": {"value": spec, "other": "text"}})
    field, tag = schema.fields[0], tagger_for(schema.fields[0], schema)
    texts = ["".join(rng.choices(PIECES, k=rng.randrange(12))) for _ in range(3000)]
    clear = []
    for text in texts:
        free = 0
        for start, end, support in tag(text):
            assert free <= start < end <= len(text), text
            assert 0 < support <= 1, text
            free = end
            clear += [text[start:end]] * (support >= 0.2)
    readings = read_column(field, schema, clear).readings
    assert [text for text, reading in zip(clear, readings, strict=True) if reading is None] == []

    readings, problems = read_column(field, schema, texts, rng.choice(["en", "de", "ja", "no such language"]))
    assert {index for index, reading in enumerate(readings) if reading is None} <= {it.index for it in problems}
    assert all(problem.message.isprintable() for problem in problems)
    assert all(set(reading.parts) == set(TYPES[field.type].parts) for reading in readings if reading)
