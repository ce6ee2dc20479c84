from django import forms
from django.http import Http404, QueryDict

from reviewapp.documents.model import Document, Span
from reviewapp.facts.contract import TermName, parse_value
from reviewapp.facts.understanding import correction_fault
from reviewapp.matters.display.passage import checksum


class PassageForm(forms.Form):
    """A place in a file's text, as an address gives it."""

    start = forms.IntegerField(min_value=0, required=False)
    end = forms.IntegerField(min_value=0, required=False)
    sum = forms.IntegerField(required=False)

    def span_in(self, document: Document) -> Span:
        """Empty where other words stand there now, as after an upgrade that reads differently."""
        if not self.is_valid():
            raise Http404
        start = min(self.cleaned_data["start"] or 0, len(document.text))
        span = Span(start, max(self.cleaned_data["end"] or 0, start))
        unmoved = self.cleaned_data["sum"] == checksum(span.of(document.text))
        return span if unmoved else Span(start, start)


class ValueForm(forms.Form):
    value = forms.CharField(label="The right value", max_length=500)

    def __init__(self, data: QueryDict | None, *, field: str, read: str) -> None:
        super().__init__(data, initial={"value": read})
        self.field = field
        scope, _, name = field.rpartition("/")[2].partition(".")
        self.term = TermName(name) if scope == "terms" else None
        if self.term:
            self.fields["value"].required = False
            self.fields["value"].help_text = "Leave it empty if the contract has no such term."

    def clean_value(self) -> str:
        value: str = self.cleaned_data["value"]
        if fault := correction_fault(self.field, value):
            raise forms.ValidationError(fault)
        if self.term and value and parse_value(self.term, value) is None:
            raise forms.ValidationError(
                "No check could use this. Give the period, date, sum or rate that the term sets, "
                "such as “90 days”, “1 March 2030” or “20%”."
            )
        return value


class AssumptionForm(forms.Form):
    correction = forms.CharField(
        label="What really happened",
        help_text="Write it as a fact, with its dates: who did what, when and how.",
        max_length=5000,
        widget=forms.Textarea({"rows": 5}),
        error_messages={"required": "Say what happened, so that the reviewers can weigh it."},
    )
