from collections.abc import Sequence
from pathlib import PurePosixPath

from django.db import transaction

from reviewapp.matters.models import Review
from reviewapp.matters.selectors import document_of
from reviewapp.matters.services.changing import matter_lock
from reviewapp.matters.services.files import version_add
from reviewapp.matters.services.reviews import review_start
from reviewapp.review.report import ReportEdit
from reviewapp.runs.files import file_read
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import User


def revision_accept(*, review: Review, actor: User, edits: Sequence[ReportEdit]) -> Review:
    """The letter with these edits becomes the next version, and gets the whole review."""
    from reviewapp.redline.tracked import accepted

    if not edits:
        raise Refused("No edit was accepted, so the letter is as it was. Accept at least one.")
    matter, letter = review.matter, review.version.letter
    content = accepted(file_read(letter.stored), document_of(letter), [e.edit for e in edits])
    with transaction.atomic():
        matter_lock(matter)
        if matter.current_version != review.version:
            raise Refused("There is a newer version of the letter. Go on from its review.")
        name = PurePosixPath(letter.name).with_suffix(".docx").name
        version_add(
            matter=matter, actor=actor, name=name, content=content, edits_accepted=len(edits)
        )
        return review_start(matter=matter, actor=actor)
