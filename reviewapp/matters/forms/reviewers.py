from dataclasses import asdict
from decimal import Decimal
from typing import Any

import yaml
from django import forms
from django.http import QueryDict
from django.utils.text import slugify

from reviewapp.llm.personas import DEFAULT_PANEL, Seat, shipped_personas
from reviewapp.matters.models import Rubric, TeamPersona
from reviewapp.review.request import PANELS

LONGEST_TEXT = 20_000


class LinesField(forms.CharField):
    """A list, typed one item to a line."""

    widget = forms.Textarea({"rows": 5})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> list[str]:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]


class PersonaForm(forms.Form):
    title = forms.CharField(label="Name", max_length=80)
    seat = forms.ChoiceField(
        label="When it reads",
        choices=[
            (Seat.COLD, "On the cold panel: it reads the draft as it was given"),
            (Seat.FINAL, "As a final reviewer: it reads the text that would go out"),
        ],
        initial=Seat.COLD,
        widget=forms.RadioSelect,
    )
    panels = forms.MultipleChoiceField(
        label="What it reads",
        choices=PANELS,
        initial=[DEFAULT_PANEL],
        widget=forms.CheckboxSelectMultiple,
    )
    brief = forms.CharField(
        help_text="Its stance and what it counts as a blocker, as you would brief a colleague.",
        max_length=LONGEST_TEXT,
        widget=forms.Textarea({"rows": 8}),
    )
    checklist = LinesField(
        help_text="One item to a line. Its receipt must answer each.", max_length=LONGEST_TEXT
    )
    shortcuts = LinesField(
        label="Shortcuts that it must not take",
        help_text="Optional. One to a line.",
        required=False,
        max_length=LONGEST_TEXT,
    )
    model = forms.CharField(
        help_text="Optional. Leave it empty to use the server’s.", required=False, max_length=200
    )

    def __init__(self, data: QueryDict | None, *, instance: TeamPersona) -> None:
        initial = asdict(instance.persona) if instance.markdown else None
        super().__init__(data, initial=initial)
        self.instance = instance

    def clean_title(self) -> str:
        title: str = self.cleaned_data["title"]
        others = self.instance.team.personas.exclude(pk=self.instance.pk)
        taken = {each.slug for each in shipped_personas()} | {each.slug for each in others}
        slug = slugify(title, allow_unicode=True)
        if not slug:
            raise forms.ValidationError("Use at least one letter or digit.")
        if slug in taken:
            raise forms.ValidationError("Another reviewer has this name. Choose a different one.")
        return title

    def unsaved(self) -> TeamPersona:
        front_matter = {name: value for name, value in self.cleaned_data.items() if value}
        brief = front_matter.pop("brief")
        self.instance.slug = slugify(front_matter["title"], allow_unicode=True)
        self.instance.markdown = f"---\n{yaml.safe_dump(front_matter)}---\n{brief}\n"
        return self.instance


class RubricForm(forms.ModelForm[Rubric]):
    text = forms.CharField(
        label="What a draft must meet",
        help_text="A house style, or a regulator’s list of requirements. One point to a line.",
        max_length=LONGEST_TEXT,
        widget=forms.Textarea({"rows": 12}),
    )

    class Meta:
        model = Rubric
        fields = ["name", "text"]

    def unsaved(self) -> Rubric:
        return self.instance


class SpendingCapForm(forms.Form):
    dollars = forms.DecimalField(
        label="Most that one review may spend, in US dollars",
        help_text="A review that reaches it stops, and says what was left undone.",
        min_value=Decimal("0.01"),
        max_digits=6,
        decimal_places=2,
    )
