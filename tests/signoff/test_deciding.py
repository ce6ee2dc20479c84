from datetime import timedelta
from decimal import Decimal

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from reviewapp.jobs.model import FINAL
from reviewapp.matters.models import MatterFile, Review
from reviewapp.matters.services import files, matters, reviews
from reviewapp.signoff.conditions import NO_MODEL, STOPPED_BEFORE
from reviewapp.signoff.display import Standing
from reviewapp.signoff.models import Decision, Signoff, State
from reviewapp.signoff.selectors import waiting_for
from reviewapp.signoff.services.decisions import signoff_decide
from reviewapp.signoff.services.requests import signoff_mark_sent, signoff_withdraw
from reviewapp.signoff.services.upkeep import approvals_lapse
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Role
from tests.support import panel
from tests.support.signing import (
    approve,
    ask,
    finished_review,
    fresh,
    new_matter,
    reject,
    set_policy,
)

DAY = timedelta(days=1)


def mark_sent(signoff, actor, *, days_ago=0, how="Courier"):
    on = timezone.localdate() - days_ago * DAY
    signoff_mark_sent(signoff=fresh(signoff), actor=actor, on=on, how=how)
    return fresh(signoff)


def test_asked_together_as_many_must_approve_as_the_policy_says(
    team, ready, owner, approver, partner
):
    set_policy(team, approvals_needed=2)
    with pytest.raises(Refused, match="needs 2 approvals"):
        ask(ready, approver)
    signoff = ask(ready, approver, partner, owner)

    assert approve(signoff, partner).state is State.WAITING
    with pytest.raises(Refused, match="already decided"):
        approve(signoff, partner)
    assert list(waiting_for(owner, team)) == [signoff]
    assert approve(signoff, approver).state is State.APPROVED
    assert not waiting_for(owner, team)


def test_asked_in_order_each_waits_for_the_one_before(team, ready, approver, partner):
    signoff = ask(ready, partner, approver, in_order=True)
    assert not waiting_for(approver, team)
    with pytest.raises(Refused, match="not your turn"):
        approve(signoff, approver)

    assert approve(signoff, partner).state is State.WAITING
    assert list(waiting_for(approver, team)) == [signoff]
    assert approve(signoff, approver).state is State.APPROVED


def test_a_large_sum_in_the_letter_raises_the_number(team, reviewed, approver):
    set_policy(team, large_sum=Decimal(100))
    with pytest.raises(Refused, match=r"needs 2 approvals.*\$140.00"):
        ask(reviewed("Dear Ms. Odell,\n\nA visit costs $140.00.\n"), approver)


def test_only_other_approvers_who_can_see_the_matter_can_be_asked(
    reviewed, approver, partner, owner, author, outsider
):
    review = reviewed(by=approver)
    matters.matter_restrict(matter=review.matter, actor=approver, members=[author])
    for named, why in [
        ([approver], "nobody approves their own"),
        ([author], "not an approver"),
        ([outsider], "not an approver"),
        ([partner], "who can see this matter"),
        ([owner, owner], "each approver once"),
    ]:
        with pytest.raises(Refused, match=why):
            ask(review, *named)


def test_only_someone_who_was_asked_and_is_still_an_approver_decides(ready, approver, owner):
    signoff = ask(ready, approver)
    approver.memberships.update(role=Role.AUTHOR)
    for actor in (owner, approver):
        with pytest.raises(PermissionDenied):
            approve(signoff, actor)


def test_a_team_of_one_approves_its_own_letter_only_where_allowed_and_alone(
    team, owner, make_member, finish_runs
):
    review = finished_review(new_matter(team, owner), owner, finish_runs)
    with pytest.raises(Refused, match="nobody approves their own"):
        ask(review, owner)
    set_policy(team, may_approve_alone=True, approvals_needed=2)
    signoff = ask(review, owner)

    colleague = make_member(Role.VIEWER)
    with pytest.raises(Refused, match="their own letter"):
        approve(signoff, owner)
    colleague.memberships.all().delete()
    assert [seat.own_letter for seat in approve(signoff, owner).approvals] == [True]


