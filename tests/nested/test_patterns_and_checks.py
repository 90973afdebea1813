"""What a pattern or a correction says holds against headers and checks."""

import pytest
import yaml

import pagesight
from pagesight.extraction.corrections import Correction, correct
from pagesight.schema import load_schema

LABELS = {"Invoice date": "14 March 2025", "Invoice number": "INV-1001", "Order number": "PO-7788"}
HEAD = "<h1>Tarn Bindery Ltd</h1>" + "".join(f"<p><b>{label}:</b> {value}</p>" for label, value in LABELS.items())
ROWS = ["Item|Unit price|Amount", "Linen notebook|$12.50|$25.00", "Marbled paper|$3.10|$15.50", "Glue|$5.00|$15.00"]
SHARED = {"fields": {"number": {"shared": True, "labels": ["Invoice number"]}, "item": "text", "amount": "money"}}
SUMMED = {"records": "many", "fields": {"item": "text", "amount": "money"}, "checks": "sum(amount) == 55.50"}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "pattern.yaml"


def click(page, field, text):
    rect = next(box.rect for box in page.boxes if box.kind == "text" and text in box.text)
    return Correction(field, rect.x + rect.width - 5, rect.y + rect.height / 2)


def described(file):
    return yaml.safe_load(file.read_text(encoding="utf-8"))["patterns"][0]["fields"]


def codes(result):
    return [notice.code for notice in result.notices]


def test_a_pattern_pins_a_shared_field(page_of, file):
    page = page_of(HEAD, ROWS)
    pagesight.extract(page, SHARED, save_pattern=file)
    saved = yaml.safe_load(file.read_text(encoding="utf-8"))
    saved["patterns"][0]["fields"]["number"] = {"preceded_by": "Order number:", "heads": "section", "cut": "run"}
    file.write_text(yaml.safe_dump(saved), encoding="utf-8")
    assert [row["number"] for row in pagesight.extract(page, SHARED, pattern=file, on_drift="fail")] == ["PO-7788"] * 3


def test_the_pattern_of_a_correction_keeps_a_shared_field(page_of, file):
    page = page_of(HEAD, ROWS)
    corrected = correct(page, load_schema(SHARED), [click(page, "number", "PO-7788")])
    file.write_text(corrected.learned.text, encoding="utf-8")
    for rows in (corrected.records, pagesight.extract(page, SHARED, pattern=file, on_drift="fail")):
        assert [row["number"] for row in rows] == ["PO-7788"] * 3


@pytest.mark.parametrize("total", [120, 170])  # whichever the search prefers, the check rejects it once
def test_a_pattern_is_learned_from_what_the_checks_chose(page_of, file, total):
    page = page_of("<p>Net: $100.00<p>Tax: $9.00<p>Total A: $120.00<p>Total B: $170.00</p>", [""])
    fields = {"net": "money", "tax": "money", "total": "money"}
    schema = {"records": "one", "fields": fields, "checks": f"net + {total - 100} == total"}
    assert pagesight.extract(page, schema, save_pattern=file)[0]["total"] == total
    assert str(total) in described(file)["total"]["example"]
    assert pagesight.extract(page, schema, pattern=file, on_drift="fail")[0]["total"] == total


def test_a_list_pattern_has_the_column_that_the_checks_chose(page_of, file):
    page, schema = page_of("", ROWS), SUMMED | {"checks": "sum(amount) == 20.60"}
    pagesight.extract(page, schema, save_pattern=file)
    assert pagesight.extract(page, schema, pattern=file, on_drift="fail")[0]["amount"] == 12.5


def test_a_check_does_not_undo_a_correction_or_its_pattern(page_of, file):
    page = page_of("", ROWS)
    corrected = correct(page, load_schema(SUMMED), [click(page, "amount", "$12.50")])
    assert corrected.records[0]["amount"] == 12.5 and "check-failed" in codes(corrected)
    file.write_text(corrected.learned.text, encoding="utf-8")
    applied = pagesight.extract(page, SUMMED, pattern=file, on_drift="fail")
    assert applied[0]["amount"] == 12.5 and "check-failed" in codes(applied)


def test_the_lines_are_neither_described_nor_corrected(page_of, file):
    page = page_of(HEAD, ROWS, "<p><b>Total: $55.50</b>")
    pagesight.extract(page, "invoices", save_pattern=file)
    assert "lines.item" not in described(file)
    clicks = [click(page, "lines.item", "Glue"), click(page, "lines.amount", "$5.00"), click(page, "number", "PO-7788")]
    corrected = correct(page, load_schema("invoices"), clicks)
    assert [each.field for each in corrected.notices if each.code == "correction-failed"] == [
        "lines.item",
        "lines.amount",
    ]
    assert (corrected.records[0]["number"], len(corrected.records[0]["lines"])) == ("PO-7788", 3)
    file.write_text(corrected.learned.text, encoding="utf-8")
    assert "lines.item" not in described(file)
