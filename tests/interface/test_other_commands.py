"""`render`, `schemas`, `doctor` and `--version`."""

import json
import shutil
from importlib.metadata import version

from PIL import Image

import pagesight


def test_a_saved_page_gives_the_same_records_with_no_browser(run, sample, tmp_path):
    assert run("render", sample, "-o", "kept.pagesight", "--screenshot").returncode == 0
    assert pagesight.render(tmp_path / "kept.pagesight", screenshot=True).screenshot.startswith(b"\x89PNG")
    rows = run("extract", "kept.pagesight", "--schema", "papers", PAGESIGHT_BROWSER="nowhere").rows
    assert [row["title"] for row in rows] == [record["title"] for record in pagesight.extract(sample, "papers")]
    assert len(rows) == 8


def test_several_sources_get_a_file_each(run, volume, ranking_pdf, tmp_path):
    shutil.copy(volume, tmp_path / "Ranking.pagesight")
    done = run("render", ranking_pdf, "missing.html", "Ranking.pagesight", "-o", "{name}.png")
    assert done.returncode == 1
    assert "missing.html" in done.error
    assert {path.name for path in tmp_path.iterdir()} == {"Ranking.pagesight", "ranking.png", "Ranking-2.png"}
    with Image.open(tmp_path / "Ranking-2.png") as drawn:
        assert drawn.getpixel((5, 5)) == (0x12, 0x38, 0x4F)  # the sample's banner


def test_a_folder_takes_saved_pages(run, ranking_pdf, tmp_path):
    assert run("render", ranking_pdf, "-o", ".").returncode == 0
    assert len(pagesight.render(tmp_path / "ranking.pagesight").sheets) == 2


def test_json_names_every_property(run, ranking_pdf, tmp_path):
    (page,) = run("render", ranking_pdf).rows
    assert (page["version"], [sheet["number"] for sheet in page["sheets"]]) == (1, [1, 2])
    box = next(box for box in page["boxes"] if "Anna" in box["text"])
    assert (round(box["rect"]["x"]), box["style"]["font_size"]) == (160, 16)
    run("render", ranking_pdf, "-o", "page.json")
    assert json.loads((tmp_path / "page.json").read_text(encoding="utf-8")) == page


def test_html_holds_only_the_visible_text(run, saved, tmp_path):
    run("render", saved("<p>&lt;b&gt;shown</p><p style='visibility:hidden'>secret</p>"), "-o", "boxes.html")
    html = (tmp_path / "boxes.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;shown" in html
    assert "secret" not in html


def test_a_printed_schema_is_an_ordinary_file(run, volume, tmp_path):
    names = [line.split()[0] for line in run("schemas").stdout.splitlines() if line[0] != " "]
    assert {"papers", "rankings", "timetables"} <= set(names)
    (tmp_path / "mine.yaml").write_text(run("schemas", "papers").stdout, encoding="utf-8")
    assert run("extract", volume, "-s", "mine.yaml").rows == pagesight.extract(volume, "papers").to_dicts()


def test_doctor(run):
    assert run("doctor").returncode == 0
    done = run("doctor", PAGESIGHT_BROWSER="nowhere")
    assert done.returncode == 1
    assert any(line.startswith("FAILED") and "PAGESIGHT_BROWSER" in line for line in done.stdout.splitlines())


def test_version(run):
    assert run("--version").stdout.strip() == f"pagesight {version('pagesight')}"
