from decimal import Decimal

from django.db import transaction

from reviewapp.matters import signals
from reviewapp.matters.models import Matter, Review
from reviewapp.matters.selectors import files_of, review_request, reviews_of, spending_cap_of
from reviewapp.matters.services.changing import change_record, matter_lock
from reviewapp.matters.services.refusals import require_none_refused
from reviewapp.review.request import ReviewRequest
from reviewapp.runs.selectors import request_of
from reviewapp.runs.services import job_retry, run_cancel, run_start
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import User


@transaction.atomic
def review_start(*, matter: Matter, actor: User) -> Review:
    """Reviews the current version. Asked again while that is running, it starts no second one."""
    matter_lock(matter)
    version = matter.current_version
    if version is None:
        raise Refused("There is no letter to review. Upload one, or paste its text.")
    require_none_refused(matter)
    if (latest := matter.latest_review) and latest.run.is_running:
        if not latest.outdated:
            return latest
        run_cancel(run=latest.run)
    request = review_request(matter, version.letter)
    cap = spending_cap_of(matter.team)
    run = run_start(team=matter.team, method="review", request=request, actor=actor, cap=cap)
    review = Review.objects.create(
        run=run, version=version, engine=request.engine, requested_by=actor
    )
    review.files.add(*files_of(matter))
    matter.latest_review = review
    matter.save(update_fields=["latest_review"])
    change_record(matter, actor, "review_started", review=str(review.pk), version=version.number)
    signals.matter_changed.send(Matter, matter=matter)
    return review


@transaction.atomic
def review_cancel(*, review: Review, actor: User) -> None:
    matter_lock(review.matter)
    review.run.refresh_from_db()
    if review.run.is_running:
        change_record(review.matter, actor, "review_cancelled", review=str(review.pk))
        run_cancel(run=review.run)


@transaction.atomic
def review_retry_job(*, review: Review, actor: User, key: str, cap: Decimal | None = None) -> None:
    """Under `cap`, or else the team's present one, so that a job that ran short can finish."""
    matter = review.matter
    matter_lock(matter)
    # Its request is the old one, which may name a model that the matter has since been kept from.
    if review.pk != matter.latest_review_id or reviews_of(matter).get(pk=review.pk).outdated:
        raise Refused("The matter has changed since that review. Review it again instead.")
    if matter.legal_hold:
        raise Refused(
            "This matter is on legal hold, so its reviews are kept. Review it again instead."
        )
    if request_of(review.run, ReviewRequest).fetch and not matter.team.may_fetch_urls:
        raise Refused("Opening cited addresses has since been turned off. Review it again instead.")
    cap = cap or spending_cap_of(matter.team)
    change_record(matter, actor, "job_run_again", review=str(review.pk), job=key, cap=cap)
    job_retry(run=review.run, key=key, cap=cap)
