"""Text that is partly shown is given whole, and a script may tell a language."""

import pytest
from rendering.boxes import text_box, texts

NAME = "Folding field camera with two plates, checked and cleaned last spring"
ONE_LINE = "width:150px;height:18px;line-height:18px;overflow:hidden"
CUTS = [
    ONE_LINE,
    "width:150px;overflow:hidden;white-space:nowrap",
    "width:150px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis",
    "width:150px;overflow:hidden;display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:2",
]


@pytest.mark.parametrize("css", CUTS)
def test_a_cut_text_is_whole_and_stays_in_its_box(render_html, css):
    page = render_html(f"<!doctype html><div id=cut style='{css}'><a href=#>{NAME}</a></div><p>$90</p>")
    assert " ".join(texts(page)) == f"{NAME} $90"
    (cut,) = (box.rect for box in page.boxes if ("id", "cut") in box.attributes)
    last = text_box(page, texts(page)[-2]).rect
    assert (last.right <= cut.right, last.bottom <= cut.bottom + 1) == (True, True)


def test_stressed_words_go_on_with_it(render_html):
    marked = NAME.replace("two", "<mark>two</mark>").replace("checked and", "<b>checked</b> <b>and</b>")
    assert texts(render_html(f"<!doctype html><div style='{ONE_LINE}'>{marked}</div>")) == [NAME]


def test_a_script_without_spaces_gets_none(render_html):
    assert texts(render_html(f"<meta charset=utf-8><div style='{ONE_LINE}'>{'相机' * 20}</div>")) == ["相机" * 20]


@pytest.mark.parametrize(
    "hidden", ["<br>secret", "<p>secret</p>", " <span>secret</span>", " <a href=#>secret</a>", "<b hidden>secret</b>"]
)
def test_what_is_wholly_hidden_beside_it_stays_so(render_html, hidden):
    assert texts(render_html(f"<!doctype html><div style='{ONE_LINE}'>{NAME}{hidden}</div>")) == [NAME]


@pytest.mark.parametrize(
    ("html", "language"),
    [
        ("<p>不锈钢电热水壶 Kettle ¥129", "zh"),
        ("<p>ステンレスの電気ケトル ¥2,980", "ja"),
        ("<p>전기 주전자", "ko"),
        ("<p>The word for tea is 茶, and a pot costs ¥500", ""),
        ("<html lang=en><p>不锈钢电热水壶", "en"),
    ],
)
def test_a_script_tells_the_language_where_none_is_declared(render_html, html, language):
    assert render_html(f"<!doctype html>{html}<meta charset=utf-8>").metadata.language == language
