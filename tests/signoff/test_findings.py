import pytest
from django.core.exceptions import PermissionDenied

from reviewapp.matters.services.reviews import review_retry_job
from reviewapp.signoff.display import Standing
from reviewapp.signoff.models import State
from reviewapp.signoff.services.findings import finding_dismiss, verdict_override, waiver_withdraw
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Role
from tests.support import panel
from tests.support.model_server import Say
from tests.support.signing import WRONG_LETTER, approve, ask, fresh

REASON = "The client has instructed us in writing."


def override(review, actor, reason=REASON):
    sha256 = review.report_sha256
    return verdict_override(review=review, actor=actor, report_sha256=sha256, reason=reason)


def dismiss_all(review, actor):
    about = {"review": review, "report_sha256": review.report_sha256, "text": REASON}
    serious = [finding for finding in review.report.findings if finding.stops_letter]
    return [finding_dismiss(**about, actor=actor, finding_id=each.id) for each in serious]


@pytest.mark.parametrize(
    ("contents", "why"),
    [({"letter": WRONG_LETTER}, "Do not send"), ({"sources": {}}, "not complete")],
)
def test_only_an_owners_written_override_lets_a_blocked_letter_through(
    contents, why, reviewed, owner, approver
):
    review = reviewed(**contents)
    signoff = ask(review, approver)
    with pytest.raises(Refused, match=why):
        approve(signoff, approver)
    with pytest.raises(PermissionDenied):
        override(review, approver)
    with pytest.raises(Refused, match="Give a reason"):
        override(review, owner, " ")

    override(review, owner)
    assert fresh(signoff).state is State.WAITING
    assert REASON in approve(signoff, approver).approvals[0].acknowledged[0]


def test_an_override_is_shown_wherever_the_approval_is(client, stopped, owner, approver, viewer):
    override(stopped, owner)
    signoff = approve(ask(stopped, approver), approver)
    client.force_login(viewer)
    review = stopped.get_absolute_url()
    for path in ("/", review, signoff.get_absolute_url(), "/sign-off/", f"{review}record.json"):
        page = client.get(path).getvalue().decode()
        assert "Approved, with an override" in page, path
        assert REASON in page, path


def test_dismissing_a_blocker_is_an_owners_override(stopped, owner, approver):
    with pytest.raises(Refused, match="only an owner"):
        dismiss_all(stopped, approver)
    assert all(waiver.is_override for waiver in dismiss_all(stopped, owner))
    assert approve(ask(stopped, approver), approver).state is State.APPROVED


def test_a_dismissed_finding_needs_no_acknowledgement(faulted, author, approver):
    with pytest.raises(PermissionDenied):
        dismiss_all(faulted, author)
    author.memberships.update(role=Role.APPROVER)
    with pytest.raises(Refused, match="You wrote this letter"):
        dismiss_all(faulted, author)

    [waiver] = dismiss_all(faulted, approver)
    assert not waiver.is_override
    assert "finding:f1" not in [point.key for point in Standing(faulted, approver).points]
    with pytest.raises(Refused, match="not open"):
        dismiss_all(faulted, approver)


def test_withdrawing_an_override_voids_the_approval_that_rested_on_it(stopped, owner, approver):
    waiver = override(stopped, owner)
    signoff = approve(ask(stopped, approver), approver)
    waiver_withdraw(waiver=waiver, actor=owner)
    assert fresh(signoff).state is State.VOID
    assert Standing(stopped, owner).obstacles


def test_an_override_does_not_carry_over_to_another_report(
    model, reviewed, owner, author, approver, finish_runs
):
    model.script = panel.panel({"Auditor": lambda call: Say("", stop_reason="refusal")})
    stopped = reviewed(WRONG_LETTER)
    override(stopped, owner)
    model.script = panel.panel({})
    failed = next(key for key, receipt in stopped.results.receipts.items() if receipt.reason)
    review_retry_job(review=stopped, actor=author, key=failed)
    finish_runs()

    with pytest.raises(Refused, match="present report"):
        override(stopped, owner)
    with pytest.raises(Refused, match="Do not send"):
        approve(ask(stopped, approver), approver)


def test_a_comment_shows_under_its_finding_as_text(client, stopped, approver):
    client.force_login(approver)
    fields = {"report_sha256": stopped.report_sha256, "text": "<b>Is this so?</b>"}
    path = f"{stopped.get_absolute_url()}findings/f1/remark/"
    assert "&lt;b&gt;Is this so?" in client.post(path, fields, follow=True).text

    refused = client.post(path, fields | {"dismiss": ""}).text
    assert "only an owner" in refused
    assert "&lt;b&gt;Is this so?" in refused
