from django import forms
from django.http import QueryDict

from reviewapp.matters.models import Matter
from reviewapp.teams.models import User


class AccessForm(forms.Form):
    restricted = forms.BooleanField(
        label="Restrict this matter to named members",
        help_text="You and the team’s owners keep access. Others do not see that it exists.",
        required=False,
    )
    members = forms.ModelMultipleChoiceField(
        User.objects.none(),
        label="Named members",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: QueryDict | None, *, matter: Matter) -> None:
        initial = {"restricted": matter.restricted, "members": matter.members.all()}
        super().__init__(data, initial=initial)
        members = self.fields["members"]
        assert isinstance(members, forms.ModelMultipleChoiceField)
        members.queryset = User.objects.filter(memberships__team=matter.team).order_by("name")

    def named_members(self) -> list[User] | None:
        return list(self.cleaned_data["members"]) if self.cleaned_data["restricted"] else None
