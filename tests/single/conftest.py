import pytest

from pagesight.extraction import extract_page, extract_site
from pagesight.schema import load_schema


@pytest.fixture
def read(render_html):
    """`read(html, schema)` gives the records of one page."""
    return lambda html, schema, **options: extract_page(render_html(html), load_schema(schema), **options).records


@pytest.fixture
def read_site(render_html):
    """`read_site(htmls, schema)` gives each page's only record."""

    def read(htmls, schema, **options):
        extractions = extract_site(map(render_html, htmls), load_schema(schema), **options)
        assert [len(extraction.records) for extraction in extractions] == [1] * len(htmls)
        return [extraction.records[0] for extraction in extractions]

    return read


@pytest.fixture(params=["html", "pdf"])
def read_either(request, render_html, print_pdf, renderer):
    """As `read`, once on the page and once on its printout."""

    def read(html, schema):
        page = render_html(html) if request.param == "html" else renderer.render(print_pdf(html))
        return extract_page(page, load_schema(schema)).records

    return read
