import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

import pytest

from pagesight.cli.entry import run
from pagesight.tagging.linking import answers
from pagesight.tagging.linking import spotlight as client


class Spotlight(ThreadingHTTPServer):
    """Speaks the protocol of `annotate`. `known` maps surface forms to classes; `faults` are answered first."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/rest"
        self.known, self.faults, self.texts = {}, [], []

    def annotate(self, text):
        resources = [
            {
                "@URI": f"http://dbpedia.org/resource/{form.replace(' ', '_')}",
                "@support": "120",
                "@types": ",".join(["Wikidata:Q1", *(f"DBpedia:{name}" for name in classes.split())]),
                "@surfaceForm": form,
                "@offset": str(len(text[:at].encode("utf-16-le")) // 2),
                "@similarityScore": "0.99",
                "@percentageOfSecondRank": "1.2E-4",
            }
            for form, classes in self.known.items()
            for at in range(len(text))
            if text.startswith(form, at)
        ]
        return {"@text": text, "@policy": "whitelist"} | ({"Resources": resources} if resources else {})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        (text,) = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["text"]
        self.server.texts.append(text)
        is_proper = self.path == "/rest/annotate" and self.headers["Accept"] == "application/json"
        fault = self.server.faults.pop(0) if self.server.faults else None if is_proper else 404
        self.send_response(fault if isinstance(fault, int) else 200)
        self.end_headers()
        self.wfile.write(fault if isinstance(fault, bytes) else json.dumps(self.server.annotate(text)).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def spotlight(monkeypatch, tmp_path):
    """Every test has a local endpoint in place of the public one, and a cache of its own."""
    with Spotlight() as server:
        monkeypatch.setenv("PAGESIGHT_SPOTLIGHT", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(client, "PUBLIC_ENDPOINT", server.url)
        monkeypatch.setattr(client, "_PAUSES", (0, 0))
        monkeypatch.setattr(answers, "user_cache_path", lambda *_, **__: tmp_path)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """`cli(*arguments)` runs the command in the test's folder, and gives its status, output and error lines."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pagesight.cli.entry._prepare_process", lambda: None)

    def cli(*arguments):
        status = run(list(map(str, arguments)))
        out, err = capsys.readouterr()
        return status, out, err.splitlines()

    return cli


@pytest.fixture(scope="session")
def table(render_html):
    """`table(*columns)` gives the Page of a table with no heads."""

    def table(*columns):
        rows = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in zip(*columns, strict=True))
        return render_html(f"<meta charset=utf-8><table cellpadding=12>{rows}</table>")

    return table
