import base64
import re
import time
from io import StringIO
from urllib.parse import urlsplit

import pytest
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP
from django.core.management import call_command

from reviewapp.mail.delivery import outbox_deliver
from tests.support.browser import PASSWORD
from tests.support.signing import set_policy

NEW_PASSWORD = "another long phrase"


def sign_in(client, user, password=PASSWORD):
    return client.post("/accounts/login/", {"login": user.email, "password": password}, follow=True)


def is_signed_in(client):
    return "_auth_user_id" in client.session


def choose_password(client, link):
    form = client.get(urlsplit(link.strip()).path).url
    client.post(form, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})


def turn_on_two_factor(client):
    """Returns the recovery codes."""
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    page = client.get("/accounts/2fa/totp/activate/").text
    key = base64.b32decode(re.search(r'id="secret">(\w+)', page)[1])
    code = TOTP(key, 6, SHA1(), 30).generate(time.time()).decode()
    page = client.post("/accounts/2fa/totp/activate/", {"code": code}, follow=True).text
    return re.findall(r"<li><code>(\d+)", page)


def test_guessing_is_stopped_even_when_the_guess_is_right(client, author):
    for _ in range(5):
        assert "do not match" in sign_in(client, author, "a wrong guess").text
    assert "Too many attempts" in sign_in(client, author).text
    assert not is_signed_in(client)


def test_a_password_is_reset_through_the_outbox(client, settings, author, mailoutbox):
    settings.EMAIL_URL = "memorymail://"
    for email in (author.email, "nobody@example.com"):
        response = client.post("/accounts/password/reset/", {"email": email}, follow=True)
        assert "If that address has an account" in response.text
    outbox_deliver()
    [mail] = mailoutbox
    link = re.search(r"http\S+/key/\S+", mail.body)[0]

    choose_password(client, link)
    assert "has been used" in client.get(urlsplit(link).path, follow=True).text
    sign_in(client, author, NEW_PASSWORD)
    assert is_signed_in(client)
    assert "password has been reset" in client.get("/account/mail/").text


def test_two_factor_asks_for_a_code_and_a_recovery_code_works_once(client, author):
    sign_in(client, author)
    code = turn_on_two_factor(client)[0]

    for works in (True, False):
        client.logout()
        assert "Enter your code" in sign_in(client, author).text
        assert not is_signed_in(client)
        client.post("/accounts/2fa/authenticate/", {"code": code})
        assert is_signed_in(client) is works


def test_turning_two_factor_off_asks_who_it_is_first(client, author):
    client.force_login(author)
    turn_on_two_factor(client)
    client.logout()
    client.force_login(author)
    page = client.get("/accounts/2fa/totp/deactivate/", follow=True).text
    assert "Confirm that it is you" in page
    assert "Enter the code from your" in client.get("/accounts/2fa/reauthenticate/").text

    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    page = client.post("/accounts/2fa/totp/deactivate/", follow=True).text
    assert "Set up two-factor sign-in" in page


def test_a_team_can_require_two_factor(client, team, author):
    set_policy(team, requires_two_factor=True)
    assert sign_in(client, author).status_code == 403
    turn_on_two_factor(client)
    assert client.get("/").status_code == 200


def test_the_operator_lets_in_someone_with_no_mail_password_or_phone(client, author):
    assert "reset_link" in client.get("/accounts/password/reset/").text
    sign_in(client, author)
    turn_on_two_factor(client)
    client.logout()

    call_command("reset_link", author.email, "--remove-two-factor", stdout=(link := StringIO()))
    choose_password(client, link.getvalue())
    sign_in(client, author, NEW_PASSWORD)
    assert is_signed_in(client)


@pytest.mark.parametrize("path", ["/accounts/signup/", "/accounts/email/", "/accounts/sso/signup/"])
def test_nobody_signs_up_or_takes_another_address(client, author, path):
    client.force_login(author)
    assert client.get(path).status_code == 404
