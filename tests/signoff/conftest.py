import pytest

from reviewapp.teams.models import Role
from tests.support import panel, signing


@pytest.fixture
def reviewed(team, author, finish_runs):
    def run(*contents, by=author, **named):
        matter = signing.new_matter(team, by, *contents, **named)
        return signing.finished_review(matter, by, finish_runs)

    return run


@pytest.fixture
def ready(reviewed):
    review = reviewed()
    assert review.verdict == "ready", review.reason
    return review


@pytest.fixture
def stopped(reviewed):
    review = reviewed(signing.WRONG_LETTER)
    assert (review.verdict, review.complete) == ("do_not_send", True), review.reason
    return review


@pytest.fixture
def faulted(model, reviewed):
    """A model read it, and confirmed one major finding."""
    model.script = panel.panel({"Opposing counsel": panel.finds(panel.finding())})
    review = reviewed(panel.LETTER)
    assert (review.verdict, review.complete) == ("revise", True), review.reason
    return review


@pytest.fixture
def partner(make_member):
    return make_member(Role.APPROVER, "Partner")
