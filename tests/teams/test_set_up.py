from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection

from reviewapp.teams.models import Membership, Role, User
from reviewapp.teams.services import AlreadySetUp, installation_set_up

FORM = {"name": "Ada", "team_name": "Firm", "email": "Ada@Example.com", "password": "a long phrase"}


@pytest.mark.django_db
def test_the_first_visitor_becomes_the_owner_and_can_sign_in_again(client):
    assert client.get("/accounts/login/").url == "/set-up/"
    client.post("/set-up/", FORM)
    assert Membership.objects.get().role == Role.OWNER

    client.logout()
    client.post("/accounts/login/", {"login": FORM["email"], "password": FORM["password"]})
    assert client.session["_auth_user_id"] == str(User.objects.get().pk)


def test_a_later_visitor_gets_no_account(client, owner):
    assert client.post("/set-up/", FORM).url == "/accounts/login/"
    assert list(User.objects.all()) == [owner]


@pytest.mark.django_db(transaction=True)
def test_visitors_who_arrive_together_make_one_owner():
    def arrive(number):
        with suppress(AlreadySetUp):
            installation_set_up(**FORM | {"email": f"{number}@example.com"})
        connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(arrive, range(6)))
    assert User.objects.count() == 1
