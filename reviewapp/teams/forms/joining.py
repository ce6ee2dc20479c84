from django import forms
from django.contrib.auth.password_validation import validate_password

PASSWORD_RULE = "At least 10 characters."


class NameForm(forms.Form):
    name = forms.CharField(
        label="Your name", max_length=150, widget=forms.TextInput({"autocomplete": "name"})
    )


class JoinForm(NameForm):
    password = forms.CharField(
        label="Password",
        strip=False,
        help_text=PASSWORD_RULE,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class SetUpForm(JoinForm):
    field_order = ["name", "team_name", "email", "password"]

    team_name = forms.CharField(label="Firm or team", max_length=150)
    email = forms.EmailField(
        label="E-mail address",
        max_length=254,
        help_text="You sign in with this. Nothing is sent to it now.",
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
