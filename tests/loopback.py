"""A server on the loopback address that stands in for the pinned sources."""

import hashlib
import threading
from contextlib import contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from gradient_core.corpus import downloads
from gradient_core.corpus.sources import PinnedFile


class Handler(BaseHTTPRequestHandler):
    def do_CONNECT(self):
        self.send_error(407)

    def do_GET(self):
        if self.server.wants_password:
            self.send_error(407)
            return
        self.server.requests.append(self.path)
        if (body := self.server.files.get(self.path)) is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        half = len(body) // 2
        self.wfile.write(body[:half])
        self.server.second_half.wait(10)
        if not self.server.hangs_up:
            self.wfile.write(body[half:])

    def log_message(self, *_):
        """Requests are recorded, not printed."""


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.requests, self.hangs_up = {}, [], False
        #: Set these to act as a proxy that refuses, or to speak HTTPS.
        self.wants_password, self.tls = False, None
        #: Clear it to hold every answer halfway.
        self.second_half = threading.Event()
        self.second_half.set()

    def get_request(self):
        connection, address = super().get_request()
        if self.tls:
            connection = self.tls.wrap_socket(connection, server_side=True)
        return connection, address

    def publish(self, source, *contents):
        """The source, pinned to these contents instead of its own."""
        files = []
        for file, body in zip(source.files, contents, strict=True):
            self.files[f"/{source.folder}/{file.name}"] = body
            files.append(PinnedFile(file.name, len(body), hashlib.sha256(body).hexdigest()))
        return replace(source, files=tuple(files))

    def go_offline(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that cancels breaks the pipe."""


@contextmanager
def serving(monkeypatch):
    server = Server()
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setattr(downloads, "HOST", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    try:
        yield server
    finally:
        server.second_half.set()
        server.go_offline()
