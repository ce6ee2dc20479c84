import ssl
import time
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from reviewapp.citations.errors import NotFetched
from reviewapp.citations.fetching import Fetcher, Limits
from reviewapp.citations.network import is_public
from tests.support.web import PUBLIC, redirect, reply

URL = "http://lab.example/report"


def fetch(url=URL, **limits):
    return Fetcher([url], Limits(**limits)).fetch(url)


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1", "10.1.2.3", "172.16.0.9", "192.168.1.1", "169.254.7.7", "100.64.0.1",
        "0.0.0.0", "192.0.0.100", "224.0.0.1", "::1", "::", "fe80::1", "fec0::1", "fd00::1",
        "ff0e::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::1",
    ],
)  # fmt: skip
def test_an_address_inside_a_network_is_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", [PUBLIC, "2a00::1", "64:ff9b::800:1"])
def test_an_ordinary_address_is_public(address):
    assert is_public(address)


def test_a_url_that_is_not_allowed_is_refused_before_any_look_up(web):
    with pytest.raises(NotFetched, match="not in the draft"):
        Fetcher([URL]).fetch(f"{URL}?page=2")
    assert web.looked_up == []


@pytest.mark.parametrize("addresses", [["10.0.0.5"], [PUBLIC, "127.0.0.1"]])
def test_a_host_with_any_private_address_is_never_dialled(web, addresses):
    web.hosts["lab.example"] = addresses
    with pytest.raises(NotFetched, match="private address"):
        fetch()
    assert web.dialled == []


def test_the_connection_goes_to_the_address_that_was_vetted(web):
    web.hosts["lab.example"] = iter([[PUBLIC], ["127.0.0.1"]]).__next__
    web.pages["lab.example/report"] = "Findings"
    assert fetch().data == b"Findings"
    assert (web.looked_up, web.dialled) == (["lab.example"], [(PUBLIC, 80)])


def test_a_host_is_vetted_again_when_it_redirects_to_itself(web):
    web.hosts["lab.example"] = iter([[PUBLIC], ["127.0.0.1"]]).__next__
    web.pages["lab.example/report"] = redirect("/again")
    with pytest.raises(NotFetched, match="private address"):
        fetch()
    assert web.requested == ["lab.example/report"]


def test_a_redirect_to_a_public_page_is_followed(web):
    web.pages["lab.example/report"] = redirect("http://press.example/r%C3%A9sum%C3%A9 1")
    web.pages["press.example/r%C3%A9sum%C3%A9%201"] = reply("Moved", Content_Type="text/plain; a=b")
    page = fetch()
    assert (page.content_type, page.data) == ("text/plain", b"Moved")


def drip(opening):
    def send(handler):
        handler.wfile.write(opening)
        for _ in range(500):
            handler.wfile.write(b"x")
            time.sleep(0.01)

    return send


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        pytest.param(redirect("http://inside.example/"), "private address", id="to-private"),
        pytest.param(redirect("file:///report.txt"), "not lead to a web page", id="to-file"),
        pytest.param(redirect("http://lab.example:8080/"), "unusual port", id="to-port"),
        pytest.param(redirect("http://me@lab.example/"), "user name", id="to-user"),
        pytest.param(redirect("http://[broken/"), "well-formed", id="to-nonsense"),
        pytest.param(redirect("http://gone.example/"), "host was not found", id="to-nowhere"),
        pytest.param(redirect(URL), "more than 5 times", id="loop"),
        pytest.param(reply(status=404), "status 404", id="missing"),
        pytest.param(reply("x" * 1001), "larger than", id="large"),
        pytest.param(reply(Content_Length="9999999"), "larger than", id="said-to-be-large"),
        pytest.param(reply("half", Content_Length="8"), "connection failed", id="cut-short"),
        pytest.param(reply("x", Content_Encoding="gzip"), "compressed", id="compressed"),
    ],
)
def test_a_page_that_breaks_a_rule_is_refused_with_the_cause(web, page, cause):
    web.hosts |= {"inside.example": ["192.168.0.2"], "gone.example": []}
    web.pages["lab.example/report"] = page
    with pytest.raises(NotFetched, match=cause):
        fetch(size=1000)
    assert set(web.dialled) == {(PUBLIC, 80)}


@pytest.mark.parametrize("opening", [b"HTTP/1.0 200 OK\r\nA: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_a_slow_drip_of_headers_or_body_meets_the_time_limit(web, opening):
    web.pages["lab.example/report"] = drip(opening)
    with pytest.raises(NotFetched, match="took more than"):
        fetch(seconds=0.2)


@pytest.fixture
def certified(web, tmp_path, monkeypatch):
    """Serves TLS with a trusted certificate for lab.example alone."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=lab.example")
    day = timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("lab.example")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    bundle = tmp_path / "lab.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    bundle.write_bytes(certificate.public_bytes(pem) + private)
    monkeypatch.setenv("SSL_CERT_FILE", str(bundle))
    web.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    web.tls.load_cert_chain(bundle)


def test_a_certificate_must_be_for_the_host_in_the_url(web, certified):
    web.pages["lab.example/report"] = reply("Findings", Content_Length="8")
    assert fetch("https://lab.example/report").data == b"Findings"
    with pytest.raises(NotFetched, match="certificate"):
        fetch("https://other.example/report")
