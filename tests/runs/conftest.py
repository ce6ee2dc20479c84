from contextlib import ExitStack

import pytest

from reviewapp.celery import app
from reviewapp.jobs.model import FINAL
from reviewapp.runs import methods, signals
from reviewapp.runs.services import run_start
from tests.runs import staged


@pytest.fixture
def start(team, monkeypatch):
    """Starts a run of these stages, each a list of job keys, and then the final job."""
    paths = methods.MethodPaths("tests.runs.staged.Stages", "tests.runs.staged.Staged")
    monkeypatch.setitem(methods.METHODS, "staged", paths)
    staged.BEHAVIOUR.clear()
    staged.PERFORMED.clear()

    def start_run(*stages, files=(), **options):
        request = staged.Stages([*stages, [FINAL]], files)
        return run_start(team=team, method="staged", request=request, actor=None, **options)

    return start_run


@pytest.fixture
def listen():
    with ExitStack() as stack:

        def connect(signal, receiver):
            signal.connect(receiver, weak=False)
            stack.callback(signal.disconnect, receiver)

        yield connect


@pytest.fixture
def endings(listen):
    states = []
    listen(signals.run_finished, lambda run, **details: states.append(run.state))
    return states


@pytest.fixture
def published(transactional_db):
    """Takes the ids of the jobs that wait in a queue of the in-memory broker."""

    def take(queue="jobs"):
        with app.connection_for_read() as connection:
            channel = connection.default_channel
            messages = iter(lambda: channel.basic_get(queue, no_ack=True), None)
            return [message.decode()[0][0] for message in messages]

    take("jobs"), take("ocr")
    return take
