"""Keeps a review's row in step with its run, inside the transaction that changes the run."""

from reviewapp.jobs.model import FINAL
from reviewapp.matters import signals
from reviewapp.matters.models import Matter, Review
from reviewapp.matters.services.changing import change_record, matter_lock
from reviewapp.review.report import Report
from reviewapp.runs.models import Run


def review_conclude(*, run: Run, **signal: object) -> None:
    if (review := _locked_review(run)) is None:
        return
    if run.state == Run.State.DONE and (report := review.results.artifact(FINAL, Report)):
        review.verdict, review.reason = report.verdict, report.reason
        review.complete = report.complete
        review.report_sha256 = review.results.receipts[FINAL].sha256 or ""
        review.save()
        _note_kinds_of_scans(review, report)
    details = {"review": str(review.pk), "verdict": review.verdict, "sha256": review.report_sha256}
    change_record(review.matter, None, "review_finished", state=run.state, **details)
    signals.review_finished.send(Review, review=review)


def review_reopen(*, run: Run, **signal: object) -> None:
    if (review := _locked_review(run)) is None:
        return
    review.verdict, review.reason, review.complete, review.report_sha256 = "", "", False, ""
    review.save()
    signals.matter_changed.send(Matter, matter=review.matter)


def _locked_review(run: Run) -> Review | None:
    """None for another kind of run."""
    review = Review.objects.select_related("version__matter").filter(run=run).first()
    if review:
        matter_lock(review.matter, runs=False)
        review.refresh_from_db(fields=["outdated"])
    return review


def _note_kinds_of_scans(review: Review, report: Report) -> None:
    kinds = {source.file: source.kind for source in report.sources}
    for scan in review.files.filter(recognised_kind="", chosen_kind="", problem=""):
        scan.recognised_kind = kinds.get(scan.name, "")
        scan.save(update_fields=["recognised_kind"])
