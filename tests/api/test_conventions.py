import re
from functools import partial
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import call_command

from reviewapp.api.access import PerMinute
from reviewapp.api.idempotency import KEPT_FOR, keys_expire
from reviewapp.api.models import IdempotencyKey, Token
from reviewapp.matters.models import Matter
from reviewapp.matters.services.matters import matter_create
from reviewapp.teams.models import Membership, Role
from tests.support.signing import at_once, set_policy


def error_of(response):
    error = response.json()["error"]
    assert set(error) == {"code", "message", "fields"}
    return response.status_code, error["code"], [each["field"] for each in error["fields"]]


def test_a_token_is_shown_once_stored_as_a_hash_and_can_be_revoked(client, author):
    client.force_login(author)
    secret = re.search(r"coldread_[\w-]{43}", client.post("/team/tokens/", {"name": "CI"}).text)[0]
    me = partial(client.get, "/api/v1/me", headers={"Authorization": f"Bearer {secret}"})
    assert me().json()["email"] == author.email
    assert secret not in client.get("/team/tokens/").text
    assert secret not in str([list(model.objects.values()) for model in apps.get_models()])

    client.post(f"/team/tokens/{Token.objects.get().pk}/revoke/")
    assert error_of(me()) == (401, "unauthenticated", [])


def test_a_token_has_its_members_present_rights(api, team, author):
    author.memberships.update(role=Role.VIEWER)
    assert error_of(api.post("/matters")) == (403, "forbidden", [])
    set_policy(team, requires_two_factor=True)
    assert api.get("/me").status_code == 403
    author.memberships.all().delete()
    assert api.get("/me").status_code == 401


def test_a_token_reaches_one_of_its_users_teams(api, author, other_team):
    Membership.objects.create(team=other_team, user=author, role=Role.OWNER)
    theirs = matter_create(team=other_team, actor=author)
    assert api.get(f"/matters/{theirs.pk}").status_code == 404


def test_a_colleague_cannot_revoke_a_token(api, client, approver):
    client.force_login(approver)
    assert client.post(f"/team/tokens/{Token.objects.get().pk}/revoke/").status_code == 404


def raw(api, body):
    return api.client.post("/api/v1/matters", body, content_type="application/json")


SLIPS = {
    "no-such-address": (lambda api: api.get("/matters/nonsense"), (404, "not_found", [])),
    "wrong-method": (lambda api: api.post("/me"), (405, "method_not_allowed", [])),
    "not-json": (lambda api: raw(api, "{"), (400, "malformed", [])),
    "too-large": (lambda api: raw(api, " " * 3_000_000), (400, "malformed", [])),
    "misspelt": (lambda api: api.post("/matters", rules=True), (422, "invalid", ["rules"])),
    "nul": (lambda api: api.post("/matters", title="a\0"), (422, "invalid", ["title"])),
    "surrogate": (lambda api: api.post("/matters", title="\ud800"), (422, "invalid", ["title"])),
    "too-long": (lambda api: api.post("/matters", title="a" * 201), (422, "invalid", ["title"])),
    "panel": (lambda api: api.post("/matters", panel="x"), (422, "invalid", ["panel"])),
    "page": (lambda api: api.get("/matters", page=10**20), (422, "invalid", ["page"])),
    "no-letter": (
        lambda api: api.post(f"/matters/{api.post('/matters').json()['id']}/reviews"),
        (409, "refused", []),
    ),
}


@pytest.mark.parametrize(("slip", "expected"), SLIPS.values(), ids=SLIPS)
def test_every_error_has_one_shape(api, slip, expected):
    assert error_of(slip(api)) == expected


def test_a_fault_has_that_shape_too_and_gives_nothing_away(api, monkeypatch):
    monkeypatch.setattr("reviewapp.api.endpoints.members.members_of", lambda team: {}["a secret"])
    response = api.get("/members")
    assert error_of(response) == (500, "server_error", [])
    assert "secret" not in response.text


