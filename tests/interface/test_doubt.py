"""`--records`, `--allow`, and the confidence of each value."""

import csv
import io
import json
from dataclasses import replace

import pyarrow.parquet
import pytest
import rdflib

import pagesight
from pagesight.export.parquet import ParquetWriter
from pagesight.export.rows import record_row
from pagesight.model import Evidence, Record
from pagesight.schema import parse_fields

FIELDS = "item:text, price:money"
PLACE = (Evidence("Kettle", 1, 0, 0, 40, 16),)
KETTLE = Record({"item": "Kettle", "price": 5}, {"item": PLACE, "price": PLACE}, "shop", 0.7, confidences={"item": 0.9})


def test_records_overrides_the_schema(cli, shop, shop_schema):
    assert len(cli("extract", shop, "--schema", shop_schema, "--records", "one").rows) == 1
    assert [len(cli("extract", shop, "--fields", FIELDS, "--records", n).rows) for n in ("one", "many")] == [1, 5]
    assert "1 record," in cli("explain", shop, "--fields", FIELDS, "--records", "one", "-o", "why.html").stderr


def test_records_in_a_batch(run, shop, tmp_path):
    assert run("batch", shop.parent, "--fields", FIELDS, "--records", "one", "-j", 1, "-o", "out.jsonl").returncode == 0
    assert len((tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines()) == len(list(shop.parent.iterdir()))


def test_records_in_python(shop):
    assert len(pagesight.extract(shop, fields=FIELDS, records="one")) == 1
    assert len(pagesight.explain(shop, fields=FIELDS, records="one").records) == 1
    with pytest.raises(pagesight.UsageError, match='"many", "one" or "auto", not \'two\''):
        pagesight.extract(shop, fields=FIELDS, records="two")


def test_an_allowed_notice_is_reported_but_does_not_fail(cli, blank):
    strictly = ["extract", blank, "--schema", "papers", "--strict", "--allow", "dropped-row", "--allow", "ocr"]
    assert cli(*strictly).returncode == 3
    done = cli(*strictly, "--allow", "no-records")
    assert (done.returncode, "[no-records]" in done.stderr) == (0, True)


@pytest.mark.parametrize("command", ["extract", "batch"])
def test_an_unknown_code_is_refused_with_the_nearest(cli, blank, tmp_path, command):
    done = cli(command, blank.parent, "--schema", "papers", "--allow", "droped-rows", "-o", "out.jsonl")
    assert done.error == "error: --allow: no notice has the code 'droped-rows'; did you mean 'dropped-row'?"
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])


def test_a_value_has_its_own_confidence_or_that_of_its_record():
    assert (KETTLE.confidence_of("item"), KETTLE.confidence_of("price")) == (0.9, 0.7)
    assert replace(KETTLE, confidences=None).confidence_of("item") == 0.7
    evidence = record_row(KETTLE, evidence=True)["_evidence"]
    assert [parts[0]["confidence"] for parts in evidence.values()] == [0.9, 0.7]
    with pytest.raises(pagesight.UsageError, match="no field 'cost'; its fields are item, price"):
        KETTLE.confidence_of("cost")


def test_every_format_writes_the_confidence_of_a_value(cli, shop, tmp_path):
    def written(name):
        assert cli("extract", shop, "--fields", FIELDS, "--evidence", "-o", name).returncode == 0
        return tmp_path / name

    expected = round(pagesight.extract(shop, fields=FIELDS)[0].confidence_of("price"), 3)
    in_json = json.loads(written("out.json").read_bytes())[0]["_evidence"]
    in_csv = json.loads(next(csv.DictReader(io.StringIO(written("out.csv").read_text("utf-8-sig"))))["_evidence"])
    in_parquet = pyarrow.parquet.read_table(written("out.parquet")).to_pylist()[0]["_evidence"]
    assert [each["price"][0]["confidence"] for each in (in_json, in_csv, in_parquet)] == [expected] * 3
    assert f"({expected:.2f})" in written("out.txt").read_text("utf-8")
    query = 'SELECT ?c { ?place <urn:pagesight:field> "price"; <urn:pagesight:confidence> ?c }'
    assert expected in [float(row.c) for row in rdflib.Graph().parse(written("out.ttl")).query(query)]


def test_rows_that_an_older_batch_kept_are_written_without_it(tmp_path):
    older, newer = record_row(KETTLE, evidence=True), record_row(KETTLE, evidence=True)
    del older["_evidence"]["item"][0]["confidence"]
    with (tmp_path / "out.parquet").open("w") as stream:
        writer = ParquetWriter(stream, ["item", "_evidence"], parse_fields(FIELDS), print)
        writer.write([older, newer])
        writer.finish()
    rows = pyarrow.parquet.read_table(tmp_path / "out.parquet").to_pylist()
    assert [row["_evidence"]["item"][0]["confidence"] for row in rows] == [None, 0.9]
