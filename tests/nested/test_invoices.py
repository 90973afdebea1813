"""Lists within a record, and rows that share a header."""

import pytest

import pagesight

HEAD = "<h1>Tarn Bindery Ltd</h1><p>Invoice number: TB-2041</p><p>Invoice date: 14 March 2025</p>"
ROWS = [
    "Description|Quantity|Unit price|Amount",
    "Linen notebook|2|£12.50|£25.00",
    "Marbled paper sheet|10|£3.10|£31.00",
    "Repair of an atlas|1|£64.00|£64.00",
]
SUMS = ["Subtotal|||£120.00", "VAT 20%|||£24.00", "Total|||£144.00"]
LINES = {"many": True, "fields": {"item": "text", "quantity": "number", "unit_price": "money", "amount": "money"}}
SHARED = {"number": {"shared": True, "labels": ["Invoice number"]}, "item": "text", "amount": "money"}


def failures(extraction):
    return [notice for notice in extraction.notices if notice.code == "check-failed"]


def test_an_invoice_has_its_lines_without_the_sums_under_them(page_of, read):
    extraction = read(page_of(HEAD, ROWS + SUMS), "invoices")
    (record,) = extraction.records
    assert list(record) == ["number", "issued", "due", "seller", "total", "currency", "lines"]
    assert (record["total"], record["currency"]) == (144, "GBP")
    assert [(line["quantity"], line["amount"]) for line in record["lines"]] == [(2, 25), (10, 31), (1, 64)]
    assert {"Linen notebook", "£64.00"} <= {part.text for part in record.evidence["lines"]}
    assert record.confidence <= record.confidence_of("lines") < 1
    assert not failures(extraction)


def test_a_missing_line_fails_strict(page_of, cli, tmp_path):
    page_of(HEAD, ROWS[:3] + SUMS).save(tmp_path / "page.pagesight")
    done = cli("extract", "page.pagesight", "--schema", "invoices", "--strict", "--format", "jsonl")
    assert done.returncode and "sum(lines.amount) is 56.00" in done.stderr
    assert len(done.rows[0]["lines"]) == 2


def test_a_rule_for_each_item_names_the_item(page_of, read):
    page = page_of(HEAD, [*ROWS, "Gilt lettering|3|£5.00|£19.00"])
    checks = ["lines.quantity * lines.unit_price == lines.amount"]
    (notice,) = failures(read(page, {"records": "one", "fields": {"issued": "date", "lines": LINES}, "checks": checks}))
    assert "in item 4" in notice.message and notice.evidence


def test_a_sum_chooses_the_column_and_the_sign(page_of, read):
    schema = {
        "records": "one",
        "fields": {"total": "money", "lines": {"many": True, "fields": {"item": "text", "amount": "money"}}},
        "checks": "sum(lines.amount) == total",
    }
    columns = ["Item|Amount|With tax", "Linen notebook|£25.00|£30.00", "Atlas|£60.00|£72.00", "Glue|£5.00|£6.00"]
    signs = ["Item|Amount", "Linen notebook|£25.00", "Atlas|£90.00", "Discount|£7.00"]
    for rows, amounts in ((columns, [30, 72, 6]), (signs, [25, 90, -7])):
        extraction = read(page_of(HEAD, rows, "<p><b>Total: £108.00</b>"), schema)
        assert [line["amount"] for line in extraction.records[0]["lines"]] == amounts
        assert not failures(extraction)


def test_rows_add_up_to_a_total_that_they_share(page_of, read):
    schema = {"fields": SHARED | {"total": {"type": "money", "shared": True}}, "checks": ["sum(amount) == total"]}
    extraction = read(page_of(HEAD, ROWS, "<p><b>Total: £120.00</b>"), schema)
    assert [(row["number"], row["total"]) for row in extraction.records] == [("TB-2041", 120)] * 3
    assert not failures(extraction)
    assert len(failures(read(page_of(HEAD, ROWS, "<p><b>Total: £150.00</b>"), schema))) == 1


@pytest.mark.parametrize("schema", ["invoices", {"fields": SHARED}], ids=["lines", "header"])
def test_a_saved_pattern_reads_the_next_invoice(page_of, tmp_path, schema):
    first, second, pattern = tmp_path / "1.pagesight", tmp_path / "2.pagesight", tmp_path / "pattern.yaml"
    page_of(HEAD, ROWS + SUMS).save(first)
    page_of(HEAD.replace("2041", "2077"), [ROWS[0], *ROWS[:0:-1], *SUMS]).save(second)
    pagesight.extract(first, schema, save_pattern=pattern)
    applied = pagesight.extract(second, schema, pattern=pattern, on_drift="fail")
    assert applied[0]["number"] == "TB-2077"
    assert [dict(row) for row in applied] == [dict(row) for row in pagesight.extract(second, schema)]


def test_an_invoice_can_be_written_and_explained(page_of, cli, tmp_path):
    page_of(HEAD, ROWS + SUMS).save(tmp_path / "page.pagesight")
    for command, name in (("extract", "out.ttl"), ("explain", "why.html")):
        assert cli(command, "page.pagesight", "--schema", "invoices", "-o", name).returncode == 0
        assert "Linen notebook" in (tmp_path / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("head", ["Qty", "No."])
def test_a_column_that_is_not_asked_for_is_no_header(page_of, read, head):
    rows = [f"Description|{head}|Amount", "Notebook|2|£25.00", "Atlas|1|£64.00", "Paper|3|£9.30", "Glue|4|£20.00"]
    fields = SHARED | {"number": {"shared": True, "labels": ["Invoice"]}, "issued": {"type": "date", "shared": True}}
    assert [row["number"] for row in read(page_of(HEAD, rows), {"fields": fields}).records] == ["TB-2041"] * 4


def test_a_column_that_is_asked_for_stays(page_of, read):
    rows = ["Invoice number|Item|Amount", "TB-1|Notebook|£25.00", "TB-2|Atlas|£64.00", "TB-3|Paper|£9.30"]
    assert [row["number"] for row in read(page_of("", rows), {"fields": SHARED}).records] == ["TB-1", "TB-2", "TB-3"]
