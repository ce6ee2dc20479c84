"""The fetch stage: one job for each URL that the draft cites and the user has not supplied."""

from reviewapp.citations.errors import NotFetched
from reviewapp.citations.snapshots import Snapshot, take_snapshot, uploaded_urls
from reviewapp.documents.errors import UnreadableDocument
from reviewapp.jobs.model import Delivery, Job, JobFailed
from reviewapp.review.dossier import Dossier
from reviewapp.review.stages import fetch_job, subject_of

CURE = "Add a copy of the page as a source."


def fetch_jobs(dossier: Dossier) -> list[Job]:
    supplied = uploaded_urls(dossier.uploaded) if dossier.urls else set()
    numbered = enumerate(dossier.urls, 1)
    return [fetch_job(number, url) for number, url in numbered if url not in supplied]


def fetch(job: Job, dossier: Dossier) -> Delivery[Snapshot]:
    try:
        snapshot = take_snapshot(_url_for(job, dossier), dossier.urls)
    except NotFetched as refusal:
        raise JobFailed(f"{refusal} {CURE}") from refusal
    except UnreadableDocument as error:
        raise JobFailed(f"{error.cause} {CURE}") from error
    moved = (
        (f"It redirected to {snapshot.final_url}",) if snapshot.final_url != snapshot.url else ()
    )
    return Delivery(snapshot, shortfall=" ".join(snapshot.document.unread) or None, notes=moved)


def fault_in_snapshot(snapshot: Snapshot, job: Job, dossier: Dossier) -> str | None:
    is_right = snapshot.is_intact and snapshot.url == _url_for(job, dossier)
    return None if is_right else "The stored copy is not of the page that was to be opened."


def _url_for(job: Job, dossier: Dossier) -> str:
    return dossier.urls[int(subject_of(job)) - 1]
