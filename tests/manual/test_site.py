"""The manual builds strictly, stands alone, and names all that is public."""

import html
import re
import subprocess
import sys

import pytest
import typer
from manual.pages import PAGES, ROOT

import pagesight
from pagesight.cli.app import app
from pagesight.model.notice import DATA_CODES, OTHER_CODES
from pagesight.services import all_services


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    line = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    done = subprocess.run(line, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return {page.stem: page.read_text(encoding="utf-8") for page in folder.glob("*.html")}


def missing(names, page):
    text = html.unescape(re.sub("<[^>]+>", "", page))
    return [name for name in names if not re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text)]


def test_it_loads_nothing_from_other_sites(site):
    loaded = re.findall(r'<(?:script|link|img|iframe)\b[^>]*?\b(?:src|href)="([^"]*)"', "".join(site.values()))
    assert len(loaded) > len(PAGES)
    assert [address for address in loaded if "//" in address] == []


def test_the_reference_has_every_command_and_option(site):
    root = typer.main.get_command(app)
    commands = root.commands | {f"evaluate {name}": each for name, each in root.commands["evaluate"].commands.items()}
    options = {name for command in commands.values() for each in command.params for name in each.opts if name[0] == "-"}
    assert missing([*(f"pagesight {name}" for name in commands), *options], site["reference-commands"]) == []


def test_the_reference_has_every_python_name(site):
    assert missing([*pagesight.__all__, "to_pandas", "max_boxes", "screenshot"], site["reference-python"]) == []
    assert "&lt;meta&gt;" in site["reference-python"]  # a docstring is text, not markup


def test_the_reference_has_every_service_and_parameter(site):
    names = [name for each in all_services()[0] for name in (each.name, *(p.name for p in each.parameters))]
    assert missing(names, site["reference-services"]) == []


def test_the_reference_has_routes_with_what_they_take(site):
    names = ["POST /v1/extract", "corrections", "?background", "DELETE A", "GET /sparql"]
    assert missing(names, site["reference-routes"]) == []


def test_the_first_page_leads_to_every_other():
    index = (ROOT / "docs" / "index.md").read_text(encoding="utf-8")
    assert [page.name for page in PAGES if f"({page.name})" not in index] == ["index.md"]


def test_the_table_of_notices_agrees_with_the_code():
    usage = (ROOT / "docs" / "usage.md").read_text(encoding="utf-8")
    table = dict(re.findall(r"^\| `([a-z-]+)` \|.*\| (yes|no) \|$", usage, re.MULTILINE))
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "src").rglob("*.py"))
    assert {code for code, fails in table.items() if fails == "yes"} == DATA_CODES
    assert {code for code, fails in table.items() if fails == "no"} == OTHER_CODES
    assert set(re.findall(r'(?:Notice|Problem)\(\s*"([a-z-]+)"', source)) - table.keys() == set()
    listed = (ROOT / "src/pagesight/model/notice.py").read_text(encoding="utf-8")
    assert [code for code in table if not re.search(rf'["\[]{code}["\]]', source.replace(listed, ""))] == []
