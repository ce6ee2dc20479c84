"""The whole exchange, with an OpenID Connect provider on loopback."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qs, urlsplit

import pytest

from reviewapp.teams.models import Role, User
from reviewapp.teams.services import invitation_create

LOGIN = "/accounts/oidc/sso/login/"


class Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        url = f"http://127.0.0.1:{self.server.server_port}"
        endpoints = {f"{e}_endpoint": f"{url}/{e}" for e in ("authorization", "token", "userinfo")}
        self.answer(self.server.person if self.path == "/userinfo" else endpoints)

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.answer({"access_token": "granted", "token_type": "Bearer"})

    def answer(self, body):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


@pytest.fixture
def sign_on(client, settings, monkeypatch):
    """Signs on as whoever the provider is told to vouch for, and returns the last page."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = HTTPServer(("127.0.0.1", 0), Provider)
    Thread(target=server.serve_forever, args=[0.01]).start()
    app = {"provider_id": "sso", "name": "Firm login", "client_id": "coldread", "secret": "s"}
    issuer = {"server_url": f"http://127.0.0.1:{server.server_port}"}
    settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APP": app | {"settings": issuer}}}

    def go(email, *, verified=True, process="login"):
        server.person = {"sub": email, "name": "Kit", "email": email, "email_verified": verified}
        [state] = parse_qs(urlsplit(client.get(LOGIN, {"process": process}).url).query)["state"]
        return client.get(f"{LOGIN}callback/", {"code": "c", "state": state}, follow=True)

    yield go
    server.shutdown()
    server.server_close()


def test_a_member_signs_in_by_a_verified_address(client, sign_on, author):
    assert "Sign in with Firm login" in client.get("/accounts/login/").text
    assert sign_on(author.email).wsgi_request.user == author


def test_an_invited_person_joins_with_the_role_of_the_invitation(sign_on, team, owner):
    invitation_create(team=team, actor=owner, email="kit@example.com", role=Role.VIEWER)
    request = sign_on("Kit@example.com").wsgi_request
    assert (request.user.name, request.team, request.role) == ("Kit", team, Role.VIEWER)


def test_someone_with_no_password_can_set_up_two_factor(client, sign_on, team, owner):
    invitation_create(team=team, actor=owner, email="kit@example.com", role=Role.VIEWER)
    sign_on("kit@example.com")
    assert "Scan this" in client.get("/accounts/2fa/totp/activate/").text


@pytest.mark.parametrize(
    ("email", "verified"),
    [("stranger@example.com", True), ("owner@example.com", False), ("kit@example.com", False)],
)
def test_nobody_else_gets_in(sign_on, team, owner, email, verified):
    invitation_create(team=team, actor=owner, email="kit@example.com", role=Role.VIEWER)
    response = sign_on(email, verified=verified)
    assert "You need an invitation" in response.text
    assert list(User.objects.all()) == [owner]


def test_a_member_connects_a_provider_that_verifies_no_address(client, sign_on, author):
    client.force_login(author)
    assert "Connected as" in sign_on("k@example.com", verified=False, process="connect").text
    client.logout()
    assert sign_on("k@example.com", verified=False).wsgi_request.user == author


def test_an_answer_that_was_not_asked_for_is_refused(client, sign_on, team):
    response = client.get(f"{LOGIN}callback/", {"code": "c", "state": "forged"})
    assert "Single sign-on did not work" in response.text


def test_three_variables_turn_it_on(install):
    names = ("ISSUER", "CLIENT_ID", "CLIENT_SECRET")
    install.environment |= {f"COLDREAD_OIDC_{name}": name.lower() for name in names}
    assert "'server_url': 'issuer'" in install.manage("diffsettings").stdout
