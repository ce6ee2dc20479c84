from django import forms

from reviewapp.documents import limits
from reviewapp.llm.config import Engine, default_engine
from reviewapp.matters.models import MAX_NAME


class NamedRunForm(forms.Form):
    title = forms.CharField(label="Name", max_length=MAX_NAME, required=False)
    rules_only = forms.BooleanField(
        label="Use the built-in checks only",
        required=False,
        help_text="None of these documents is then sent to a model.",
    )

    def clean(self) -> None:
        if sum(len(files) for _, files in self.files.lists()) > limits.MAX_FILES:
            raise forms.ValidationError(f"Send at most {limits.MAX_FILES} files at a time.")

    @property
    def engine(self) -> Engine:
        return Engine.RULES if self.cleaned_data["rules_only"] else default_engine()
