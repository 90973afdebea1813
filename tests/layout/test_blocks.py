"""Blocks, runs, reading order and relations, on tiny pages and their printouts."""

import pytest
from layouts.builders import document, table
from reportlab.pdfgen.canvas import Canvas

from pagesight.layout import Layout
from pagesight.layout.lanes import find_gutters

SENTENCE = "A sentence that is long enough to wrap several times in a narrow column of text on the page"


@pytest.fixture(params=["html", "pdf"])
def lay_out(request, render_html, print_pdf, renderer):
    def lay_out(body, css=""):
        html = document(body, css)
        return Layout(render_html(html) if request.param == "html" else renderer.render(print_pdf(html)))

    return lay_out


def texts(layout):
    return [block.text for block in layout.blocks]


def test_wrapped_lines_are_one_block_with_a_rectangle_each(lay_out):
    (block,) = lay_out(f'<p style="width: 240px">{SENTENCE}</p>').blocks
    printed = block.printed(0, len(block.text))
    assert block.text == " ".join(text for text, _ in printed) == SENTENCE
    assert len(printed) == len(block.lines) > 2


def test_a_change_of_look_starts_a_run_but_a_stressed_word_does_not(lay_out):
    (block,) = lay_out("<p><b>Reading <i>all</i> pages</b> Ada Byron</p>").blocks
    assert [block.text[run.start : run.end] for run in block.runs] == ["Reading all pages", "Ada Byron"]
    assert len(block.fragments) == 4


def test_columns_are_read_one_after_the_other(lay_out):
    paragraphs = [f"Paragraph {word}" for word in ("one", "two", "three", "four")]
    body = "".join(f'<p style="margin: 0 0 30px">{text}</p>' for text in paragraphs)
    assert texts(lay_out(f'<div style="columns: 2">{body}</div>')) == paragraphs


def test_cells_are_blocks_that_know_their_row(lay_out):
    layout = lay_out(table([], [["Oslo", "12", "7"], ["Lima", "30", "9"]]), "td { padding: 4px 16px }")
    assert texts(layout) == ["Oslo", "12", "7", "Lima", "30", "9"]
    assert [block.text for block in layout.rows.beside(layout.blocks[4])] == ["Lima", "9"]
    assert layout.barriers[3] > max(layout.barriers[1], layout.barriers[2])


def test_raised_cents_are_decimals(lay_out):
    assert texts(lay_out("<p>$25<sup>18</sup></p>")) == ["$25.18"]


def test_a_sheet_written_backwards_is_read_by_position(renderer, tmp_path):
    cells = [(72 + 150 * column, 700 - 30 * row, f"Cell {row}{column}") for row in range(3) for column in range(2)]
    canvas = Canvas(str(tmp_path / "backwards.pdf"))
    for cell in reversed(cells):
        canvas.drawString(*cell)
    canvas.save()
    assert texts(Layout(renderer.render(tmp_path / "backwards.pdf"))) == [text for _, _, text in cells]


def test_running_footers_are_left_out(renderer, tmp_path):
    canvas = Canvas(str(tmp_path / "report.pdf"))
    for number, text in enumerate(["First text", "Second text"], 1):
        canvas.drawString(72, 500, text)
        canvas.drawString(72, 30, f"Page {number} of 2")
        canvas.showPage()
    canvas.save()
    assert texts(Layout(renderer.render(tmp_path / "report.pdf"))) == ["First text", "Second text"]


def test_one_spanning_cell_does_not_merge_two_columns():
    (gutter,) = find_gutters([(0, 80), (100, 150)] * 20 + [(0, 150)])
    assert 80 <= gutter <= 100
