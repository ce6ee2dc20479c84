import os

import hypothesis
import pytest
from django.core.cache import cache

from reviewapp.teams.models import Installation, Membership, Role, Team, User
from tests.support.browser import PASSWORD
from tests.support.environment import is_model_variable
from tests.support.worker import finish_queued_jobs

pytest.register_assert_rewrite("tests.faults.scene")
pytest_plugins = ["tests.support.fixtures"]

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--live", action="store_true", help="also run the tests that call the API")
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_configure(config):
    if config.getoption("--live") and not os.environ.get("ANTHROPIC_API_KEY"):
        raise pytest.UsageError("--live needs ANTHROPIC_API_KEY.")


def pytest_collection_modifyitems(config, items):
    """Live tests are left out rather than skipped, since CI counts a skip as a failure."""
    if not config.getoption("--live"):
        config.hook.pytest_deselected(items=[each for each in items if _is_live(each)])
        items[:] = [each for each in items if not _is_live(each)]


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nFAILED: tests were skipped, and --no-skips allows none.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def _is_live(item):
    return item.get_closest_marker("live") is not None


@pytest.fixture(autouse=True)
def _no_model(request, monkeypatch):
    """A key in the developer's shell is never spent by a test that did not ask for it."""
    if not _is_live(request.node):
        for name in list(filter(is_model_variable, os.environ)):
            monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def _no_rate_limits_carried_over():
    cache.clear()


@pytest.fixture
def team(db):
    Installation.objects.get_or_create()
    return Team.objects.create(name="Harbour Legal")


@pytest.fixture
def make_member(team):
    def make(role, name=None, *, team=team):
        name = name or role.label
        email = f"{name.lower().replace(' ', '.')}@example.com"
        user = User.objects.create_user(email=email, name=name, password=PASSWORD)
        Membership.objects.create(team=team, user=user, role=role)
        return user

    return make


@pytest.fixture
def owner(make_member):
    return make_member(Role.OWNER)


@pytest.fixture
def approver(make_member):
    return make_member(Role.APPROVER)


@pytest.fixture
def author(make_member):
    return make_member(Role.AUTHOR)


@pytest.fixture
def viewer(make_member):
    return make_member(Role.VIEWER)


@pytest.fixture
def other_team(db):
    return Team.objects.create(name="Another firm")


@pytest.fixture
def outsider(make_member, other_team):
    """The owner of another team."""
    return make_member(Role.OWNER, "Outsider", team=other_team)


@pytest.fixture
def finish_runs(db):
    return finish_queued_jobs
