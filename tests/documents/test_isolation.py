import os
import subprocess
import sys
from pathlib import Path

import pytest

import reviewapp
from reviewapp.documents import messages
from reviewapp.documents.errors import UnreadableDocument
from reviewapp.documents.isolation import Pool
from reviewapp.documents.messages import ReadTask

NOTE = ReadTask(b"Please pay.", "note.txt")

# Stands in for the plain text reader inside the child, through Python's own start-up hook.
FAULTY_READER = """
import os, sys, time, types
def read(upload):
    from reviewapp.documents.reading import plain_document
    if upload.name == "hangs.txt":
        upload.progress(0, 1)
        time.sleep(600)
    if upload.name == "crashes.txt":
        os.abort()
    if upload.name == "swells.txt":
        bytearray(8 * 1024**3)
    print("Libraries print.", flush=True)
    return plain_document(f"process {os.getpid()}", upload.name)
sys.modules["reviewapp.documents.formats.text"] = types.SimpleNamespace(read=read, __spec__=None)
"""


@pytest.fixture
def faulty_reader(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(FAULTY_READER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


@pytest.fixture
def pool(faulty_reader):
    pool = Pool(size=1)
    yield pool
    pool.close()


def test_one_child_serves_file_after_file(pool):
    assert b"process " in pool.perform(NOTE)
    assert pool.perform(NOTE) == pool.perform(NOTE)


@pytest.mark.parametrize(
    ("name", "cause"), [("crashes.txt", "damaged"), ("swells.txt", "too much memory")]
)
def test_a_file_that_takes_the_parser_down_is_refused_and_the_next_is_read(pool, name, cause):
    with pytest.raises(UnreadableDocument, match=f"{name}: .*{cause}"):
        pool.perform(ReadTask(b"Please pay.", name))
    assert b"process " in pool.perform(NOTE)


@pytest.mark.usefixtures("faulty_reader")
def test_a_parser_that_overruns_is_ended():
    with pytest.raises(UnreadableDocument, match="took too long"):
        Pool(size=1, seconds=1).perform(ReadTask(b"Please pay.", "hangs.txt"))


def test_a_caller_that_gives_up_leaves_no_reply_for_the_next(pool):
    def cancel(done, total):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        pool.perform(ReadTask(b"Please pay.", "hangs.txt"), cancel)
    assert b"note.txt" in pool.perform(NOTE)


@pytest.mark.usefixtures("faulty_reader")
def test_a_busy_child_ends_when_its_parent_has_gone():
    command = [sys.executable, "-m", "reviewapp.documents.worker", "600"]
    with subprocess.Popen(
        command,
        cwd=Path(reviewapp.__path__[0]).parent,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as child:
        messages.send(child.stdin, ReadTask(b"Please pay.", "hangs.txt"))
        messages.receive(child.stdout)
        child.stdin.close()
        assert child.wait(60) == 0
