"""allauth's forms in the product's words, and a user's own choices."""

from typing import Any

from allauth.account import forms as allauth
from django import forms

from reviewapp.mail.models import Topic
from reviewapp.teams.forms.joining import PASSWORD_RULE

WORDING = {
    "login": ("E-mail address", ""),
    "email": ("E-mail address", ""),
    "password": ("Password", ""),
    "oldpassword": ("Current password", ""),
    "password1": ("New password", PASSWORD_RULE),
    "password2": ("New password, again", ""),
}


class Reworded(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label, field.help_text = WORDING[name]
            field.widget.attrs.pop("placeholder", None)


class LoginForm(Reworded, allauth.LoginForm):  # type: ignore[misc]
    pass


class ReauthenticateForm(Reworded, allauth.ReauthenticateForm):  # type: ignore[misc]
    pass


class ChangePasswordForm(Reworded, allauth.ChangePasswordForm):  # type: ignore[misc]
    pass


class SetPasswordForm(Reworded, allauth.SetPasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordForm(Reworded, allauth.ResetPasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordKeyForm(Reworded, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class TopicsForm(forms.Form):
    topics = forms.MultipleChoiceField(
        label="Mail me when",
        choices=Topic.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
