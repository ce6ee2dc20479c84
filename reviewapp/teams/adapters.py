"""Where allauth is told who may sign up, how mail goes out and how things are worded."""

from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from allauth.account.adapter import DefaultAccountAdapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base import AuthProcess
from django.http import HttpRequest

from reviewapp.mail.services import Content, mail_queue
from reviewapp.teams.models import User
from reviewapp.teams.selectors import open_invitations
from reviewapp.teams.services import invitation_sign_up


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": "That address and password do not match. Check both.",
        "incorrect_code": "That code is not right. Enter the one that your app shows now.",
        "incorrect_password": "That password is not right.",
        "too_many_login_attempts": "Too many attempts have failed. Try again in five minutes.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        """Not of someone with nothing to be asked for, who could never turn on two-factor."""
        can_be_asked = self.get_reauthentication_methods(self.request.user)
        return bool(can_be_asked and super().is_reauthentication_required(app=app, **kwargs))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        mail = self.render_mail(template_prefix, email, context)
        content = Content(subject=mail.subject, paragraphs=mail.body.split("\n\n"))
        mail_queue(occasion=f"account:{uuid4()}", address=email, content=content)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        content = Content(
            subject="Reset your Coldread password",
            paragraphs=[
                "Someone asked to reset the password of your Coldread account.",
                "If it was not you, ignore this mail. Your password stays as it is.",
            ],
            action="Choose a new password",
            path=urlsplit(context["password_reset_url"]).path,
            secret=True,
        )
        mail_queue(occasion=f"password:{uuid4()}", address=email, content=content)


class SingleSignOnAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """Someone new gets in only by an invitation to an address that the provider vouches for."""
        if sociallogin.is_existing or sociallogin.state.get("process") != AuthProcess.LOGIN:
            return
        verified = [each.email.lower() for each in sociallogin.email_addresses if each.verified]
        if invitation := open_invitations().filter(email__in=verified).first():
            name = sociallogin.user.name or invitation.email
            user = invitation_sign_up(invitation=invitation, name=name, password=None)
            sociallogin.connect(request, user)

    def populate_user(
        self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]
    ) -> User:
        user: User = super().populate_user(request, sociallogin, data)
        user.name = (data.get("name") or "")[: User._meta.get_field("name").max_length]
        return user
