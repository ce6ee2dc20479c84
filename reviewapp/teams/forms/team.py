from typing import Any

from django import forms
from django.core.validators import RegexValidator

from reviewapp.teams.models import Role

MOST_APPROVALS = 10

ROLE_CHOICES = [
    (Role.VIEWER, "Viewer: reads matters and their records"),
    (Role.AUTHOR, "Author: also uploads, reviews and asks for sign-off"),
    (Role.APPROVER, "Approver: also approves letters and dismisses findings"),
    (Role.OWNER, "Owner: also overrides a verdict, and manages the team"),
]


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        label="Role",
        choices=ROLE_CHOICES,
        coerce=Role,
        initial=Role.AUTHOR,
        widget=forms.RadioSelect,
    )


class InvitationForm(RoleForm):
    field_order = ["email", "role"]

    email = forms.EmailField(label="E-mail address", max_length=254)


class TeamNameForm(forms.Form):
    name = forms.CharField(label="Name of the firm or team", max_length=150)


class SettingsForm(TeamNameForm):
    """Each field is one of Team's."""

    approvals_needed = forms.IntegerField(
        label="Approvals that a letter needs", min_value=1, max_value=MOST_APPROVALS
    )
    large_sum = forms.DecimalField(
        label="Ask for more above", min_value=0, max_digits=15, decimal_places=2, required=False
    )
    large_sum_currency = forms.CharField(
        label="Currency",
        validators=[RegexValidator(r"^[A-Za-z]{3}\Z", "Use a three-letter code, such as USD.")],
    )
    approvals_needed_for_large_sum = forms.IntegerField(
        label="Approvals above that sum", min_value=1, max_value=MOST_APPROVALS
    )
    approval_lasts_days = forms.IntegerField(
        label="Days until an approval lapses", min_value=1, max_value=365
    )
    remind_after_hours = forms.IntegerField(
        label="Hours until an approver is reminded", min_value=1, max_value=720
    )
    may_approve_alone = forms.BooleanField(
        label="While I am the only member, let me approve my own letters",
        help_text="The record of each such approval says so.",
        required=False,
    )
    mail_holds_findings = forms.BooleanField(
        label="Put the matter’s title and its findings in mail",
        help_text="Otherwise mail holds a link and nothing about the matter.",
        required=False,
    )
    may_fetch_urls = forms.BooleanField(
        label="Let reviewers open the web addresses that a letter cites",
        help_text="Each site that is opened learns that this server looked at it.",
        required=False,
    )
    requires_two_factor = forms.BooleanField(
        label="Require two-factor sign-in of every member",
        help_text="A member who has not set it up sees no matters, and their API tokens stop.",
        required=False,
    )

    def clean_large_sum_currency(self) -> str:
        return str(self.cleaned_data["large_sum_currency"]).upper()

    def clean(self) -> dict[str, Any]:
        values, above = self.cleaned_data, "approvals_needed_for_large_sum"
        if values.get(above, MOST_APPROVALS) < values.get("approvals_needed", 1):
            if values.get("large_sum") is None:
                values[above] = values["approvals_needed"]
            else:
                self.add_error(above, "A large sum needs at least as many approvals as any other.")
        return values
