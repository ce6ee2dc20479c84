"""Real servers and a real browser. Each is started only for a test that asks for it."""

import pytest

from tests.support.browser import chromium
from tests.support.install import Install
from tests.support.model_server import ModelServer
from tests.support.panel import agreeable
from tests.support.s3 import KEYS, S3
from tests.support.servers import PostgreSQL, Redis


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as server:
        yield server


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture
def s3(monkeypatch):
    for name, value in KEYS.items():
        monkeypatch.setenv(name, value)
    with S3() as server:
        yield server


@pytest.fixture
def install(tmp_path):
    """On SQLite, and not yet started."""
    with Install(tmp_path / "install") as fresh:
        yield fresh
    print(fresh.log)  # noqa: T201 (pytest shows it where the test failed)


@pytest.fixture(params=["embedded", "redis-postgresql"])
def install_on_each_stack(request, install):
    if request.param == "redis-postgresql":
        install.environment |= {
            "DATABASE_URL": request.getfixturevalue("postgresql").new_database(),
            "REDIS_URL": request.getfixturevalue("redis").url,
        }
    return install


@pytest.fixture
def browser(monkeypatch):
    # Playwright runs an event loop in this thread, which Django takes for asynchronous code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    with chromium() as running:
        yield running


@pytest.fixture
def model(monkeypatch):
    """A scripted Messages API. Its reviewers find nothing until a test gives it a script."""
    with ModelServer(agreeable) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server
