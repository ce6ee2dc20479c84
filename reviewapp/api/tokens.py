import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from reviewapp.api.models import Token
from reviewapp.audit.services import record
from reviewapp.teams.models import Membership, User

PREFIX = "coldread_"  # Lets a secret scanner recognise one.
USE_NOTED_EVERY = timedelta(minutes=1)


@transaction.atomic
def token_create(*, membership: Membership, name: str) -> str:
    """Returns the secret, which is stored nowhere."""
    secret = PREFIX + secrets.token_urlsafe(32)
    token = membership.tokens.create(name=name, sha256=_digest(secret), ending=secret[-4:])
    _record(token, membership.user, "api_token_created")
    return secret


@transaction.atomic
def token_revoke(*, token: Token, actor: User) -> None:
    if Token.objects.filter(pk=token.pk).delete()[0]:
        _record(token, actor, "api_token_revoked")


def token_use(secret: str) -> Token | None:
    tokens = Token.objects.filter(sha256=_digest(secret), membership__user__is_active=True)
    token = tokens.select_related("membership__team", "membership__user").first()
    now = timezone.now()
    # Not on every request, or polling would keep taking the database's write lock.
    if token and (token.last_used_at is None or token.last_used_at < now - USE_NOTED_EVERY):
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


def _digest(secret: str) -> str:
    """A fast hash is enough for 256 random bits."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _record(token: Token, actor: User, action: str) -> None:
    team, details = token.membership.team, {"name": token.name, "of": token.membership.user.email}
    record(team=team, actor=actor, action=action, subject=team, details=details)
