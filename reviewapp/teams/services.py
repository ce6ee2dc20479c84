from django.db import IntegrityError, transaction

from reviewapp.teams.models import Installation, Membership, Role, Team, User


class AlreadySetUp(Exception):
    def __str__(self) -> str:
        return "This install already has an owner. Sign in, or ask them to invite you."


@transaction.atomic
def installation_set_up(*, name: str, email: str, password: str, team_name: str) -> User:
    try:
        Installation.objects.create()
    except IntegrityError:
        raise AlreadySetUp from None
    owner = User.objects.create_user(email=email, name=name, password=password)
    team = Team.objects.create(name=team_name)
    Membership.objects.create(team=team, user=owner, role=Role.OWNER)
    return owner
