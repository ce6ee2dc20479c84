"""The names that a review's files go by in its jobs."""

from reviewapp.jobs.model import FileRef
from reviewapp.review.request import ReviewRequest

LETTER = "letter"


def source_slots(request: ReviewRequest) -> list[str]:
    return [f"source-{number}" for number in range(1, len(request.sources) + 1)]


def draft_slots(request: ReviewRequest) -> list[str]:
    return [f"draft-{number}" for number in range(1, len(request.drafts) + 1)]


def files_by_slot(request: ReviewRequest) -> dict[str, FileRef]:
    slots = [LETTER, *source_slots(request), *draft_slots(request)]
    files = [request.letter, *(source.file for source in request.sources), *request.drafts]
    return dict(zip(slots, files, strict=True))
