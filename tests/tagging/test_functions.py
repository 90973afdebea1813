"""A user's Python function as a tagger."""

import re

import pytest

from pagesight.errors import SchemaError
from pagesight.schema import load_schema, tagger_for


def tag(spec, text):
    schema = load_schema({"fields": {"code": spec}})
    return [tuple(span) for span in tagger_for(schema.fields[0], schema)(text)]


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (True, [(1, 6, 1.0)]),
        (0.5, [(1, 6, 0.5)]),
        (False, []),
        (0, []),
        (None, []),
        ((1, 3), [(1, 3, 1.0)]),
        ([(4, 6, 0.3), (1, 3)], [(1, 3, 1.0), (4, 6, 0.3)]),
        ([(1, 6, 0.3), (4, 6, 0.9)], [(4, 6, 0.9)]),
        (re.search("c(d)", " ab cd "), [(5, 6, 1.0)]),
        (re.finditer(r"\w+", " ab cd "), [(1, 3, 1.0), (4, 6, 1.0)]),
    ],
)
def test_what_a_function_may_return(result, expected):
    assert tag(lambda text: result, " ab cd ") == expected


def test_later_functions_are_fallbacks():
    spec = {"tagger": [str.isupper, lambda text: 0.4 if text.istitle() else None]}
    assert [tag(spec, text) for text in ("AB", "Ab", "ab")] == [[(0, 2, 1.0)], [(0, 2, 0.4)], []]


def test_the_type_is_a_weaker_fallback():
    spec = {"type": "integer", "tagger": lambda text: re.search(r"seat (\d+)", text)}
    assert tag(spec, "row 4 seat 12") == [(11, 13, 1.0)]
    assert tag(spec, "row 4") == [(4, 5, pytest.approx(0.54))]


def test_bounds_hold_for_a_function_too():
    spec = {"type": "integer", "max": 10, "tagger": str.isdigit}
    assert (tag(spec, "9"), tag(spec, "11")) == ([(0, 1, 1.0)], [])


@pytest.mark.parametrize(
    "result", ["ab", 7, -1, float("nan"), [(0, 99)], [(2, 1)], [(0, 1, 2)], ["ab"], {0: 1}, object()]
)
def test_nonsense_is_refused(result):
    with pytest.raises(SchemaError, match=r"^the tagger <lambda> of field 'code' returned .* for 'ab'; return a bool"):
        tag(lambda text: result, "ab")


def test_a_failure_names_the_function_and_the_text_and_keeps_its_cause():
    def halves(text):
        yield 0, int(text) // 2

    with pytest.raises(SchemaError, match="the tagger halves of field 'code' failed on 'ab' with ValueError") as caught:
        tag(halves, "ab")
    assert isinstance(caught.value.__cause__, ValueError)
