from django.utils import timezone

from reviewapp.matters.services.files import version_add
from reviewapp.signoff.models import Signoff, State
from tests.support.signing import ask, finished_review, fresh, new_matter, set_policy


def test_approvers_are_asked_in_the_order_of_the_form(client, ready, author, approver, partner):
    client.force_login(author)
    fields = {"approver_1": partner.pk, "approver_2": approver.pk, "in_order": "on"}
    client.post(f"{ready.get_absolute_url()}ask/", fields)
    assert [seat.approver for seat in Signoff.objects.get().seats.all()] == [partner, approver]


def test_a_refused_decision_keeps_what_was_typed(client, ready, approver):
    signoff = ask(ready, approver)
    client.force_login(approver)
    fields = {"decision": "approve", "comment": "Fine by me."}
    page = client.post(f"{signoff.get_absolute_url()}{signoff.pk}/decide/", fields).text
    assert "acknowledge every point" in page
    assert "Fine by me." in page


def test_a_page_left_open_cannot_approve_the_next_version(
    client, ready, author, approver, finish_runs
):
    old = ask(ready, approver)
    version_add(matter=ready.matter, actor=author, name="2.txt", content=b"Dear Kit, hello.")
    new = ask(finished_review(ready.matter, author, finish_runs), approver)

    client.force_login(approver)
    fields = {"decision": "approve", "acknowledged": "no-model"}
    page = client.post(f"{old.get_absolute_url()}{old.pk}/decide/", fields).text
    assert "This sign-off is closed (void)" in page
    assert " checked>" not in page
    assert fresh(new).state is State.WAITING


def test_a_team_of_one_goes_from_asking_to_sent_and_the_page_says_so(
    client, team, owner, finish_runs
):
    set_policy(team, may_approve_alone=True)
    review = finished_review(new_matter(team, owner), owner, finish_runs)
    client.force_login(owner)
    client.post(f"{review.get_absolute_url()}ask/", {"approver_1": owner.pk})
    signoff = Signoff.objects.get()
    path = f"{signoff.get_absolute_url()}{signoff.pk}"
    client.post(f"{path}/decide/", {"decision": "approve", "acknowledged": "no-model"})
    client.post(f"{path}/sent/", {"on": timezone.localdate(), "how": "Courier"})

    page = client.get(review.get_absolute_url()).text
    assert "(Courier)" in page
    assert "approved their own letter" in page
