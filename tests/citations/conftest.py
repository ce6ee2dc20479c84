import pytest

from tests.support.web import fake_web


@pytest.fixture(autouse=True)
def web(monkeypatch):
    with fake_web(monkeypatch) as served:
        yield served
