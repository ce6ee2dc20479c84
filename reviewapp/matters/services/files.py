"""A matter's letter, sources and drafts. Reading is slow, so it is done before the lock."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from reviewapp.documents import limits
from reviewapp.documents.errors import UnreadableDocument
from reviewapp.documents.model import Document
from reviewapp.documents.reading import read
from reviewapp.documents.upload import Upload
from reviewapp.facts.kinds import recognise
from reviewapp.facts.sources import Kind
from reviewapp.matters.models import Matter, MatterFile, Version
from reviewapp.matters.naming import free_name, plain_name, suggested_title
from reviewapp.matters.selectors import files_of
from reviewapp.matters.services.changing import file_changed, matter_lock
from reviewapp.matters.services.refusals import refusal_note
from reviewapp.runs.files import StorageFailed, file_hold, file_store, files_release
from reviewapp.runs.models import StoredFile
from reviewapp.runs.readings import TeamReadings
from reviewapp.teams.errors import Refused
from reviewapp.teams.models import Team, User

Part = MatterFile.Part


class Edited(NamedTuple):
    """What a new version was made from, where it was not uploaded."""

    version: Version
    edits: int


@dataclass(frozen=True, slots=True)
class _Arrival:
    name: str
    content: bytes
    stored: StoredFile
    document: Document | None
    problem: str = ""


def version_add(
    *, matter: Matter, actor: User, name: str, content: bytes, edited: Edited | None = None
) -> Version:
    """The next version. It takes the place of one that was never reviewed."""
    arrival = _readable(matter.team, name, content)
    with transaction.atomic():
        matter_lock(matter)
        current = matter.current_version
        if edited and edited.version != current:
            raise Refused("There is a newer version of the letter. Go on from its review.")
        if current and current.letter.stored == arrival.stored:
            return current
        if current:
            _retire(matter, current.letter)
        version = Version.objects.create(
            matter=matter,
            number=matter.versions.count() + 1,
            letter=_file_create(matter, actor, Part.LETTER, arrival),
            author=actor,
            edits_accepted=edited.edits if edited else 0,
        )
        if arrival.document and not matter.title:
            matter.title = suggested_title(arrival.document)
            matter.save(update_fields=["title"])
        file_changed(version.letter, actor, "version_added", version=version.number)
        return version


def source_add(
    *,
    matter: Matter,
    actor: User,
    name: str,
    content: bytes,
    kind: Kind | None = None,
    internal: bool = False,
) -> MatterFile:
    """So that no review overlooks it, one that cannot be read is kept, and one refused is noted."""
    try:
        arrival = _take_in(matter.team, name, content)
        file = _add(matter, actor, Part.SOURCE, arrival, chosen_kind=kind or "", internal=internal)
    except Refused as refusal:
        refusal_note(matter=matter, actor=actor, name=plain_name(name), refusal=str(refusal))
        raise
    matter.refused_sources.filter(name=arrival.name).delete()
    # The matter may have held it already. Sending it again can mark it, and never unmarks it.
    kind, internal = kind or file.kind, internal or file.internal
    if (kind, internal) != (file.kind, file.internal):
        source_describe(file=file, actor=actor, kind=kind, internal=internal)
    return file


def draft_add(*, matter: Matter, actor: User, name: str, content: bytes) -> MatterFile:
    return _add(matter, actor, Part.DRAFT, _readable(matter.team, name, content))


@transaction.atomic
def source_describe(*, file: MatterFile, actor: User, kind: Kind | None, internal: bool) -> None:
    """A `kind` of None, or the one that was recognised, leaves it to be recognised."""
    chosen = "" if kind in (None, file.recognised_kind) else str(kind)
    if (chosen, internal) == (file.chosen_kind, file.internal):
        return
    matter_lock(file.matter)
    if files_of(file.matter).filter(pk=file.pk).update(chosen_kind=chosen, internal=internal):
        file.refresh_from_db()
        file_changed(file, actor, "source_described", kind=file.kind, internal=internal)


@transaction.atomic
def file_remove(*, file: MatterFile, actor: User) -> None:
    matter = file.matter
    matter_lock(matter)
    if file.part == Part.LETTER:
        raise Refused("The letter cannot be removed. Upload another in its place.")
    if files_of(matter).filter(pk=file.pk).exists():
        file_changed(file, actor, f"{file.part}_removed")
        _retire(matter, file)


def _take_in(team: Team, name: str, content: bytes) -> _Arrival:
    name = plain_name(name)
    try:
        if len(content) > limits.MAX_FILE_BYTES:
            Upload(content, name).check_size()
        stored = file_store(team=team, content=content)
    except UnreadableDocument as refusal:
        raise Refused(str(refusal)) from refusal
    except StorageFailed as failure:
        raise Refused(f"{name}: {failure}") from failure
    try:
        document = read(content, name, ocr=False, cache=TeamReadings(team))
    except UnreadableDocument as refusal:
        return _Arrival(name, content, stored, None, f"{refusal.cause} {refusal.cure}")
    return _Arrival(name, content, stored, document)


def _readable(team: Team, name: str, content: bytes) -> _Arrival:
    arrival = _take_in(team, name, content)
    if arrival.problem:
        raise Refused(f"{arrival.name}: {arrival.problem}")
    return arrival


@transaction.atomic
def _add(matter: Matter, actor: User, part: Part, arrival: _Arrival, **more: object) -> MatterFile:
    matter_lock(matter)
    if same := files_of(matter, part).filter(stored=arrival.stored, problem="").first():
        return same
    # Sending a good copy under the same name is the cure for a file that could not be read.
    for unreadable in files_of(matter, part).filter(name=arrival.name).exclude(problem=""):
        _retire(matter, unreadable, sparing=arrival.stored)
    if files_of(matter, Part.SOURCE, Part.DRAFT).count() >= limits.MAX_FILES:
        raise Refused(
            f"{arrival.name}: A matter holds at most {limits.MAX_FILES} files. "
            "Remove some that the letter does not rely on."
        )
    file = _file_create(matter, actor, part, arrival, **more)
    file_changed(file, actor, f"{part}_added")
    return file


def _file_create(
    matter: Matter, actor: User, part: Part, arrival: _Arrival, **more: object
) -> MatterFile:
    document = arrival.document
    return MatterFile.objects.create(
        matter=matter,
        part=part,
        name=free_name(arrival.name, set(files_of(matter).values_list("name", flat=True))),
        stored=file_hold(stored=arrival.stored, content=arrival.content),
        recognised_kind=recognise(document) if document and not document.awaits_ocr else "",
        problem=arrival.problem,
        added_by=actor,
        **more,
    )


def _retire(matter: Matter, file: MatterFile, *, sparing: StoredFile | None = None) -> None:
    """A file that no review read is erased, since it may have been uploaded by mistake."""
    if matter.legal_hold or file.reviews.exists():
        matter.files.filter(pk=file.pk).update(removed_at=timezone.now())
        return
    file.delete()
    if file.stored != sparing:
        files_release(team=matter.team, sha256s=[file.sha256])
