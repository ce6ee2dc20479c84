from django import forms
from django.http import QueryDict

from reviewapp.matters.forms.preparing import FilesField
from reviewapp.matters.models import Matter
from reviewapp.matters.selectors import matters_visible_to
from reviewapp.runpages.forms import NamedRunForm
from reviewapp.teams.models import Team, User


class StatementsForm(NamedRunForm):
    statements = FilesField(
        help_text="PDFs, scans, photos or a bank’s own export, in any order.",
        error_messages={"required": "Choose at least one statement."},
    )


class UseAsSourceForm(forms.Form):
    matter = forms.ModelChoiceField(Matter.objects.none(), empty_label="Choose a matter")

    def __init__(self, data: QueryDict | None, *, team: Team, user: User) -> None:
        super().__init__(data)
        matters = self.fields["matter"]
        assert isinstance(matters, forms.ModelChoiceField)
        matters.queryset = matters_visible_to(user).filter(team=team).order_by("-updated_at")
