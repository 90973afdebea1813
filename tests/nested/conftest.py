import pytest

from pagesight.extraction import extract_page
from pagesight.schema import load_schema


@pytest.fixture
def page_of(render_html):
    """`page_of(before, rows, after)` renders a table. Each row is a text with `|` between its cells."""

    def page_of(before, rows, after="", language="en-GB"):
        head = "<tr><th>" + rows[0].replace("|", "<th>")
        body = "".join("<tr><td>" + row.replace("|", "<td>") for row in rows[1:])
        style = "<style>body{font:15px Arial}td,th{padding:4px 20px;text-align:left;vertical-align:top}</style>"
        return render_html(
            f"<html lang={language}><meta charset=utf-8>{style}{before}<table>{head}{body}</table>{after}"
        )

    return page_of


@pytest.fixture
def read():
    return lambda page, schema: extract_page(page, load_schema(schema))
