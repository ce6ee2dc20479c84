from functools import partial
from uuid import UUID

from ninja import Query, Router, Status

from reviewapp.api import inputs
from reviewapp.api.access import ApiRequest, review_for, signoff_for
from reviewapp.api.errors import answers
from reviewapp.api.idempotency import Key, once
from reviewapp.api.paging import Page, Paging
from reviewapp.api.shapes import Conditions
from reviewapp.signoff.display import Standing
from reviewapp.signoff.selectors import signoffs_visible_to, waiting_for
from reviewapp.signoff.services.decisions import signoff_decide
from reviewapp.signoff.services.findings import finding_comment, finding_dismiss, verdict_override
from reviewapp.signoff.services.requests import signoff_mark_sent, signoff_request, signoff_withdraw
from reviewapp.signoff.shapes import CommentEntry, SignoffEntry, WaiverEntry
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Role, Team, User

router = Router(tags=["Sign-off"])

FINDING = "/reviews/{uuid:review_id}/findings/{slug:finding_id}"


@router.get("/reviews/{uuid:review_id}/conditions", response=answers(200, Conditions))
def get_conditions(request: ApiRequest, review_id: UUID) -> Conditions:
    """What blocks approval, who may approve, and what they must acknowledge."""
    return Conditions.of(Standing(review_for(request, review_id), request.auth.user))


@router.post("/reviews/{uuid:review_id}/signoffs", response=answers(201, SignoffEntry))
def request_signoff(
    request: ApiRequest, review_id: UUID, body: inputs.NewSignoff, key: Key = None
) -> Status[SignoffEntry]:
    ask = partial(
        signoff_request,
        review=review_for(request, review_id, Role.AUTHOR),
        actor=request.auth.user,
        approvers=[_member(request.auth.team, email) for email in body.approvers],
        in_order=body.in_order,
        note=body.note,
    )
    return Status(201, SignoffEntry.of(signoff_for(request, once(request, key, ask))))


@router.post("/reviews/{uuid:review_id}/override", response=answers(201, WaiverEntry))
def override_review(
    request: ApiRequest, review_id: UUID, body: inputs.NewRemark, key: Key = None
) -> Status[WaiverEntry]:
    review = review_for(request, review_id, Role.OWNER)
    override = partial(
        verdict_override,
        review=review,
        actor=request.auth.user,
        report_sha256=body.report_sha256,
        reason=body.text,
    )
    return Status(201, WaiverEntry.of(review.waivers.get(pk=once(request, key, override))))


@router.post(f"{FINDING}/comments", response=answers(201, CommentEntry))
def comment_on_finding(
    request: ApiRequest, review_id: UUID, finding_id: str, body: inputs.NewRemark, key: Key = None
) -> Status[CommentEntry]:
    review, actor = review_for(request, review_id, Role.AUTHOR), request.auth.user
    add = partial(finding_comment, review=review, actor=actor, finding_id=finding_id, **dict(body))
    return Status(201, CommentEntry.of(review.comments.get(pk=once(request, key, add))))


@router.post(f"{FINDING}/dismissal", response=answers(201, WaiverEntry))
def dismiss_finding(
    request: ApiRequest, review_id: UUID, finding_id: str, body: inputs.NewRemark, key: Key = None
) -> Status[WaiverEntry]:
    review, actor = review_for(request, review_id, Role.APPROVER), request.auth.user
    add = partial(finding_dismiss, review=review, actor=actor, finding_id=finding_id, **dict(body))
    return Status(201, WaiverEntry.of(review.waivers.get(pk=once(request, key, add))))


@router.get("/signoffs", response=answers(200, Page[SignoffEntry]))
def list_signoffs(
    request: ApiRequest, paging: Query[Paging], waiting_for_me: bool = False
) -> Page[SignoffEntry]:
    select = waiting_for if waiting_for_me else signoffs_visible_to
    return paging.of(select(request.auth.user, request.auth.team), SignoffEntry.of)


@router.get("/signoffs/{uuid:signoff_id}", response=answers(200, SignoffEntry))
def get_signoff(request: ApiRequest, signoff_id: UUID) -> SignoffEntry:
    return SignoffEntry.of(signoff_for(request, signoff_id))


@router.post("/signoffs/{uuid:signoff_id}/decision", response=answers(200, SignoffEntry))
def decide(
    request: ApiRequest, signoff_id: UUID, body: inputs.NewDecision, key: Key = None
) -> SignoffEntry:
    signoff, actor = signoff_for(request, signoff_id, Role.APPROVER), request.auth.user
    once(request, key, partial(signoff_decide, signoff=signoff, actor=actor, **dict(body)))
    return get_signoff(request, signoff_id)


@router.post("/signoffs/{uuid:signoff_id}/withdrawal", response=answers(200, SignoffEntry))
def withdraw(request: ApiRequest, signoff_id: UUID, key: Key = None) -> SignoffEntry:
    signoff, actor = signoff_for(request, signoff_id, Role.AUTHOR), request.auth.user
    once(request, key, partial(signoff_withdraw, signoff=signoff, actor=actor))
    return get_signoff(request, signoff_id)


@router.post("/signoffs/{uuid:signoff_id}/sent", response=answers(200, SignoffEntry))
def mark_sent(
    request: ApiRequest, signoff_id: UUID, body: inputs.NewSending, key: Key = None
) -> SignoffEntry:
    signoff, actor = signoff_for(request, signoff_id, Role.AUTHOR), request.auth.user
    once(request, key, partial(signoff_mark_sent, signoff=signoff, actor=actor, **dict(body)))
    return get_signoff(request, signoff_id)


def _member(team: Team, email: str) -> User:
    if user := User.objects.filter(memberships__team=team, email=email.lower()).first():
        return user
    raise Refused(f"{email} is not a member of this team.")
