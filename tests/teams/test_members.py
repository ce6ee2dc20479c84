import re
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from reviewapp.audit.models import Event
from reviewapp.mail.selectors import topics_of
from reviewapp.teams.models import Invitation, Membership, Role, User
from tests.support.browser import PASSWORD

NEWCOMER = {"name": "Newcomer", "password": PASSWORD}
SETTINGS = {
    "name": "Harbour Legal",
    "approvals_needed": 1,
    "large_sum_currency": "usd",
    "approvals_needed_for_large_sum": 2,
    "approval_lasts_days": 7,
    "remind_after_hours": 24,
}


@pytest.fixture
def as_owner(owner):
    client = Client()
    client.force_login(owner)
    return client


def invite(client, email="New@Example.com", role="approver"):
    """The path of the link that the page offers to copy."""
    page = client.post("/team/", {"email": email, "role": role}, follow=True).text
    return urlsplit(re.search(r'readonly value="([^"]+)"', page)[1]).path


def test_a_copied_link_lets_one_person_join_with_no_mail_server(as_owner, client, team):
    link = invite(as_owner)
    assert client.post(link, NEWCOMER | {"password": "short"}).status_code == 200
    assert client.post(link, NEWCOMER).url == "/"

    joined = Membership.objects.get(user__email="new@example.com")
    assert (joined.team, joined.role) == (team, Role.APPROVER)
    assert client.get("/team/").status_code == 200
    assert Client().post(link, NEWCOMER).status_code == 404


def test_a_link_never_opens_an_account_that_exists(as_owner, client, team, outsider, viewer):
    link = invite(as_owner, outsider.email)
    assert "Sign in to accept" in client.post(link, NEWCOMER).text
    client.force_login(viewer)
    assert "for someone else" in client.post(link).text

    client.force_login(outsider)
    client.post(link)
    assert client.get("/team/").wsgi_request.team == team


def demote_another_owner(client, make_member):
    other = make_member(Role.OWNER, "Co-owner")
    client.post(f"/team/members/{other.memberships.get().pk}/", {"role": "viewer"})


ENDINGS = {
    "expired": lambda *_: Invitation.objects.update(expires_at=timezone.now()),
    "replaced": lambda client, _: invite(client, role="viewer"),
    "withdrawn": lambda client, _: client.post(
        f"/team/invitations/{Invitation.objects.get().pk}/revoke/"
    ),
    "an-owner-who-saw-it-is-demoted": demote_another_owner,
}


@pytest.mark.parametrize("end", ENDINGS.values(), ids=ENDINGS)
def test_a_link_stops_working(end, as_owner, client, make_member):
    link = invite(as_owner)
    end(as_owner, make_member)
    assert client.post(link, NEWCOMER).status_code == 404
    assert not User.objects.filter(name="Newcomer").exists()


def test_an_invitations_id_is_not_its_link(as_owner, client):
    invite(as_owner)
    assert client.get(f"/join/{Invitation.objects.get().pk.hex}:forged/").status_code == 404


def test_only_owners_see_the_links(as_owner, client, approver):
    link = invite(as_owner, role="owner")
    client.force_login(approver)
    assert link not in client.get("/team/").text


def test_the_last_owner_can_neither_leave_nor_step_down(as_owner, owner, approver):
    own = f"/team/members/{owner.memberships.get().pk}/"
    for path in ("/team/leave/", own, f"{own}remove/"):
        assert "needs an owner" in as_owner.post(path, {"role": "author"}, follow=True).text

    as_owner.post(f"/team/members/{approver.memberships.get().pk}/", {"role": "owner"})
    assert "You are not in a team" in as_owner.post("/team/leave/", follow=True).text
    assert [event.action for event in Event.objects.all()] == ["role_changed", "member_left"]


def test_a_user_switches_between_their_own_teams(as_owner, team):
    as_owner.post("/teams/new/", {"name": "Second"})
    assert as_owner.get("/team/").wsgi_request.team.name == "Second"
    as_owner.post(f"/teams/{team.pk}/switch/")
    assert as_owner.get("/team/").wsgi_request.team == team


def test_a_form_left_open_never_acts_on_the_team_switched_to(as_owner, team):
    assert f'name="team" value="{team.pk}"' in as_owner.get("/team/").text
    as_owner.post("/teams/new/", {"name": "Second"})
    fields = {"team": team.pk, "email": "new@example.com", "role": "owner"}
    assert "You have switched teams" in as_owner.post("/team/", fields).text
    assert not Invitation.objects.exists()


def test_only_the_settings_that_changed_go_into_the_trail(as_owner, team):
    as_owner.post("/team/settings/", SETTINGS | {"may_fetch_urls": "on"})
    team.refresh_from_db()
    assert team.may_fetch_urls
    assert Event.objects.get().details.entries == {"may_fetch_urls": True}


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"approvals_needed": 0}, "greater than or equal to 1"),
        ({"approvals_needed": 3, "large_sum": 5}, "at least as many"),
        ({"large_sum_currency": "$"}, "three-letter"),
        ({"requires_two_factor": "on"}, "your own account"),
        ({"approvals_needed": 3}, "The settings are saved"),
    ],
)
def test_settings_that_could_not_work_are_refused(as_owner, fields, error):
    assert error in as_owner.post("/team/settings/", SETTINGS | fields, follow=True).text


@pytest.mark.parametrize("chosen", [[], ["do_not_send"]])
def test_a_user_chooses_their_mail(as_owner, owner, chosen):
    as_owner.post("/account/mail/", {"topics": chosen})
    assert topics_of(owner) == chosen
