import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from django.urls import reverse

from reviewapp.audit.models import Event
from reviewapp.matters.models import Matter
from reviewapp.matters.selectors import document_of
from reviewapp.matters.services.files import file_remove, source_add
from reviewapp.matters.services.matters import (
    legal_hold_set,
    matter_create,
    matter_delete,
    matter_restrict,
)
from reviewapp.matters.services.reviews import review_retry_job
from reviewapp.runs.models import StoredFile
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Membership, Role
from tests.support.panel import MAIL


def at(view, matter):
    return reverse(f"matters:{view}", args=[matter.pk])


def everything_in_the_database():
    rows = (row for model in apps.get_models() for row in model._base_manager.values_list())
    return repr([bytes(v) if isinstance(v, memoryview) else v for row in rows for v in row]).lower()


@pytest.mark.parametrize(
    ("who", "sees"),
    [("author", True), ("viewer", True), ("owner", True), ("approver", False), ("outsider", False)],
)
def test_a_restricted_matter_shows_to_its_members_and_owners(
    request, signed_in, matter, viewer, who, sees
):
    signed_in.post(at("settings", matter), {"restricted": "on", "members": [viewer.pk]})
    signed_in.force_login(request.getfixturevalue(who))
    original = reverse("matters:original", args=[matter.pk, matter.files.first().pk])
    assert ("Pumps" in signed_in.get("/").text) is sees
    assert signed_in.get(original).status_code == (200 if sees else 404)


def test_a_named_member_who_left_the_team_loses_the_matter(client, matter, author, viewer):
    matter_restrict(matter=matter, actor=author, members=[viewer])
    Membership.objects.filter(user=viewer).delete()
    client.force_login(viewer)
    assert client.get(at("prepare", matter)).status_code == 403


def test_a_link_into_another_of_ones_teams_opens_with_the_role_held_there(
    client, matter, team, outsider
):
    Membership.objects.create(team=team, user=outsider, role=Role.VIEWER)
    client.force_login(outsider)
    assert client.post(at("start", matter), follow=True).status_code == 403
    assert client.get(at("prepare", matter)).status_code == 200


@pytest.mark.parametrize("view", ["settings", "delete", "legal-hold"])
def test_a_colleague_cannot_restrict_delete_or_hold(client, approver, matter, view):
    client.force_login(approver)
    assert client.post(at(view, matter)).status_code == 403


def test_deletion_leaves_a_tombstone_and_no_content(
    signed_in, faulted, django_capture_on_commit_callbacks
):
    matter, locations = faulted.matter, [file.location for file in StoredFile.objects.all()]
    signed_in.post(
        reverse("matters:assumption", args=[matter.pk, faulted.pk, "f1", 0]), {"confirm": ""}
    )
    assert "pumps" in everything_in_the_database()
    with django_capture_on_commit_callbacks(execute=True):
        signed_in.post(at("delete", matter))
    left = everything_in_the_database()
    assert not [word for word in ("pumps", "mail.eml", "admitted", "no other") if word in left]
    assert not any(map(default_storage.exists, locations))
    tombstone = signed_in.get(matter.get_absolute_url())
    assert tombstone.status_code == 410
    assert "Author deleted it" in tombstone.text
    assert not signed_in.get("/").context["page"]


def test_deletion_spares_a_file_that_another_matter_holds(matter, team, author):
    other = matter_create(team=team, actor=author)
    shared = source_add(matter=other, actor=author, name="mail.eml", content=MAIL.encode())
    matter_delete(matter=matter, actor=author)
    assert "pumps are sound" in document_of(shared).text


def test_nothing_is_added_to_a_matter_that_was_deleted_meanwhile(matter, author):
    matter_delete(matter=Matter.objects.get(), actor=author)
    with pytest.raises(Refused, match="deleted"):
        source_add(matter=matter, actor=author, name="late.txt", content=b"Too late.")


def test_a_legal_hold_keeps_the_matter_and_even_its_removed_files(matter, owner):
    legal_hold_set(matter=Matter.objects.get(), actor=owner, held=True)
    file_remove(file=matter.files.get(name="mail.eml"), actor=owner)
    with pytest.raises(Refused, match="legal hold"):
        matter_delete(matter=matter, actor=owner)
    assert matter.files.get(name="mail.eml").removed_at


def test_each_change_is_in_the_audit_trail(client, matter, owner, run_review):
    run_review(matter)
    client.force_login(owner)
    client.post(at("settings", matter), {"restricted": "on"})
    for button in ("place", "lift"):
        client.post(at("legal-hold", matter), {button: ""})
    assert list(Event.objects.order_by("number").values_list("action", flat=True)) == [
        "matter_created",
        "version_added",
        "source_added",
        "review_started",
        "review_finished",
        "matter_restricted",
        "legal_hold_placed",
        "legal_hold_lifted",
    ]


def test_a_review_on_legal_hold_is_not_run_over(matter, run_review, author):
    review = run_review(matter)
    Matter.objects.update(legal_hold=True)
    with pytest.raises(Refused, match="legal hold"):
        review_retry_job(review=review, actor=author, key="result")
