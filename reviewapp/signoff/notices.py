"""The mail about reviews and sign-off. It names the matter only where the team has opted in."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from reviewapp.mail.models import Topic
from reviewapp.mail.services import Content, notify
from reviewapp.matters.models import Matter, Review
from reviewapp.review.report import ReportFinding
from reviewapp.review.wording import counted
from reviewapp.signoff.models import Seat, Signoff, State
from reviewapp.signoff.policy import approvers_of, has_role, writers_of
from reviewapp.signoff.selectors import overrides_behind, parties_to
from reviewapp.teams.models import Role, User

WITHHELD = "This mail leaves out what the matter is about. Follow the link to see it."

OUTCOMES = {
    State.APPROVED: ("Letter approved", "has been approved"),
    State.CHANGES_ASKED: ("Changes asked for", "needs changes before it can be approved"),
    State.REJECTED: ("Letter rejected", "has been rejected"),
    State.WITHDRAWN: ("Sign-off withdrawn", "is not approved: its sign-off was withdrawn"),
    State.VOID: ("Sign-off void", "is not approved: something changed after sign-off was asked"),
    State.LAPSED: ("Approval lapsed", "is no longer approved: its approval has lapsed"),
}


def tell_do_not_send(review: Review, blockers: Sequence[ReportFinding]) -> None:
    found = counted(len(blockers), "blocker")
    content = Content(
        subject="Do not send this letter",
        paragraphs=[f"{_letter(review)} should not be sent. Its review has confirmed {found}."],
        points=[finding.summary for finding in blockers],
        action="See what is wrong",
        path=review.get_absolute_url(),
    )
    users = {*_authors(review), *approvers_of(review.matter)}
    _send(review.matter, users, Topic.DO_NOT_SEND, str(review.pk), content)


def tell_review_failed(review: Review) -> None:
    content = Content(
        subject="A review did not finish",
        paragraphs=[f"{_letter(review)} has not been checked, because its review failed."],
        points=[review.run.reason],
        action="See why, and review it again",
        path=review.get_absolute_url(),
    )
    occasion = f"{review.pk}:{review.run.step}"
    _send(review.matter, _authors(review), Topic.REVIEW_FAILED, occasion, content)


def tell_asked(seat: Seat) -> None:
    if not seat.own_letter:
        content = _request(seat.signoff, "A letter needs your sign-off")
        _send(
            seat.signoff.matter, [seat.approver], Topic.SIGNOFF_ASKED, str(seat.signoff_id), content
        )


def tell_overdue(seat: Seat) -> None:
    content = _request(seat.signoff, "Reminder: a letter is waiting for your sign-off")
    occasion = f"{seat.signoff_id}:{seat.reminders}"
    _send(seat.signoff.matter, [seat.approver], Topic.SIGNOFF_OVERDUE, occasion, content)


def tell_outcome(signoff: Signoff, actor: User | None) -> None:
    subject, outcome = OUTCOMES[signoff.state]
    decided = [seat for seat in signoff.seats.all() if seat.decision]
    overrides = overrides_behind(signoff) if signoff.state is State.APPROVED else []
    overrides = [each for each in overrides if not each.withdrawn_at]
    content = Content(
        subject=f"{subject}, with an override" if overrides else subject,
        paragraphs=[
            f"{_letter(signoff.review)} {outcome}.",
            *(f"{seat}: {seat.get_decision_display().lower()}." for seat in decided),
            *(f"{author} overrode the review." for author in {each.author for each in overrides}),
        ],
        points=[
            *(f"Overridden: {each.subject} Reason: {each.text}" for each in overrides),
            *(f"{seat}: {seat.comment}" for seat in decided if seat.comment),
        ],
        action="Open the sign-off",
        path=signoff.get_absolute_url(),
    )
    users = [user for user in parties_to(signoff) if user != actor]
    _send(signoff.matter, users, Topic.SIGNOFF_DECIDED, f"{signoff.pk}:{signoff.state}", content)


def _request(signoff: Signoff, subject: str) -> Content:
    return Content(
        subject=subject,
        paragraphs=[
            f"{_letter(signoff.review)} waits for your decision.",
            f"{signoff.asked_by} asked for it.",
        ],
        points=[each for each in (signoff.review.reason, signoff.note) if each],
        action="Read it and decide",
        path=signoff.get_absolute_url(),
    )


def _authors(review: Review) -> set[User]:
    return {review.requested_by, *writers_of(review.version)}


def _letter(review: Review) -> str:
    return f"Version {review.version.number} of a letter by {review.version.author}"


def _send(
    matter: Matter, users: Iterable[User], topic: Topic, occasion: str, content: Content
) -> None:
    """`content.points` are the confidential part."""
    if matter.team.mail_holds_findings:
        content = replace(content, subject=f"{content.subject}: {matter}")
    else:
        content = replace(content, paragraphs=[*content.paragraphs, WITHHELD], points=())
    readers = [user for user in users if has_role(user, matter, Role.VIEWER)]
    notify(
        users=readers,
        topic=topic,
        occasion=occasion,
        content=content,
        team=matter.team,
        about=matter,
    )
