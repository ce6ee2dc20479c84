from argparse import ArgumentParser
from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse

from reviewapp.teams.models import User
from reviewapp.teams.services import two_factor_remove


class Command(BaseCommand):
    help = "Prints a link with which a user chooses a new password, for when mail does not work."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")
        parser.add_argument(
            "--remove-two-factor", action="store_true", help="for a lost phone and recovery codes"
        )

    def handle(self, *, email: str, remove_two_factor: bool, **options: Any) -> None:
        user = User.objects.filter(email=email.lower()).first()
        if user is None:
            raise CommandError(f"No account has the address {email}. Check its spelling.")
        if remove_two_factor:
            two_factor_remove(user=user)
        key = [user_pk_to_url_str(user), default_token_generator.make_token(user)]
        self.stdout.write(settings.BASE_URL + reverse("account_reset_password_from_key", args=key))
