from reviewapp.teams.models import Installation, Membership, User


def is_set_up() -> bool:
    return Installation.objects.exists()


def current_membership(user: User, chosen_team: str | None) -> Membership | None:
    """In the team that the user chose, or else in the first that they joined."""
    memberships = list(user.memberships.select_related("team").order_by("created_at", "pk"))
    chosen = [each for each in memberships if str(each.team_id) == chosen_team]
    return next(iter(chosen or memberships), None)
