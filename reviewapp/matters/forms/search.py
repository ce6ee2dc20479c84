from django import forms
from django.db.models import QuerySet

from reviewapp.matters.display.labels import VERDICTS
from reviewapp.matters.models import MAX_NAME, Matter
from reviewapp.matters.selectors import matters_matching


class SearchForm(forms.Form):
    q = forms.CharField(
        required=False,
        max_length=MAX_NAME,
        widget=forms.SearchInput(
            {"aria-label": "Search matters", "placeholder": "Title, party, author or file name"}
        ),
    )
    verdict = forms.ChoiceField(
        required=False,
        choices=[("", "Any verdict"), *((each, badge.label) for each, badge in VERDICTS.items())],
        widget=forms.Select({"aria-label": "Verdict"}),
    )

    def narrow(self, matters: QuerySet[Matter]) -> QuerySet[Matter]:
        if not self.is_valid():
            return matters.none()
        if verdict := self.cleaned_data["verdict"]:
            matters = matters.filter(latest_review__verdict=verdict)
        return matters_matching(matters, self.cleaned_data["q"])
