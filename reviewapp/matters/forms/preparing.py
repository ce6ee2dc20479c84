from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict

from reviewapp.facts.sources import Kind
from reviewapp.llm.personas import DEFAULT_PANEL
from reviewapp.matters.display.labels import KINDS, LEVELS
from reviewapp.matters.models import MAX_NAME, Matter, MatterFile, Rubric
from reviewapp.matters.services.matters import OPTION_NAMES, Options
from reviewapp.review.request import PANELS, Level
from reviewapp.teams.models import Team


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.Field):
    """Takes any files. Each is judged alone later, so that a bad one does not lose the rest."""

    widget = FilesInput

    def to_python(self, value: Sequence[UploadedFile] | None) -> list[UploadedFile]:
        return list(value or ())


def _text_field(label: str, rows: int, help_text: str = "") -> forms.CharField:
    widget = forms.Textarea({"rows": rows})
    return forms.CharField(label=label, help_text=help_text, required=False, widget=widget)


class PrepareForm(forms.Form):
    """The whole page. It is sent at each change, so that nothing dropped or typed is lost."""

    key = forms.UUIDField(required=False, widget=forms.HiddenInput)
    letter = forms.FileField(label="Letter", required=False, allow_empty_file=True)
    letter_text = _text_field("Text of the letter", rows=10)
    sources = FilesField(label="Sources", required=False)
    source_text = _text_field("Text of a source", rows=6)
    drafts = FilesField(
        label="Earlier drafts",
        required=False,
        help_text="Optional. They show if a sound line was cut. The cold panel never sees them.",
    )

    title = forms.CharField(
        label="Matter name",
        required=False,
        max_length=MAX_NAME,
        widget=forms.TextInput({"placeholder": "From the letter’s subject"}),
    )
    acting_for = forms.CharField(
        label="We act for",
        required=False,
        max_length=MAX_NAME,
        widget=forms.TextInput({"placeholder": "The letter’s sender"}),
    )
    send_date = forms.DateField(
        label="Send date",
        required=False,
        help_text="Leave it empty to use the letter’s date.",
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
        error_messages={"invalid": "Give a day, month and year, or leave it empty."},
    )
    panel = forms.ChoiceField(label="Kind of draft", choices=PANELS, required=False)
    level = forms.TypedChoiceField(
        label="Level of review",
        choices=[(level.value, name) for level, name in LEVELS.items()],
        coerce=int,
        required=False,
        help_text="Keep to 3 for anything legal or financial.",
    )
    rubric = forms.ModelChoiceField(Rubric.objects.none(), required=False, empty_label="None")
    notes = _text_field(
        "Addresses of cited sources",
        rows=2,
        help_text="Only web addresses given here or in the draft may be opened.",
    )
    rules_only = forms.BooleanField(
        label="Use the built-in checks only",
        required=False,
        help_text="No document of this matter is sent to a model.",
    )

    def __init__(
        self, data: QueryDict | None, files: Any = None, *, team: Team, matter: Matter | None
    ) -> None:
        initial = {name: getattr(matter or Options(), name) for name in OPTION_NAMES}
        initial |= {"title": matter.title if matter else "", "key": uuid4()}
        super().__init__(data, files, initial=initial)
        rubrics = self.fields["rubric"]
        assert isinstance(rubrics, forms.ModelChoiceField)
        rubrics.queryset = team.rubrics.all()

    def clean(self) -> None:
        if self.cleaned_data.get("letter") and self.cleaned_data.get("letter_text"):
            self.add_error("letter_text", "Give the letter as a file or as text, not as both.")

    def options(self) -> Options:
        given = {name: self.cleaned_data[name] for name in OPTION_NAMES}
        given["panel"] = given["panel"] or DEFAULT_PANEL
        given["level"] = given["level"] or Level.ADVERSARIAL
        return Options(**given)


class SourceForm(forms.Form):
    """One row of the list of sources."""

    internal = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict | None, *, file: MatterFile) -> None:
        initial = {"kind": file.kind, "internal": file.internal}
        super().__init__(data, prefix=str(file.pk), initial=initial)
        self.file = file
        unknown = [] if file.recognised_kind else [("", "Scan, not yet read")]
        self.fields["kind"] = forms.TypedChoiceField(
            choices=[*unknown, *KINDS.items()],
            coerce=Kind,
            empty_value=None,
            required=False,
            widget=forms.Select({"aria-label": f"Kind of {file.name}"}),
        )
        self.fields["internal"].widget.attrs["aria-label"] = f"{file.name} is internal"

    @property
    def was_on_the_page(self) -> bool:
        """An unticked box sends nothing, so it takes the kind to tell it from a new row."""
        return self.add_prefix("kind") in self.data