def test_a_late_objection_stops_a_letter_that_others_approved(ready, approver, partner):
    signoff = approve(ask(ready, approver, partner), approver)
    assert reject(signoff, partner, Decision.ASK_FOR_CHANGES).state is State.CHANGES_ASKED


def test_an_objection_needs_a_comment(ready, approver):
    with pytest.raises(Refused, match="Add a comment"):
        signoff_decide(signoff=ask(ready, approver), actor=approver, decision=Decision.REJECT)


def test_a_rejected_letter_cannot_be_taken_to_another_approver(
    ready, author, approver, partner, finish_runs
):
    reject(ask(ready, approver), approver)
    with pytest.raises(Refused, match="was rejected"):
        ask(finished_review(ready.matter, author, finish_runs), partner)

    files.version_add(matter=ready.matter, actor=author, name="2.txt", content=b"Dear Kit, hello.")
    assert ask(finished_review(ready.matter, author, finish_runs), partner).is_live


def test_each_point_must_be_acknowledged(model, reviewed, approver):
    def assume(call):
        premise = panel.claim("Our engineer can meet yours at the site", basis="assumed")
        return panel.reading(call, claims=[premise])

    model.script = panel.panel({"Auditor": panel.finds(panel.finding()), "Self-auditor": assume})
    review = reviewed(panel.LETTER)
    signoff = ask(review, approver)
    keys = {point.key for point in Standing(review, approver).points}
    assert {key.split(":")[0] for key in keys} == {"finding", "premise"}

    for left_out in keys:
        with pytest.raises(Refused, match="You left 1 point"):
            signoff_decide(
                signoff=signoff,
                actor=approver,
                decision=Decision.APPROVE,
                acknowledged=keys - {left_out},
            )
    assert "She admitted nothing." in approve(signoff, approver).approvals[0].acknowledged[0]


def test_that_no_model_read_the_letter_must_be_acknowledged(ready, approver):
    signoff = ask(ready, approver)
    with pytest.raises(Refused, match="acknowledge"):
        signoff_decide(signoff=signoff, actor=approver, decision=Decision.APPROVE)
    assert approve(signoff, approver).approvals[0].acknowledged == [NO_MODEL]


def source_of(matter):
    return matter.files.filter(part="source").first()


