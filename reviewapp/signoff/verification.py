"""Checks that what is stored is what was recorded."""

import hashlib
from collections.abc import Iterator

from reviewapp.audit.selectors import faults_in_chain
from reviewapp.jobs.model import FINAL
from reviewapp.matters.models import Review
from reviewapp.runs.files import is_intact
from reviewapp.runs.models import Artifact, StoredFile
from reviewapp.signoff.models import Seat, Signoff, State
from reviewapp.teams.models import Team


def faults_in(team: Team) -> Iterator[str]:
    yield from faults_in_chain(team)
    yield from _faults_in_files(team)
    yield from _faults_in_reports(team)
    yield from _faults_in_signoffs(team)


def _faults_in_files(team: Team) -> Iterator[str]:
    files = StoredFile.objects.filter(team=team)
    for stored in files:
        # A file may be deleted with its matter while this runs.
        if not is_intact(stored) and files.filter(pk=stored.pk).exists():
            yield f"The file {stored.location} is missing or altered."


def _faults_in_reports(team: Team) -> Iterator[str]:
    for review in Review.objects.filter(run__team=team).exclude(report_sha256=""):
        report = Artifact.objects.filter(job__run=review.run_id, job__key=FINAL).first()
        if report is None or hashlib.sha256(report.content).hexdigest() != review.report_sha256:
            yield f"The report of review {review.pk} is missing or altered."


def _faults_in_signoffs(team: Team) -> Iterator[str]:
    signoffs = Signoff.objects.filter(matter__team=team)
    for signoff in signoffs.prefetch_related("review", "seats__event__details"):
        if not all(map(_is_as_recorded, signoff.seats.all())):
            yield f"A decision in sign-off {signoff.pk} differs from the audit trail."
        is_approved = signoff.recorded_state in (State.APPROVED, State.SENT)
        if is_approved and signoff.report_sha256 != signoff.review.report_sha256:
            yield f"The report that sign-off {signoff.pk} approved has been replaced."
        if is_approved and len(signoff.approvals) < signoff.needed:
            yield f"Sign-off {signoff.pk} is shown as approved without its approvals."


def _is_as_recorded(seat: Seat) -> bool:
    if seat.event is None:
        return True
    details = getattr(seat.event, "details", None)
    recorded = details.entries if details else None
    return (seat.event.actor_id, recorded) == (seat.approver_id, seat.attestation)
