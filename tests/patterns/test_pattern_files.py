"""The file itself: the first version stays readable, and a faulty one gives one line."""

import json
import subprocess
import sys

import pytest

import pagesight

FIELDS = "name:title, price:money"
VERSION_1 = """
format: pagesight-pattern
version: 1
schema: {name: title, price: money}
anchor: name
records: many
patterns:
- records_seen: 3
  blocks_after: 2
  fields:
    name:
      looks:
      - {size: 16, style: [], color: '#000000'}
      cut: run
      column: Item
      count: 1
    price:
      column: Deposit  # not the price
"""
ROWS = [("Copper kettle with lid", 31, 4), ("Linen apron in blue", 12, 5), ("Oak board for bread", 18, 6)]


@pytest.fixture(scope="module")
def shop(page):
    rows = "".join(f"<tr><td>{name}<td>${price}.00<td>${deposit}.00" for name, price, deposit in ROWS)
    return page(f"<table cellpadding=8><tr><th>Item<th>Price<th>Deposit{rows}</table>")


def test_version_1_is_read_and_left_alone_while_it_fits(shop, file):
    file.write_text(VERSION_1)
    assert [r["price"] for r in pagesight.extract(shop, fields=FIELDS, pattern=file, save_pattern=file)] == [4, 5, 6]
    assert file.read_text() == VERSION_1
    assert pagesight.explain(shop, fields=FIELDS, pattern=file).records[0]["price"] == 4


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version: 1", "version: 3\nnovelty: true", "version 3.*upgrade"),
        ("version: 1", "version: one", "damaged.*version"),
        ("format: pagesight-pattern", "", "does not say `format"),
        ("cut: run", "cut: [run", "damaged .line"),
        ("cut: run", "cut: diagonally", "damaged.*diagonally"),
        ("cut: run", "colum: 2", "damaged.*colum"),
        ("cut: run", "heads: row", "`heads` means nothing for name"),
        ("count: 1", "count: 0", "damaged.*count"),
        ("cut: run", "cut: \0", "not YAML"),
        ("    price:\n", "    cost:\n", "lacks the required field price"),
        ("price: money}", "price: date}", "another schema .its price is 'date'"),
        ("price: money}", "price: money, sku: text}", "another schema .it has the field 'sku'"),
        ("records: many", "records: one", "another schema"),
    ],
)
def test_a_faulty_file_gives_one_line(shop, file, old, new, message):
    file.write_text(VERSION_1.replace(old, new))
    with pytest.raises(pagesight.UsageError, match=message) as caught:
        pagesight.extract(shop, fields=FIELDS, pattern=file)
    assert "\n" not in str(caught.value)
    assert str(file) in str(caught.value)


def test_a_page_without_records_leaves_the_old_file(page, file):
    file.write_text(VERSION_1)
    records = pagesight.extract(page("<p>Closed."), fields=FIELDS, save_pattern=file)
    assert ([n.code for n in records.notices], file.read_text()) == (["no-records", "pattern-not-saved"], VERSION_1)


def test_the_command(shop, page, tmp_path):
    def run(*arguments):
        line = [sys.executable, "-m", "pagesight", "extract", "--fields", FIELDS, *arguments]
        done = subprocess.run(line, cwd=tmp_path, capture_output=True, encoding="utf-8")
        return done.returncode, [json.loads(row)["price"] for row in done.stdout.splitlines()], done.stderr

    shop.save(tmp_path / "old")
    page("".join(f"<div><h3>{name}</h3><p>${price}.00</div>" for name, price, _ in ROWS)).save(tmp_path / "new")
    prices = [31, 12, 18]
    assert run("old", "old", "--save-pattern", "p.yaml", "--jobs", "2") == (0, prices * 2, "")
    status, found, said = run("new", "--pattern", "p.yaml", "--strict")
    assert (status, found, "[pattern-drift]" in said) == (3, prices, True)
    status, found, said = run("new", "old", "--pattern", "p.yaml", "--on-drift", "fail")
    assert (status, found, said.count("\n"), "no longer fits" in said) == (1, prices, 1, True)
    status, found, said = run("old", "--pattern", "missing.yaml")
    assert (status, found, said.count("\n"), "cannot read" in said) == (2, [], 1, True)
