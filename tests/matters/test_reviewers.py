from decimal import Decimal

import pytest
from django.urls import reverse

from reviewapp.matters.models import Rubric, TeamPersona

PERSONA = {
    "title": "Insurer: claims desk",
    "seat": "cold",
    "panels": ["letter"],
    "brief": "You look for admissions.\r\n---\r\nThey void the cover.",
    "checklist": "No liability is admitted.\r\n\r\n- The policy: is it named?",
}


@pytest.fixture
def as_owner(client, owner):
    client.force_login(owner)
    return client


def test_a_teams_reviewer_rubric_and_cap_reach_the_review(as_owner, matter, model, run_review):
    as_owner.post(reverse("matters:new-persona"), PERSONA)
    as_owner.post(reverse("matters:new-rubric"), {"name": "House", "text": "Never say sorry."})
    as_owner.post(reverse("matters:reviewers"), {"dollars": "7.50"})
    as_owner.post(reverse("matters:prepare", args=[matter.pk]), {"rubric": Rubric.objects.get().pk})
    review = run_review(matter)
    [call] = (call for call in model.calls if call.role == PERSONA["title"])
    assert "- The policy: is it named?" in call.text
    assert "They void the cover." in call.text
    assert any("Never say sorry." in call.text for call in model.calls)
    assert review.run.cap == Decimal("7.50")


def test_a_reviewer_is_edited_as_it_was_typed_and_deleted(as_owner):
    as_owner.post(reverse("matters:new-persona"), PERSONA)
    url = reverse("matters:persona", args=[TeamPersona.objects.get().pk])
    assert "No liability is admitted.\n- The policy" in as_owner.get(url).text
    as_owner.post(url, PERSONA | {"seat": "final"})
    assert TeamPersona.objects.get().persona.seat == "final"
    as_owner.post(url, {"delete": ""})
    assert not TeamPersona.objects.exists()


@pytest.mark.parametrize("fault", [{"title": "Auditor"}, {"title": "!!"}, {"checklist": " \n "}])
def test_a_reviewer_needs_a_name_of_its_own_and_a_checklist(as_owner, fault):
    response = as_owner.post(reverse("matters:new-persona"), PERSONA | fault)
    assert set(response.context["form"].errors) == set(fault)


def test_another_teams_rubric_cannot_be_opened_or_chosen(as_owner, matter, other_team):
    rubric = Rubric.objects.create(team=other_team, name="Theirs", text="Secret.")
    assert as_owner.get(reverse("matters:rubric", args=[rubric.pk])).status_code == 404
    response = as_owner.post(reverse("matters:prepare", args=[matter.pk]), {"rubric": rubric.pk})
    assert "rubric" in response.context["form"].errors


def test_an_author_cannot_raise_the_cap(signed_in):
    assert signed_in.post(reverse("matters:reviewers"), {"dollars": "99"}).status_code == 403
