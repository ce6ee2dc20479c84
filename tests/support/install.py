"""A whole Coldread in processes of its own, started as a user would start it."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import psutil
import psycopg

from tests.support.environment import is_model_variable, is_product_variable
from tests.support.processes import free_port, is_listening, wait_until

CHECKOUT = Path(__file__).resolve().parents[2]
MANAGE = [sys.executable, CHECKOUT / "manage.py"]
SERVE = [sys.executable, CHECKOUT / "scripts" / "serve"]


class Install:
    """Change `environment` before `start`, to give it a model or a mail server."""

    def __init__(self, folder, **environment):
        self.folder = folder
        self.data = folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = {
            "COLDREAD_DATA": str(self.data),
            "COLDREAD_CACHE": str(folder / "cache"),
            **environment,
        }
        self._log = folder / "log"
        self._processes = []
        folder.mkdir(parents=True, exist_ok=True)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    def start(self, *options, command=SERVE):
        """Runs `scripts/serve`, and returns its process once pages are served."""
        server = self._spawn([*command, "--port", str(self.port), *options])
        wait_until(lambda: server.poll() is not None or is_listening(self.port), "the server")
        assert server.poll() is None, self.log
        self.health()  # It listens before it migrates, and answers after.
        return server

    def start_worker(self, queue="jobs"):
        return self._spawn([*MANAGE, "worker", "--queue", queue])

    def manage(self, *arguments, check=True):
        result = subprocess.run(
            [*MANAGE, *arguments], env=self._variables(), capture_output=True, text=True
        )
        assert not (check and result.returncode), result.stderr
        return result

    def query(self, sql):
        url = self.environment.get("DATABASE_URL")
        database = psycopg.connect(url) if url else sqlite3.connect(self.data / "coldread.sqlite3")
        with closing(database):
            return database.execute(sql).fetchall()

    def health(self):
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("GET", "/healthz")
            return json.load(connection.getresponse())

    def wait_until_healthy(self):
        wait_until(lambda: set(self.health().values()) == {"ok"}, "health", interval=0.2)

    @property
    def log(self):
        return self._log.read_text() if self._log.exists() else ""

    def kill(self):
        """As a power cut would."""
        while self._processes:
            kill_tree(self._processes.pop())

    def _spawn(self, command):
        with self._log.open("a") as log:
            process = subprocess.Popen(
                command, cwd=self.folder, env=self._variables(), stdout=log, stderr=log
            )
        self._processes.append(process)
        return process

    def _variables(self):
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not (is_product_variable(name) or is_model_variable(name) or "DJANGO" in name)
        }
        return inherited | {"COLDREAD_PYTHON": sys.executable} | self.environment


def kill_tree(process):
    if process.poll() is None:
        parent = psutil.Process(process.pid)
        for each in [parent, *parent.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                each.kill()
    process.wait()
