import signal
import socket
from contextlib import suppress

import psutil
import pytest
from django.core.management import CommandError, call_command

from tests.support.processes import wait_until


def _running(processes):
    return [each for each in processes if each.is_running() and each.status() != "zombie"]


def _workers(server):
    """Its other child is a parser, ready for the first upload."""
    found = set()
    for child in server.children():
        with suppress(psutil.NoSuchProcess):
            if "--queue" in child.cmdline():
                found.add(child)
    return found


def test_serves_with_workers_until_interrupted(install_on_each_stack):
    install = install_on_each_stack
    server = install.start()
    install.wait_until_healthy()
    children = psutil.Process(server.pid).children()
    workers = _workers(psutil.Process(server.pid))
    assert len(workers) == 2
    assert all(worker.nice() > psutil.Process(server.pid).nice() for worker in workers)
    assert install.url in install.log

    server.send_signal(signal.SIGINT)
    assert server.wait() == 0
    assert not _running(children)
    assert "Traceback" not in install.log


def test_a_dead_worker_is_replaced_and_none_outlives_a_killed_server(install):
    server = psutil.Process(install.start().pid)
    install.wait_until_healthy()
    victim = _workers(server).pop()
    victim.kill()
    wait_until(lambda: len(_workers(server) - {victim}) == 2, "a new worker")
    assert "starting another" in install.log

    children = server.children()
    server.kill()
    wait_until(lambda: not _running(children), "its children to stop")


def test_a_port_in_use_is_refused_with_the_cure(install):
    with socket.create_server(("127.0.0.1", install.port)):
        result = install.manage("serve", "--port", str(install.port), check=False)
    assert result.returncode == 1
    assert "Choose another port with --port" in result.stderr


def test_another_address_needs_a_public_url():
    with pytest.raises(CommandError, match="set COLDREAD_URL"):
        call_command("serve", host="127.0.0.2")
