from django import forms
from django.http import QueryDict

from reviewapp.documents.quotes import locate
from reviewapp.evaluation.matter import KnownError
from reviewapp.matters.display.labels import FAMILIES, VERDICTS
from reviewapp.review.report import Report, Verdict


class CaseForm(forms.Form):
    """The right answer for a review, to be saved with its files."""

    verdict = forms.TypedChoiceField(
        label="The right verdict",
        choices=[(verdict, badge.label) for verdict, badge in VERDICTS.items()],
        coerce=Verdict,
    )
    letter_quote = forms.CharField(
        label="Wrong words that the review missed",
        help_text="Optional. Copy them from the letter.",
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )
    family = forms.ChoiceField(label="Kind of fault", choices=list(FAMILIES.items()))
    truth = forms.CharField(
        label="What is right", required=False, widget=forms.Textarea({"rows": 3})
    )

    def __init__(self, data: QueryDict | None, *, report: Report) -> None:
        super().__init__(data, initial={"verdict": report.verdict})
        self.letter = report.letter.text

    def clean_letter_quote(self) -> str:
        if not (quote := self.cleaned_data["letter_quote"]):
            return ""
        if (span := locate(quote, self.letter)) is None:
            raise forms.ValidationError("These words are not in the letter. Copy them exactly.")
        return span.of(self.letter)

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("letter_quote") and given.get("verdict") is Verdict.READY:
            self.add_error("verdict", "A letter with a fault is not ready. Choose another verdict.")

    def missed(self) -> KnownError | None:
        given = {name: self.cleaned_data[name] for name in ("family", "letter_quote", "truth")}
        return KnownError(**given) if given["letter_quote"] else None
