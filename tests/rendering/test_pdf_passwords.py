"""A password opens a PDF, and is written nowhere."""

import pytest
from rendering.boxes import texts
from reportlab.lib.pdfencrypt import StandardEncryption

import pagesight
from pagesight.rendering import RenderOptions

SECRET = "s3same pörtal"


@pytest.fixture
def locked(draw_pdf):
    return lambda encrypt=SECRET: draw_pdf(lambda canvas: canvas.drawString(9, 9, "inside"), encrypt=encrypt)


def test_a_keyword_outranks_the_variable(locked, monkeypatch):
    monkeypatch.setenv("PAGESIGHT_PASSWORD", SECRET)
    assert texts(pagesight.render(locked())) == ["inside"]
    assert texts(pagesight.render(locked("other"), password="other")) == ["inside"]
    assert "s3same" not in repr(RenderOptions.of())


def test_a_pdf_that_needs_none_opens_with_any(locked):
    assert texts(pagesight.render(locked(StandardEncryption("", "owner", canPrint=0)), password="x")) == ["inside"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([], "give its password with --password"),
        (["--password", "s3same"], "is wrong"),
        (["--password", "s3same\udcff"], "UTF-8"),
    ],
)
def test_a_missing_or_wrong_password_is_one_line(cli, locked, given, cause):
    done = cli("extract", locked(), "--fields", "word:text", *given)
    assert done.returncode
    assert cause in done.error
    assert "s3same" not in done.error


def test_it_is_written_nowhere(cli, locked, tmp_path):
    path = locked()
    assert cli("render", path, "--password", SECRET, "-o", "saved.pagesight").returncode == 0
    assert cli("render", path, "--password", SECRET, "--repo", "kept").returncode == 0
    assert cli("export", "--repo", "kept", "-o", "all.nq").returncode == 0
    assert "s3same" not in repr(pagesight.render(tmp_path / "saved.pagesight").metadata)
    assert not [file for file in tmp_path.rglob("*") if file.is_file() and b"s3same" in file.read_bytes()]
