"""The generated pages are the same each time, and their gold is on them."""

import json
import os
import re
import subprocess
import sys
from html import unescape
from pathlib import Path

import pypdfium2
import pytest

ROOT = Path(__file__).parents[2]
COUNT, REPORTS = 46, 12
PROGRAM = f"import sys, pathlib, fitting.generated as g; g.write_cases(pathlib.Path(sys.argv[1]), {COUNT})"


def generate(folder, hash_seed):
    environment = {**os.environ, "PYTHONHASHSEED": hash_seed, "PYTHONPATH": str(ROOT / "tools")}
    subprocess.run([sys.executable, "-c", PROGRAM, folder], env=environment, check=True)
    return folder


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.glob("*/*")}


def printed_text(path):
    if path.suffix == ".pdf":
        with pypdfium2.PdfDocument(path) as document:
            return " ".join(page.get_textpage().get_text_range() for page in document)
    return unescape(re.sub(r"<[^>]*>", "", path.read_text(encoding="utf-8").split("<body>")[1]))


def squeezed(text):
    return re.sub(r"[\s\ufffe-]", "", text)


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    return generate(tmp_path_factory.mktemp("generated"), "1")


def test_another_process_writes_the_same_bytes(cases, tmp_path):
    assert len(contents(cases)) == 2 * (COUNT + REPORTS)
    assert contents(generate(tmp_path, "2")) == contents(cases)


def test_gold_texts_are_printed_and_only_optional_fields_are_null(cases):
    for path in cases.glob("*/gold.json"):
        gold = json.loads(path.read_bytes())
        types = dict(field.split(":") for field in gold["fields"].split(", "))
        assert len(types) == gold["fields"].count(":"), path
        [(name, records)] = gold["documents"].items()
        text = squeezed(printed_text(path.with_name(name)))
        for field, value in (item for record in records for item in record.items()):
            if value is None:
                assert types[field].endswith("?"), (path, field)
            elif not types[field].startswith(("date", "time", "integer", "number", "money")):
                for each in value if isinstance(value, list) else [value]:
                    assert squeezed(each) in text, (path, field)
