"""The review record, for a file or an auditor. Its JSON is a public format: only add to it."""

import subprocess
import sys
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from uuid import UUID

import msgspec
from django.template.loader import render_to_string
from django.utils import timezone

from reviewapp.audit.models import Event
from reviewapp.audit.selectors import events_about, head_of
from reviewapp.matters.models import Review
from reviewapp.review.report import Report
from reviewapp.review.wording import headline
from reviewapp.signoff.selectors import signoffs_of
from reviewapp.signoff.shapes import CommentEntry, Person, SignoffEntry, WaiverEntry
from reviewapp.teams.errors import Refused

TYPESETTER = Path(__file__).with_name("typesetter.py")
TYPESETTING_SECONDS = 120


@dataclass(frozen=True, slots=True, kw_only=True)
class TrailEntry:
    """`sealed` is exactly what was hashed, so that anyone can check `sha256`."""

    sealed: dict[str, object]
    sha256: str
    what: str
    by: Person | None
    at: datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    schema: int = 1
    exported_at: datetime
    team: str
    matter: UUID
    title: str
    version: int
    author: Person
    review: UUID
    reviewed_at: datetime | None
    is_current: bool
    headline: str
    report_sha256: str
    report: Report
    signoffs: list[SignoffEntry]
    waivers: list[WaiverEntry]
    comments: list[CommentEntry]
    audit_trail: list[TrailEntry]
    audit_head_sha256: str


def record_of(review: Review, report: Report) -> Record:
    matter, this_report = review.matter, {"report_sha256": review.report_sha256}
    return Record(
        exported_at=timezone.now(),
        team=matter.team.name,
        matter=matter.pk,
        title=str(matter),
        version=review.version.number,
        author=Person.of(review.version.author),
        review=review.pk,
        reviewed_at=review.run.finished_at,
        is_current=review.pk == matter.latest_review_id and not review.outdated,
        headline=headline(report),
        report_sha256=review.report_sha256,
        report=report,
        signoffs=[SignoffEntry.of(each) for each in signoffs_of(matter).filter(review=review)],
        waivers=[WaiverEntry.of(each) for each in review.waivers.filter(**this_report)],
        comments=[CommentEntry.of(each) for each in review.comments.filter(**this_report)],
        audit_trail=[_trail_entry(event) for event in events_about(matter, team=matter.team)],
        audit_head_sha256=head_of(matter.team).sha256,
    )


def _trail_entry(event: Event) -> TrailEntry:
    by = Person.of(event.actor) if event.actor else None
    return TrailEntry(
        sealed=event.sealed_fields, sha256=event.sha256, what=str(event), by=by, at=event.at
    )


def as_json(record: Record) -> bytes:
    return msgspec.json.format(msgspec.json.encode(record))


def as_pdf(record: Record) -> bytes:
    """Set in a process of its own, because PyMuPDF is not safe among threads."""
    page = render_to_string("signoff/record.html", {"record": record, "report": record.report})
    footer = f"Coldread review record {record.review}"
    try:
        return subprocess.run(
            [sys.executable, "-P", TYPESETTER, footer],
            input=page.replace("\0", "").encode(errors="replace"),
            capture_output=True,
            check=True,
            timeout=TYPESETTING_SECONDS,
        ).stdout
    except subprocess.SubprocessError as error:
        raise Refused("The PDF could not be made. Try again, or download the JSON.") from error
