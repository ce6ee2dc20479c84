import hashlib
import json

import pytest

from reviewapp.cli import main

TOTAL = hashlib.sha256(b"42\n").hexdigest()
NOTES = hashlib.sha256(b"notes\n").hexdigest()
BOTH = f"All done.\n{TOTAL}  total.txt\n`./my notes.md`: sha256:{NOTES.upper()}\n"


@pytest.fixture
def job(tmp_path):
    def write(check="grep -q 42 total.txt", timeout=60):
        path = tmp_path / "job.toml"
        path.write_text(
            f'task = "Add it up."\ncheck = {json.dumps(check)}\ntimeout = {timeout}\n'
            'shortcuts = ["Guessing."]\n'
            '[[artifacts]]\npath = "total.txt"\n[[artifacts]]\npath = "my notes.md"\n'
        )
        return path

    (tmp_path / "total.txt").write_text("42\n")
    (tmp_path / "my notes.md").write_text("notes\n")
    return write


def verify(capsys, path, handback):
    (path.parent / "handback").write_text(handback)
    status = main(["job", "verify", str(path), str(path.parent / "handback")])
    return status, capsys.readouterr().out


def test_the_brief_gives_the_artifacts_the_check_and_the_shortcuts(job, capsys):
    assert main(["job", "brief", str(job())]) == 0
    brief = capsys.readouterr().out
    for words in ("Add it up.", "grep -q 42", "- Guessing.", "sha256sum total.txt 'my notes.md'"):
        assert words in brief


def test_verifies_with_the_hashes(job, capsys):
    printed = f"ARTIFACT VERIFIED\n{TOTAL}  total.txt\n{NOTES}  my notes.md\n"
    assert verify(capsys, job(), BOTH) == (0, printed)


@pytest.mark.parametrize(
    ("options", "handback", "reason"),
    [
        ({}, "Done!", "“Done” is not a receipt"),
        ({}, BOTH.replace(TOTAL, NOTES), f"total.txt has the SHA-256 {TOTAL}"),
        ({}, BOTH.replace("total.txt", "old/total.txt"), "no SHA-256 for total.txt"),
        ({}, "MISSING: the server was down", "The worker says: the server was down"),
        ({"check": "echo off by one; exit 4"}, BOTH, "failed with status 4.\noff by one"),
        ({"check": "echo 43 > total.txt"}, BOTH, "The check changed total.txt"),
        ({"check": "sleep 600", "timeout": 0.1}, BOTH, "did not finish"),
    ],
)
def test_rejects_with_the_reason(job, capsys, options, handback, reason):
    status, printed = verify(capsys, job(**options), handback)
    assert (status, printed[:17]) == (1, "ARTIFACT MISSING:")
    assert reason in printed


def test_rejects_a_missing_file(job, capsys, tmp_path):
    (tmp_path / "total.txt").unlink()
    assert verify(capsys, job(), BOTH) == (1, "ARTIFACT MISSING: total.txt does not exist.\n")


def test_partial_work_is_labelled_partial(job, capsys):
    printed = f"ARTIFACT MISSING (partial): no notes yet\n{TOTAL}  total.txt\n"
    assert verify(capsys, job(), f"{TOTAL}  total.txt\nPARTIAL: no notes yet") == (3, printed)


def test_names_what_a_job_file_lacks(tmp_path, capsys):
    (tmp_path / "job.toml").write_text('task = "Add it up."\nartifacts = [{path = "a"}]')
    assert main(["job", "brief", str(tmp_path / "job.toml")]) == 2
    assert "`check`" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("remark", "status"), [("Partial: March is left", 3), ("MISSING: none", 0)]
)
def test_reads_an_admission_as_people_write_it(job, capsys, tmp_path, remark, status):
    handback = BOTH.replace("total.txt", str(tmp_path / "total.txt")) + remark
    assert verify(capsys, job(), handback)[0] == status
