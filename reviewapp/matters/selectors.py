from decimal import Decimal

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from reviewapp.documents.model import Document
from reviewapp.documents.reading import read
from reviewapp.facts.sources import Correction, Kind
from reviewapp.llm.config import Engine, default_engine
from reviewapp.llm.meter import DEFAULT_CAP
from reviewapp.matters.models import Matter, MatterFile, Review, SpendingCap
from reviewapp.review.estimate import estimate
from reviewapp.review.request import Level, ReviewRequest, SourceRef
from reviewapp.runs.files import file_read
from reviewapp.runs.readings import TeamReadings
from reviewapp.teams.models import Membership, Role, Team, User


def matters_visible_to(user: User, *, with_deleted: bool = False) -> QuerySet[Matter]:
    """Those of the user's teams. A restricted one shows to its named members and to owners."""
    in_team = Membership.objects.filter(user=user, team=OuterRef("team"))
    named = Matter.members.through.objects.filter(user=user, matter=OuterRef("pk"))
    matters = Matter.objects.filter(
        Exists(in_team),
        Q(restricted=False) | Exists(named) | Exists(in_team.filter(role=Role.OWNER)),
    )
    return matters if with_deleted else matters.filter(deleted_at=None)


def matters_matching(matters: QuerySet[Matter], words: str) -> QuerySet[Matter]:
    """Each word must be in the title, the party, the author's name or a file's name."""
    for word in words.split():
        files = MatterFile.objects.filter(matter=OuterRef("pk"), name__icontains=word)
        matters = matters.filter(
            Q(title__icontains=word)
            | Q(acting_for__icontains=word)
            | Q(created_by__name__icontains=word)
            | Exists(files)
        )
    return matters


def files_of(matter: Matter, *parts: MatterFile.Part) -> QuerySet[MatterFile]:
    """Those that the next review would read."""
    files = matter.files.filter(removed_at=None).select_related("stored")
    return files.filter(part__in=parts) if parts else files


def reviews_of(matter: Matter) -> QuerySet[Review]:
    """The latest first."""
    reviews = Review.objects.filter(version__matter=matter).order_by("-created_at")
    return reviews.select_related("run", "requested_by", "version__letter__stored")


def review_before(review: Review) -> Review | None:
    earlier = reviews_of(review.matter).filter(created_at__lt=review.created_at)
    return earlier.exclude(verdict="").first()


def document_of(file: MatterFile) -> Document:
    """From the team's cache where it was read before. It never waits for OCR."""
    return read(file_read(file.stored), file.name, ocr=False, cache=TeamReadings(file.matter.team))


def corrections_of(file: MatterFile) -> tuple[Correction, ...]:
    latest = {each.field: each for each in file.corrections.all()}
    return tuple(Correction(each.field, each.value, str(each.author)) for each in latest.values())


def engine_of(matter: Matter) -> Engine:
    return Engine.RULES if matter.rules_only else default_engine()


def spending_cap_of(team: Team) -> Decimal:
    cap = SpendingCap.objects.filter(team=team).first()
    return cap.dollars if cap else DEFAULT_CAP


def cost_estimate(matter: Matter) -> Decimal | None:
    """None until there is a letter, and where the model's price is not known."""
    if (version := matter.current_version) is None:
        return None
    sources = files_of(matter, MatterFile.Part.SOURCE).filter(problem="")
    return estimate(document_of(version.letter), map(document_of, sources))


def review_request(matter: Matter, letter: MatterFile) -> ReviewRequest:
    sources = files_of(matter, MatterFile.Part.SOURCE).prefetch_related("corrections__author")
    return ReviewRequest(
        letter=letter.ref,
        sources=tuple(map(_source_ref, sources)),
        drafts=tuple(draft.ref for draft in files_of(matter, MatterFile.Part.DRAFT)),
        requested_on=timezone.localdate(),
        send_date=matter.send_date,
        acting_for=matter.acting_for,
        engine=engine_of(matter),
        level=Level(matter.level),
        panel=matter.panel,
        extra_personas=tuple(each.persona for each in matter.team.personas.all()),
        rubric=matter.rubric.text if matter.rubric else "",
        notes=matter.notes,
        fetch=matter.team.may_fetch_urls,
    )


def _source_ref(file: MatterFile) -> SourceRef:
    kind = Kind(file.chosen_kind) if file.chosen_kind else None
    return SourceRef(file.ref, kind, file.internal, corrections_of(file))
