import pytest


@pytest.fixture(params=["html", "pdf"])
def publish(request, render_html, print_pdf):
    """`publish(html)` gives a source: the rendered page in one run of the test, and its printout in another."""
    return render_html if request.param == "html" else print_pdf
