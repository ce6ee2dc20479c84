from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import timezone

from reviewapp.signoff.conditions import Acknowledgement
from reviewapp.signoff.models import LONGEST_HOW, LONGEST_TEXT, Decision
from reviewapp.teams.models import User

SPARE_PLACES = 2


def _text(label: str, *, required: bool, help_text: str = "") -> forms.CharField:
    return forms.CharField(
        label=label,
        required=required,
        help_text=help_text,
        max_length=LONGEST_TEXT,
        widget=forms.Textarea({"rows": 3}),
    )


class RequestForm(forms.Form):
    """One list for each place, since the order of the approvers may matter."""

    in_order = forms.BooleanField(
        label="Ask them in this order",
        help_text="Each is asked once the one before has approved, and all must approve.",
        required=False,
    )
    note = _text("Note to the approvers (optional)", required=False)

    def __init__(self, *args: Any, eligible: Sequence[User], needed: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._eligible = {str(user.pk): user for user in eligible}
        places = range(1, min(len(eligible), needed + SPARE_PLACES) + 1)
        self._places = [f"approver_{place}" for place in places]
        people = [(pk, f"{user} ({user.email})") for pk, user in self._eligible.items()]
        for place, name in zip(places, self._places, strict=True):
            label = "Approver" if place == 1 else f"{ordinal(place)} approver"
            self.fields[name] = forms.ChoiceField(
                label=label if place <= needed else f"{label} (optional)",
                choices=[("", "Choose someone"), *people],
                required=place <= needed,
                initial=people[place - 1][0] if len(eligible) == needed else None,
                error_messages={"required": "Choose an approver."},
            )
        self.order_fields(self._places)
        if len(self._places) < 2:
            del self.fields["in_order"]

    def clean(self) -> dict[str, Any]:
        chosen = [self.cleaned_data.pop(name, "") for name in self._places]
        return self.cleaned_data | {"approvers": [self._eligible[pk] for pk in chosen if pk]}


class DecisionForm(forms.Form):
    acknowledged = forms.MultipleChoiceField(
        label="To approve, confirm that you have weighed each of these",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "These points have changed. Read them again."},
    )
    comment = _text("Comment", required=False, help_text="Needed unless you approve.")
    decision = forms.TypedChoiceField(label="Decision", choices=Decision.choices, coerce=Decision)

    def __init__(self, *args: Any, points: Sequence[Acknowledgement], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["acknowledged"]
        assert isinstance(field, forms.MultipleChoiceField)
        field.choices = [(point.key, point.text) for point in points]


class AboutReportForm(forms.Form):
    report_sha256 = forms.CharField(widget=forms.HiddenInput)


class OverrideForm(AboutReportForm):
    reason = _text(
        "Reason for the override", required=True, help_text="It is shown wherever the approval is."
    )


class RemarkForm(AboutReportForm):
    text = _text("Comment or reason", required=False)


class SentForm(forms.Form):
    on = forms.DateField(
        label="Sent on",
        initial=timezone.localdate,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )
    how = forms.CharField(
        label="How it was sent",
        help_text="Such as “certified mail”, with any tracking number.",
        max_length=LONGEST_HOW,
    )
