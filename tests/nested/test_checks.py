from datetime import date
from decimal import Decimal

import pytest

from pagesight.errors import SchemaError
from pagesight.extraction import engine
from pagesight.extraction.checks.choosing import choose_list
from pagesight.extraction.checks.evaluating import Judge
from pagesight.model import Notice
from pagesight.schema import load_schema
from pagesight.schema.expressions import parse_expression
from pagesight.schema.loading import schema_from_text
from pagesight.server.work.schemas import GivenSchema

FIELDS = {
    "name": "text",
    "total": "money",
    "tax due": "money?",
    "from": "date",
    "to": "date",
    "sizes": "number[]",
    "lines": {"many": True, "fields": {"item": "text", "quantity": "number", "amount": "money"}},
}
FACTS = {
    "total": Decimal("10.00"),
    "tax due": None,
    "from": date(2025, 1, 2),
    "to": date(2025, 2, 1),
    "lines": [{}, {}, {}],
    "lines.quantity": [1.0, None, 3.0],
    "lines.amount": [Decimal("3.33")] * 3,
}


@pytest.mark.parametrize(
    ("rule", "verdicts"),
    [
        ("sum(lines.amount) == total", [True]),
        ("sum(lines.amount) == total + 0.05", [False]),
        ("total == 10.01", [False]),
        ("sum(lines.amount) != total", [True]),
        ("total > 9.999 and not total != 2 + 2 * (5 - 1)", [True]),
        ("abs(-total) / 4 == 2.5", [True]),
        ("count(lines) == 3 and count(lines.quantity) == 2", [True]),
        ("lines.quantity * lines.amount == total", [False, None, True]),
        ("previous(lines.amount) == lines.amount", [None, True, True]),
        ("`tax due` > 0", [None]),
        ("`tax due` > 0 or total < 0", [None]),
        ("`tax due` > 0 or total > 0", [True]),
        ("ifnull(`tax due`, 0) + total == 10", [True]),
        ("sum(lines.quantity) == 4", [None]),
        ("total / 0 == 1", [None]),
        ("from <= to", [True]),
    ],
)
def test_a_rule_is_judged(rule, verdicts):
    assert load_schema({"fields": FIELDS, "checks": rule}).checks == (rule,)
    assert Judge([FACTS]).verdicts(parse_expression(rule), 0) == verdicts


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("totl > 0", "did you mean 'total'"),
        ("total = 1", "compare with =="),
        ("total >", "ends too early"),
        ("total + 1", "compares no field"),
        ("name > 1", "'name' where a number is needed"),
        ("from < 3", "where a date is needed"),
        ("0 < total < 5", "three values"),
        ("sizes == lines.amount", "mixes the lists"),
        ("abs(total, 1) > 0", "in place of 1"),
        ("__import__('os').getcwd() == total", "unknown function"),
        ("total.__class__ == 1", "no field"),
        ("9 ** 9 ** 9 == total", "unexpected '*'"),
        ("[x for x in lines] == 1", "unexpected '['"),
        ("(" * 50 + "total" + ")" * 50 + " > 0", "too deeply"),
        ("-" * 5000 + "total > 0", "too long"),
        ("total > \x00\n1", "unexpected"),
        ({"total": 1}, "must be text"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_faulty_rule_is_refused_in_one_line(rule, words):
    with pytest.raises(SchemaError) as caught:
        load_schema({"fields": FIELDS, "checks": [rule]})
    assert words in str(caught.value)
    assert str(caught.value).isprintable() and len(str(caught.value)) < 250


def test_a_fault_names_its_line():
    with pytest.raises(SchemaError, match="line 4"):
        schema_from_text("fields: {total: money}\nchecks:\n  - total > 0\n  - tax > 0")


@pytest.mark.parametrize("name", ["invoices", "statements"])
def test_checks_survive_the_forms_of_a_schema(name):
    schema = load_schema(name)
    edited = GivenSchema.read(GivenSchema.read(name, None).row()["definition"], None)
    assert schema.checks
    assert schema == load_schema(schema) == edited.schema == schema_from_text(edited.text)


def test_a_json_schema_can_have_checks():
    given = {"type": "object", "properties": {"total": {"type": "number"}}, "x-pagesight": {"checks": ["total > 0"]}}
    assert load_schema(given).checks == ("total > 0",)


@pytest.mark.parametrize(
    ("rule", "is_lifted"),
    [
        ("sum(amount) == 61", True),
        ("sum(quantity * price) == sum(amount)", False),
        ("sum(amount) == 9000 or amount > 0", False),
    ],
)
def test_only_a_sum_that_meets_another_figure_shows_that_no_row_is_missing(page_of, rule, is_lifted):
    rows = ["Item|Quantity|Price|Amount", "Notebook|2|£12.50|£25.00", "Paper|10|£3.10|£31.00", "Glue|1|£5.00|£5.00"]
    fields = {"item": "text", "quantity": "number", "price": "money", "amount": "money"}
    document, _ = engine.read_page(page_of("", rows), load_schema({"fields": fields, "checks": rule}))
    outcome = engine.search(document)
    outcome.notices.append(doubt := Notice("dropped-row", "A row was left out."))
    assert (doubt not in choose_list(document, outcome).notices) == is_lifted
