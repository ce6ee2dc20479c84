"""A made-up web for the fetcher: a fake resolver, and one loopback server behind every address."""

import socket
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from reviewapp.citations import network

PUBLIC = "8.0.0.1"  # Only ever classified: whatever is dialled, the loopback server answers.


@dataclass
class Web:
    """`pages` maps a URL less its scheme to a body, or to a function of the request's handler."""

    pages: dict = field(default_factory=dict)
    hosts: dict = field(default_factory=dict)
    looked_up: list = field(default_factory=list)
    dialled: list = field(default_factory=list)
    requested: list = field(default_factory=list)
    tls: object = None

    def look_up(self, host):
        self.looked_up.append(host)
        answer = self.hosts.get(host, [PUBLIC])
        if not answer:
            raise socket.gaierror
        return answer() if callable(answer) else answer


def reply(body=b"", status=200, **headers):
    def send(handler):
        handler.send_response(status)
        for name, value in ({"Content_Type": "text/html"} | headers).items():
            handler.send_header(name.replace("_", "-"), value)
        handler.end_headers()
        handler.wfile.write(body.encode() if isinstance(body, str) else body)

    return send


def redirect(url):
    return reply(status=302, Location=url)


class _Handler(BaseHTTPRequestHandler):
    def handle(self):
        with suppress(OSError):  # The fetcher hangs up on what it refuses.
            if tls := self.server.web.tls:
                self.request = tls.wrap_socket(self.request, server_side=True)
                self.setup()
            with self.request:
                super().handle()

    def do_GET(self):
        address = self.headers["Host"] + self.path
        self.server.web.requested.append(address)
        page = self.server.web.pages.get(address, reply(status=404))
        (page if callable(page) else reply(page))(self)

    def log_message(self, *arguments):
        pass


@contextmanager
def fake_web(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        web = server.web = Web()

        def dial(address, port, timeout):
            web.dialled.append((address, port))
            return socket.create_connection(server.server_address, timeout)

        monkeypatch.setattr(network, "look_up", web.look_up)
        monkeypatch.setattr(network, "dial", dial)
        Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        try:
            yield web
        finally:
            server.shutdown()
