from django import forms
from django.utils import timezone

from reviewapp.batch.model import BadBatch
from reviewapp.batch.notes import parse_notes
from reviewapp.matters.forms.preparing import FilesField
from reviewapp.matters.models import MAX_NAME
from reviewapp.runpages.forms import NamedRunForm


class BatchForm(NamedRunForm):
    title = forms.CharField(
        label="Name of the job",
        max_length=MAX_NAME,
        required=False,
        help_text="Use the same name each time, and the last run’s notes carry over.",
    )
    sheet = forms.FileField(
        label="Receivables sheet",
        help_text="It needs a customer, a due date, and a balance or an amount billed.",
        error_messages={"required": "Choose the sheet.", "empty": "The file is empty."},
    )
    drafts = FilesField(required=False, help_text="Optional. Reminders that you want checked.")
    template = forms.FileField(
        required=False,
        help_text="Optional. For overdue rows with no draft. With neither, a plain one is used.",
    )
    as_of = forms.DateField(
        label="Overdue as of",
        initial=timezone.localdate,
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )
    sender = forms.CharField(label="Signed by", max_length=MAX_NAME, required=False)


class NotesForm(forms.Form):
    notes = forms.CharField(
        label="Notes for the next run",
        help_text="The drafter and the tracing see these. A cold reviewer never does.",
        required=False,
        widget=forms.Textarea({"rows": 14, "spellcheck": "false"}),
    )

    def clean_notes(self) -> str:
        notes: str = self.cleaned_data["notes"].replace("\r\n", "\n")
        try:
            parse_notes(notes)
        except BadBatch as fault:
            raise forms.ValidationError(str(fault)) from fault
        return notes
