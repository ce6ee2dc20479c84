"""Who may approve a letter, and how many of them must."""

from dataclasses import dataclass

from reviewapp.facts.mentions.currencies import DOLLARS
from reviewapp.facts.mentions.money import Money, format_money, money_in
from reviewapp.matters.models import Matter, Version
from reviewapp.matters.selectors import matters_visible_to
from reviewapp.teams.models import Role, Team, User


@dataclass(frozen=True, slots=True)
class Quorum:
    count: int
    why: str = ""  # Where it is not the team's usual number.


def quorum_for(team: Team, letter: str) -> Quorum:
    if approves_alone(team):
        return Quorum(1, "The owner lets this team of one approve its own letters.")
    if why := _why_large(team, letter):
        return Quorum(team.approvals_needed_for_large_sum, why)
    return Quorum(team.approvals_needed)


def _why_large(team: Team, letter: str) -> str:
    """Every sum counts, so that the rule does not rest on telling which one is demanded."""
    if team.large_sum is None:
        return ""
    limit = format_money(team.large_sum, team.large_sum_currency)
    for money in sorted(money_in(letter), key=lambda each: -abs(each.amount)):
        named = format_money(abs(money.amount), money.currency)
        if not _may_be_in(team.large_sum_currency, money, letter):
            return f"The letter names {named}, which cannot be compared with the limit of {limit}."
        if abs(money.amount) > team.large_sum:
            return f"The letter names {named}, which is above the limit of {limit}."
    return ""


def _may_be_in(currency: str, money: Money, letter: str) -> bool:
    is_bare_dollar = letter.startswith("$", money.span.start)
    return money.currency in (None, currency) or (is_bare_dollar and currency in DOLLARS)


def approves_alone(team: Team) -> bool:
    return team.may_approve_alone and team.memberships.count() == 1


def writers_of(version: Version) -> set[User]:
    """Accepting suggested edits makes a new version, and leaves the letter its uploader's too."""
    writers = set()
    earlier = version.matter.versions.filter(number__lte=version.number).order_by("-number")
    for each in earlier.select_related("author"):
        writers.add(each.author)
        if not each.edits_accepted:
            break
    return writers


def has_role(user: User, matter: Matter, role: Role) -> bool:
    """In the matter's team, and with the matter open to them."""
    membership = user.memberships.filter(team=matter.team_id).first()
    if membership is None or not user.is_active or not Role(membership.role).covers(role):
        return False
    return matters_visible_to(user).filter(pk=matter.pk).exists()


def approvers_of(matter: Matter) -> list[User]:
    senior = [role for role in Role if role.covers(Role.APPROVER)]
    members = matter.team.memberships.filter(role__in=senior).select_related("user")
    users = (member.user for member in members.order_by("user__name", "pk"))
    return [user for user in users if has_role(user, matter, Role.APPROVER)]


def eligible_approvers(version: Version) -> list[User]:
    barred = set() if approves_alone(version.matter.team) else writers_of(version)
    return [user for user in approvers_of(version.matter) if user not in barred]