CHANGES = {
    "new-version": lambda m, a: files.version_add(matter=m, actor=a, name="2.txt", content=b"Hi"),
    "source-added": lambda m, a: files.source_add(matter=m, actor=a, name="x.txt", content=b"Hi"),
    "source-removed": lambda m, a: files.file_remove(file=source_of(m), actor=a),
    "source-made-internal": lambda m, a: files.source_describe(
        file=source_of(m), actor=a, kind=None, internal=True
    ),
    "options": lambda m, a: matters.matter_configure(
        matter=m, actor=a, options=matters.Options(acting_for="Them")
    ),
    "reviewed-again": lambda m, a: reviews.review_start(matter=m, actor=a),
    "job-run-again": lambda m, a: reviews.review_retry_job(
        review=m.latest_review, actor=a, key=FINAL
    ),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_any_change_voids_an_approval(change, ready, author, approver):
    signoff = approve(ask(ready, approver), approver)
    change(ready.matter, author)
    assert fresh(signoff).state is State.VOID
    with pytest.raises(Refused, match="closed"):
        mark_sent(signoff, author)


def test_a_new_title_is_no_change(ready, author, approver):
    signoff = approve(ask(ready, approver), approver)
    matters.matter_rename(matter=ready.matter, actor=author, title="Other")
    assert fresh(signoff).state is State.APPROVED


def test_the_hashes_catch_a_change_that_no_service_announced(ready, approver):
    signoff = ask(ready, approver)
    MatterFile.objects.filter(pk=source_of(ready.matter).pk).update(removed_at=timezone.now())
    with pytest.raises(Refused, match="have changed"):
        approve(signoff, approver)


def test_an_approval_lapses_by_the_clock_and_then_needs_a_new_review(
    team, ready, author, approver, finish_runs
):
    set_policy(team, approval_lasts_days=3)
    signoff = approve(ask(ready, approver), approver)
    assert round((signoff.lapses_at - timezone.now()) / DAY) == 3

    Signoff.objects.update(lapses_at=timezone.now())
    Review.objects.update(created_at=timezone.now() - 3 * DAY)
    with pytest.raises(Refused, match="lapsed"):
        mark_sent(signoff, author)
    approvals_lapse()
    assert fresh(signoff).recorded_state == State.LAPSED
    with pytest.raises(Refused, match="more than 3 days old"):
        ask(ready, approver)
    assert ask(finished_review(ready.matter, author, finish_runs), approver).is_live


def test_only_an_approved_letter_is_marked_as_sent_and_that_is_final(ready, author, approver):
    signoff = ask(ready, approver)
    with pytest.raises(Refused, match="not approved"):
        mark_sent(signoff, author)
    approve(signoff, approver)
    for slip in ({"days_ago": 1}, {"days_ago": -1}, {"how": " "}):
        with pytest.raises(Refused):
            mark_sent(signoff, author, **slip)

    sent = mark_sent(signoff, author)
    assert (sent.sent_on, sent.sent_how) == (timezone.localdate(), "Courier")
    CHANGES["new-version"](ready.matter, author)
    assert fresh(signoff).state is State.SENT


def test_the_review_of_a_sent_letter_cannot_be_run_again(ready, author, approver):
    signoff = mark_sent(approve(ask(ready, approver), approver), author)
    with pytest.raises(Refused, match="has been sent"):
        CHANGES["job-run-again"](ready.matter, author)
    assert fresh(signoff).review.report_sha256 == signoff.report_sha256


def test_a_spare_approval_does_not_move_the_day_of_approval(
    ready, author, approver, partner, monkeypatch
):
    signoff = approve(ask(ready, approver, partner), approver)
    tomorrow = timezone.now() + DAY
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    assert mark_sent(approve(signoff, partner), author, days_ago=1).state is State.SENT


def configure(**options):
    return lambda m, a: matters.matter_configure(
        matter=m, actor=a, options=matters.Options(**options)
    )


@pytest.mark.parametrize(
    ("change", "needs_owner"),
    [
        pytest.param(configure(), True, id="merely-asked-again"),
        pytest.param(configure(level=1), True, id="lower-level"),
        pytest.param(configure(rules_only=True, acting_for="Us"), True, id="no-model"),
        pytest.param(CHANGES["source-removed"], True, id="source-removed"),
        pytest.param(CHANGES["source-added"], False, id="new-evidence"),
    ],
)
def test_reviewing_the_same_letter_again_does_not_hide_a_blocker(
    change, needs_owner, model, reviewed, author, approver, finish_runs
):
    model.script = panel.panel({"Auditor": panel.finds(panel.finding(severity="blocker"))})
    matter = reviewed(panel.LETTER).matter
    model.script = panel.agreeable
    change(matter, author)
    standing = Standing(finished_review(matter, author, finish_runs), approver)
    assert (STOPPED_BEFORE in standing.obstacles) is needs_owner
    assert "stopped-before" in [point.key for point in standing.points]


def test_those_who_take_part_can_withdraw_and_ask_again(ready, approver, partner):
    signoff = approve(ask(ready, approver), approver)
    with pytest.raises(Refused, match="already been asked"):
        ask(ready, partner)
    with pytest.raises(PermissionDenied):
        signoff_withdraw(signoff=signoff, actor=partner)

    signoff_withdraw(signoff=signoff, actor=approver)
    assert fresh(signoff).state is State.WITHDRAWN
    assert ask(ready, partner).is_live
