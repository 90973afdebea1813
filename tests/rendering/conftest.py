import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from reportlab.pdfgen.canvas import Canvas


class Server(ThreadingHTTPServer):
    """A local web server that counts even those connections on which no request is made."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.routes, self.requests, self.connections = {}, [], 0
        self.fallback = 404, {}, b"missing", 0
        self.stopping = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def serve(self, path, body, *, status=200, delay=0, **headers):
        headers = {"Content-Type": "text/html"} | {name.replace("_", "-").title(): v for name, v in headers.items()}
        self.routes[path] = status, headers, body.encode() if isinstance(body, str) else body, delay
        return self.url + path

    def verify_request(self, request, client_address):
        self.connections += 1
        return True

    def handle_error(self, request, client_address):
        """Browsers hang up when they please."""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        status, headers, body, delay = self.server.routes.get(self.path, self.server.fallback)
        self.server.stopping.wait(delay)
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.stopping.set()
        server.shutdown()


@pytest.fixture
def draw_pdf(tmp_path):
    """`draw_pdf(*pages)` gives the path of a PDF of 300 by 300 points, with a page for each drawing function."""

    def draw(*pages, **options):
        path = tmp_path / "drawn.pdf"
        canvas = Canvas(str(path), pagesize=(300, 300), **options)
        for page in pages:
            canvas.setFont("Helvetica", 12)
            page(canvas)
            canvas.showPage()
        canvas.save()
        return path

    return draw
