"""Opens a URL that a draft cites, and nothing else.

Each host, after every redirect, is looked up once and refused unless all its addresses are public.
The connection then goes to the address that was vetted, so a second look-up cannot change it.
"""

import socket
import ssl
import time
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse
from threading import Timer
from urllib.parse import quote, urljoin, urlsplit

from reviewapp.citations import network
from reviewapp.citations.errors import NotFetched
from reviewapp.documents.limits import MEGABYTE

_PORTS = {"http": 80, "https": 443}
_REDIRECTS = frozenset({301, 302, 303, 307, 308})
_HEADERS = {"User-Agent": "Coldread (citation check)", "Accept": "*/*", "Connection": "close"}
_ALREADY_ESCAPED = "%/:=&?~+!$,;'@()*[]"


@dataclass(frozen=True, slots=True)
class Limits:
    size: int = 10 * MEGABYTE
    seconds: float = 20  # For the whole of one URL, redirects included.
    redirects: int = 5


@dataclass(frozen=True, slots=True)
class Page:
    url: str  # Where the redirects ended.
    content_type: str
    data: bytes


@dataclass(frozen=True, slots=True)
class _Target:
    scheme: str
    host: str
    path: str


@dataclass(frozen=True, slots=True)
class Fetcher:
    allowed: Collection[str]
    limits: Limits = Limits()

    def fetch(self, url: str) -> Page:
        if url not in self.allowed:
            raise NotFetched("It is not in the draft or its notes.")
        deadline = time.monotonic() + self.limits.seconds
        try:
            return self._follow(url, deadline)
        except ssl.SSLCertVerificationError as error:
            raise NotFetched("Its certificate could not be verified.") from error
        except socket.gaierror as error:
            raise NotFetched("Its host was not found.") from error
        except ValueError as error:
            raise NotFetched("It is not a well-formed web address.") from error
        except (OSError, HTTPException) as error:
            if time.monotonic() >= deadline:
                raise NotFetched(f"It took more than {self.limits.seconds:g} seconds.") from error
            raise NotFetched("The connection failed.") from error

    def _follow(self, url: str, deadline: float) -> Page:
        for _ in range(self.limits.redirects + 1):
            with _response(_target(url), deadline) as response:
                location = response.headers.get("Location")
                if response.status not in _REDIRECTS or not location:
                    return Page(url, response.headers.get_content_type(), self._body(response))
            url = urljoin(url, location)
        raise NotFetched(f"It redirects more than {self.limits.redirects} times.")

    def _body(self, response: HTTPResponse) -> bytes:
        if response.status != HTTPStatus.OK:
            raise NotFetched(f"The site answered with status {response.status}.")
        if response.headers.get("Content-Encoding", "identity").lower() != "identity":
            raise NotFetched("The site sent it compressed, although it was asked not to.")
        promised = response.length or 0
        data = response.read(self.limits.size + 1) if promised <= self.limits.size else b""
        if max(promised, len(data)) > self.limits.size:
            raise NotFetched(f"It is larger than {self.limits.size / MEGABYTE:g} MB.")
        if len(data) < promised:
            raise ConnectionError
        return data


def _target(url: str) -> _Target:
    parts = urlsplit(url)
    if parts.scheme not in _PORTS or not parts.hostname:
        raise NotFetched("It does not lead to a web page.")
    if parts.username is not None or parts.port not in (None, _PORTS[parts.scheme]):
        raise NotFetched("An address with a user name or an unusual port is not opened.")
    path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    host = parts.hostname.encode("idna").decode()
    return _Target(parts.scheme, host, quote(path, safe=_ALREADY_ESCAPED))


@contextmanager
def _response(target: _Target, deadline: float) -> Iterator[HTTPResponse]:
    connection = HTTPConnection(target.host, _PORTS[target.scheme])
    connection.default_port, connection.auto_open = connection.port, False
    with _connected(target, deadline) as plain, _cut_off_at(deadline, plain), closing(connection):
        connection.sock = plain
        if target.scheme == "https":
            context = ssl.create_default_context()
            connection.sock = context.wrap_socket(plain, server_hostname=target.host)
        connection.request("GET", target.path, headers=_HEADERS)
        with connection.getresponse() as response:
            yield response


def _connected(target: _Target, deadline: float) -> socket.socket:
    addresses = network.look_up(target.host)
    if not all(map(network.is_public, addresses)):
        raise NotFetched("It leads to a private address.")
    for tried, address in enumerate(addresses):
        # Each gets its share of the time, so that one dead address does not use it all.
        share = _time_left(deadline) / (len(addresses) - tried)
        with suppress(OSError):
            connected = network.dial(address, _PORTS[target.scheme], share)
            connected.settimeout(None)
            return connected
    raise ConnectionError


@contextmanager
def _cut_off_at(deadline: float, connected: socket.socket) -> Iterator[None]:
    """A socket's own timeout starts again with each byte, so a slow drip would never meet it."""
    with connected.dup() as handle:  # TLS takes the original over.
        timer = Timer(_time_left(deadline), _shut, [handle])
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
    _time_left(deadline)  # A body that was cut off can look like one that ended.


def _shut(connected: socket.socket) -> None:
    with suppress(OSError):
        connected.shutdown(socket.SHUT_RDWR)


def _time_left(deadline: float) -> float:
    left = deadline - time.monotonic()
    if left <= 0:
        raise TimeoutError
    return left
