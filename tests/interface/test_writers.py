"""Page text stays text in every format."""

import csv
import io
import json
from datetime import datetime, time
from decimal import Decimal

import pytest

from pagesight.cli.messages import say_notices
from pagesight.export.files import replacing
from pagesight.export.writers import WRITERS
from pagesight.model import Evidence, Notice

HOSTILE = "[bold]x[/nope] :smile: \x1b]0;title\x07 \x9b2J"


def written(format, value, source="page.html"):
    stream = io.StringIO()
    writer = WRITERS[format](stream, ["value", "_source", "_confidence"])
    writer.start()
    writer.write([{"value": value, "_source": source, "_confidence": 0.5}])
    writer.finish()
    return stream.getvalue()


@pytest.mark.parametrize("format", WRITERS)
def test_no_format_lets_text_drive_a_terminal(format):
    text = written(format, HOSTILE, source="not-utf8-\udcff\x1b.html")
    assert text.replace("\n", "").isprintable()
    assert "[bold]x[/nope] :smile:" in text


def test_nor_does_a_notice(capsys):
    say_notices("page.html", [Notice("dropped-row", "No price", evidence=(Evidence(HOSTILE, 1, 0, 0, 9, 9),))])
    line = capsys.readouterr().err
    assert line == 'notice: page.html: No price ("[bold]x[/nope] :smile: \\x1b]0;title\\x07 \\x9b2J") [dropped-row]\n'


def test_json_lines_lose_nothing_and_stay_one_line():
    (line,) = written("jsonl", f"{HOSTILE}\u2028\x85").splitlines()
    assert json.loads(line)["value"] == f"{HOSTILE}\u2028\x85"


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        ("=SUM(A1)", "'=SUM(A1)"),
        ("+1+1", "'+1+1"),
        ("-1+A1", "'-1+A1"),
        ("@home", "'@home"),
        (" =1", "' =1"),
        (["=A1", "b"], "'=A1; b"),
        (-3, "-3"),
        (1600.0, "1600"),
        (-1e-7, "-1e-07"),
        (Decimal("-45.00"), "-45.00"),
        (Decimal("1.2E+6"), "1200000"),
        ('a "b",\n\nc', 'a "b",\n\nc'),
        (None, ""),
        (False, "false"),
        (time(7, 5), "07:05"),
        (time(7, 5, 9), "07:05:09"),
        (datetime(2031, 4, 3, 7, 5), "2031-04-03T07:05:00"),
    ],
)
def test_csv_cells(value, cell):
    (row,) = csv.DictReader(io.StringIO(written("csv", value)))
    assert row["value"] == cell


def test_a_replaced_file_keeps_its_permissions_and_its_links(tmp_path):
    real, link = tmp_path / "real.csv", tmp_path / "link.csv"
    real.touch(0o600)
    link.symlink_to(real)
    mode = real.stat().st_mode
    with replacing(link) as draft:
        draft.write_text("new")
        assert real.read_text() == ""
    assert (real.read_text(), real.stat().st_mode, link.is_symlink()) == ("new", mode, True)