def test_each_member_has_a_rate_limit(api, caller_for, viewer, settings, monkeypatch):
    settings.API_REQUESTS_A_MINUTE = 2
    monkeypatch.setattr("reviewapp.api.access.time", SimpleNamespace(time=lambda: 645.0))
    *allowed, refused = (api.get("/me") for _ in range(3))
    assert [each.status_code for each in allowed] == [200, 200]
    assert (error_of(refused), refused["Retry-After"]) == ((429, "rate_limited", []), "15")
    assert caller_for(viewer).get("/me").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_requests_at_once_are_all_counted_in_a_shared_cache(viewer, settings, monkeypatch):
    backend = "django.core.cache.backends.db.DatabaseCache"
    settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": "cache"}}
    settings.API_REQUESTS_A_MINUTE = 3
    call_command("createcachetable")
    monkeypatch.setattr("reviewapp.api.access.time", SimpleNamespace(time=lambda: 645.0))
    request, allowed = SimpleNamespace(auth=Membership.objects.get(user=viewer)), []
    at_once(*[lambda: allowed.append(PerMinute().allow_request(request))] * 8)
    assert sorted(allowed) == [False] * 5 + [True] * 3


def test_lists_are_paged(api):
    for title in "abc":
        api.post("/matters", title=title)
    pages = [api.get("/matters", page=number, page_size=2).json() for number in (1, 2)]
    assert [[each["title"] for each in page["items"]] for page in pages] == [["c", "b"], ["a"]]
    assert [(page["count"], page["next_page"]) for page in pages] == [(3, 2), (3, None)]


def test_a_key_acts_once_for_one_request_of_one_member_for_a_day(api, caller_for, owner):
    first = api.post("/matters", "k", title="One").json()
    assert api.post("/matters", "k", title="One").json() == first
    assert error_of(api.post("/matters", "k", title="Two")) == (422, "invalid", [])
    assert caller_for(owner).post("/matters", "k", title="One").json()["id"] != first["id"]

    IdempotencyKey.objects.update(created_at=IdempotencyKey.objects.first().created_at - KEPT_FOR)
    keys_expire()
    assert api.post("/matters", "k", title="Two").status_code == 201


def test_a_refused_request_uses_up_no_key_and_a_repeat_starts_no_second_review(api, finish_runs):
    matter = api.post("/matters").json()["id"]
    start = partial(api.post, f"/matters/{matter}/reviews", "k")
    assert start().status_code == 409
    api.upload(matter, "letter", "1.txt", "First")
    first = start().json()["id"]
    finish_runs()
    assert start().json()["id"] == first


def test_a_late_repeat_of_an_upload_does_not_bring_back_the_old_letter(api):
    matter = api.post("/matters").json()["id"]
    api.upload(matter, "letter", "1.txt", "First", "k")
    api.post(f"/matters/{matter}/reviews")
    api.upload(matter, "letter", "2.txt", "Second")

    assert api.upload(matter, "letter", "1.txt", "First", "k").json()["name"] == "1.txt"
    assert api.upload(matter, "letter", "1.txt", "Other", "k").status_code == 422
    assert [f["name"] for f in api.get(f"/matters/{matter}/files").json()["items"]] == ["2.txt"]


@pytest.mark.django_db(transaction=True)
def test_twins_that_arrive_together_make_one_matter(caller_for, author):
    made = []

    def create(caller):
        made.append(caller.post("/matters", "k").json()["id"])

    at_once(*[partial(create, caller_for(author)) for _ in range(4)])
    assert made == [str(Matter.objects.get().pk)] * 4


def test_the_openapi_document_is_public_and_describes_the_report_and_errors(client, db):
    document = client.get("/api/v1/openapi.json").json()
    responses = document["paths"]["/api/v1/reviews/{review_id}/report"]["get"]["responses"]
    shapes = {s: r["content"]["application/json"]["schema"]["$ref"] for s, r in responses.items()}
    assert shapes["200"].endswith("/Report")
    assert shapes["404"].endswith("/ErrorBody")
