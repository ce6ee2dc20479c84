from collections.abc import Callable

from django import forms

from reviewapp.teams.errors import Refused


def submitted(form: forms.BaseForm, service: Callable[..., object], /, **arguments: object) -> bool:
    """Calls a service with a valid form's values. Its refusal becomes the form's error."""
    if not form.is_valid():
        return False
    try:
        service(**form.cleaned_data, **arguments)
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return False
    return True
