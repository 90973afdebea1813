"""`pagesight extract`: formats, files, notices and exit statuses."""

import csv
import io
import json
import shutil
from decimal import Decimal

import pytest


def test_a_pipe_gets_one_json_line_per_record(run, volume):
    done = run("extract", volume, "--schema", "papers")
    assert (done.returncode, done.stderr, len(done.rows)) == (0, "", 8)
    first, last = done.rows[0], done.rows[-1]
    assert 0 < first.pop("_confidence") <= 1
    assert first == {
        "title": "Counting Waves with a Doorbell Camera",
        "authors": ["Marta Quillfeather", "Tomás Ibarrondo", "Wei Lanting"],
        "pages": "1-14",
        "section": "Sensing the Shore",
        "_source": str(volume),
    }
    assert (last["pages"], last["section"]) == (None, "Posters")


def test_evidence_gives_the_printed_text_and_its_place(run, ranking_pdf):
    rows = run("extract", ranking_pdf, "--schema", "rankings", "--evidence", "--pages", "2").rows
    assert [row["rank"] for row in rows] == [6, 7, 8, 9, 10]
    (place,) = rows[0]["_evidence"]["name"]
    assert list(place) == ["text", "page", "x", "y", "width", "height", "confidence"]
    assert (place["text"], place["page"]) == ("Anna Garcia", 2)
    assert place["x"] == pytest.approx(120 * 96 / 72, abs=2)


def test_json_keeps_every_digit_of_money(run, shop, shop_schema):
    done = run("extract", shop, shop, "--schema", shop_schema, "--format", "json")
    rows = json.loads(done.stdout, parse_float=Decimal)
    prices = [Decimal(text) for text in ("1320.10", "0.30", "-45.00", "90071992547409.93", "18.00")]
    assert [row["price"] for row in rows] == prices * 2
    assert (rows[0]["added"], rows[0]["opens"]) == ("2031-04-03", "07:05")


def test_the_extension_picks_the_format(run, sample, tmp_path):
    done = run("extract", sample, "--schema", "papers", "-o", "out.csv")
    assert (done.returncode, done.stdout) == (0, "")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text(encoding="utf-8"))))
    assert list(rows[0]) == ["title", "authors", "pages", "section", "_source", "_confidence"]
    assert rows[0]["authors"] == "Marta Quillfeather; Tomás Ibarrondo; Wei Lanting"
    assert [path.name for path in tmp_path.iterdir()] == ["out.csv"]


def test_output_is_utf8_whatever_the_locale(run, shop):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    done = run("extract", shop, "--fields", "item:text, price:money", "--format", "table", **ascii_only)
    assert done.returncode == 0
    assert "Crème pot" in done.stdout


def test_records_from_the_network_say_where_and_when(run, site, volume):
    done = run("extract", volume, f"{site}/proceedings.html", "--schema", "papers", "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(done.stdout)))
    assert [row["_url"] for row in rows] == [""] * 8 + [f"{site}/proceedings.html"] * 8
    assert rows[-1]["_fetched_at"].startswith("20")


def test_no_records_is_a_notice_and_valid_json(run, blank):
    done = run("extract", blank, "--schema", "papers", "--format", "json")
    assert (done.returncode, json.loads(done.stdout)) == (0, [])
    assert "[no-records]" in done.stderr


def test_too_few_records_exit_3_but_are_written(run, volume):
    assert run("extract", volume, "--schema", "papers", "--min-records", 8, "--strict").returncode == 0
    done = run("extract", volume, "--schema", "papers", "--min-records", 9)
    assert (done.returncode, len(done.rows)) == (3, 8)
    assert "8 records, fewer than --min-records 9" in done.error


def test_a_failed_source_outranks_strict_and_stops_no_other(run, volume, blank, tmp_path):
    (tmp_path / "empty").mkdir()
    sources = ["missing.html", blank, volume, "empty"]
    done = run("extract", *sources, "--schema", "papers", "--strict", "--report", "report.json")
    assert (done.returncode, len(done.rows)) == (1, 8)
    report = json.loads((tmp_path / "report.json").read_text(encoding="utf-8"))
    assert (report["version"], report["exit_status"], report["records"], report["failed"]) == (1, 1, 8, 2)
    assert {entry["source"]: (entry["records"], bool(entry["error"])) for entry in report["sources"]} == {
        "missing.html": (0, True),
        str(blank): (0, False),
        str(volume): (8, False),
        "empty": (0, True),
    }


def test_many_notices_are_summarised_but_whole_in_the_report(run, gappy_shop, shop_schema, tmp_path):
    done = run("extract", gappy_shop, "--schema", shop_schema, "--strict", "--report", "report.json")
    assert (done.returncode, len(done.rows)) == (3, 30)
    assert done.stderr.count("[dropped-row]") == 4
    assert "and 3 more" in done.stderr
    (source,) = json.loads((tmp_path / "report.json").read_text(encoding="utf-8"))["sources"]
    assert source["counts"]["dropped-row"] == 6
    dropped = [notice for notice in source["notices"] if notice["code"] == "dropped-row"]
    for number, notice in zip(range(6, 37, 6), dropped, strict=True):
        assert f"Kettle model {number}" in " ".join(part["text"] for part in notice["evidence"])
        assert "price" in notice["message"]


def test_jobs_change_neither_rows_nor_their_order(run, volume, blank, sample, tmp_path):
    (tmp_path / "folder").mkdir()
    for name in "abc":
        shutil.copy(volume, tmp_path / "folder" / f"{name}.pagesight")
    arguments = ["extract", sample, "folder", "missing.pdf", "-", blank, "--schema", "papers"]
    alone, together = (run(*arguments, "--jobs", jobs, stdin=volume.read_bytes()) for jobs in (1, 2))
    assert (alone.returncode, len(alone.rows), alone.rows[-1]["_source"]) == (1, 40, "-")
    assert (together.returncode, together.stdout, together.stderr) == (1, alone.stdout, alone.stderr)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [(["--schema", "nonesuch"], 2), (["--schema", "papers", "--report", "no/report.json"], 2), (["-s", "papers"], 1)],
)
def test_a_run_that_reads_nothing_leaves_the_output_file_alone(run, tmp_path, arguments, status):
    (tmp_path / "out.csv").write_text("precious")
    assert run("extract", "missing.html", *arguments, "-o", "out.csv").returncode == status
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.csv", "precious")]
