from collections.abc import Sequence
from pathlib import PurePosixPath

from reviewapp.matters.models import Review
from reviewapp.matters.selectors import document_of
from reviewapp.matters.services.files import Edited, version_add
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
    name = PurePosixPath(letter.name).with_suffix(".docx").name
    edited = Edited(review.version, len(edits))
    version_add(matter=matter, actor=actor, name=name, content=content, edited=edited)
    return review_start(matter=matter, actor=actor)
