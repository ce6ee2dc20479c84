from collections.abc import Iterable

from django.db.models import Q, QuerySet, prefetch_related_objects
from django.utils import timezone

from reviewapp.matters.models import Matter, Review
from reviewapp.matters.selectors import matters_visible_to
from reviewapp.signoff.models import Comment, Seat, Signoff, State, Waiver
from reviewapp.signoff.policy import has_role, writers_of
from reviewapp.teams.models import Role, Team, User


def signoffs_visible_to(user: User, team: Team) -> QuerySet[Signoff]:
    """The latest first."""
    return _in_full(Signoff.objects.filter(matter__in=matters_visible_to(user).filter(team=team)))


def signoffs_of(matter: Matter) -> QuerySet[Signoff]:
    return _in_full(matter.signoffs.all())


def signoff_on(review: Review) -> Signoff | None:
    """The latest. One that was sent stays the last word on its review."""
    signoffs = review.signoffs.all()
    # Most reviews have none, and the full query is slow to build.
    return _in_full(signoffs).first() if signoffs.exists() else None


def listed_signoff(matter: Matter, among: Iterable[Matter]) -> Signoff | None:
    """That of the matter's latest review, fetched once for a whole list of matters."""
    reviews = [each.latest_review for each in among if each.latest_review]
    prefetch_related_objects(reviews, "signoffs", "waivers__author")
    return next(iter(matter.latest_review.signoffs.all()), None) if matter.latest_review else None


def waiting_for(user: User, team: Team) -> QuerySet[Signoff]:
    """The longest wait first."""
    turns = Seat.objects.filter(approver=user, decision="").exclude(asked_at=None)
    # Every page asks. Mostly there is none, and the full query is slow to build.
    if not turns.filter(signoff__recorded_state=State.WAITING).exists():
        return Signoff.objects.none()
    waiting = signoffs_visible_to(user, team).filter(
        Q(lapses_at=None) | Q(lapses_at__gt=timezone.now()),
        recorded_state=State.WAITING,
        pk__in=turns.values("signoff"),
    )
    return waiting.reverse()


def seat_of(user: User, signoff: Signoff) -> Seat | None:
    return next((seat for seat in signoff.seats.all() if seat.approver_id == user.pk), None)


def parties_to(signoff: Signoff) -> set[User]:
    """Those who wrote the letter, asked for its sign-off, or have been asked."""
    asked = {seat.approver for seat in signoff.seats.all() if seat.asked_at}
    return {signoff.asked_by, *writers_of(signoff.review.version), *asked}


def may_withdraw(user: User, signoff: Signoff) -> bool:
    role = Role.AUTHOR if user in parties_to(signoff) else Role.OWNER
    return has_role(user, signoff.matter, role)


def was_rejected(review: Review) -> bool:
    """By the letter's hash, so that neither a new review nor other approvers undo a rejection."""
    rejected = review.matter.signoffs.filter(recorded_state=State.REJECTED)
    return rejected.filter(letter_sha256=review.version.letter.sha256).exists()


def waivers_on(review: Review) -> list[Waiver]:
    """Those in force."""
    in_force = review.waivers.filter(report_sha256=review.report_sha256, withdrawn_at=None)
    return list(in_force.select_related("author"))


def waivers_behind(signoff: Signoff) -> list[Waiver]:
    """Withdrawn ones too, since an approval may have rested on them."""
    waivers = signoff.review.waivers.all()
    return [each for each in waivers if each.report_sha256 == signoff.report_sha256]


def overrides_behind(signoff: Signoff) -> list[Waiver]:
    return [each for each in waivers_behind(signoff) if each.is_override]


def remarks_on(review: Review, finding_id: str) -> tuple[list[Comment], Waiver | None]:
    """A finding's discussion and its dismissal, fetched once for all of a review's findings."""
    prefetch_related_objects([review], "comments__author", "waivers__author")
    key = (review.report_sha256, finding_id)
    comments = [c for c in review.comments.all() if (c.report_sha256, c.finding_id) == key]
    waivers = [w for w in review.waivers.all() if (w.report_sha256, w.finding_id) == key]
    return comments, next((each for each in waivers if not each.withdrawn_at), None)


def _in_full(signoffs: QuerySet[Signoff]) -> QuerySet[Signoff]:
    return signoffs.select_related(
        "asked_by", "marked_sent_by", "matter__team", "review__run", "review__version"
    ).prefetch_related("seats__approver", "seats__event", "review__waivers__author")
