import json

import pytest

from reviewapp.cli import main
from tests.support.statements import month, sections

TRUTH = month(count=6, seed=2)


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("COLDREAD_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good.pdf").write_bytes(sections(TRUTH))
    (tmp_path / "off.pdf").write_bytes(sections(TRUTH, closing=TRUTH.closing + 1))
    (tmp_path / "empty.pdf").touch()


def ledger(*arguments):
    return main(["ledger", "--engine", "rules", *arguments])


def test_json_is_as_published(capsys, tmp_path):
    assert ledger("good.pdf", "--json", "--csv", "out.csv") == 0
    result = json.loads(capsys.readouterr().out)
    statement = {
        "file": "good.pdf",
        "opening": "900.00",
        "closing": str(TRUTH.closing),
        "balanced": True,
    }
    assert statement.items() <= result["statements"][0].items()
    rows = [
        {
            "file": "good.pdf",
            "page": 1,
            "date": str(day),
            "description": words,
            "amount": str(amount),
        }
        for day, amount, words in TRUTH.truth
    ]
    assert sorted(result["transactions"], key=str) == sorted(rows, key=str)
    assert len((tmp_path / "out.csv").read_text().splitlines()) == len(rows) + 1


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["off.pdf"], 1, "a gap of $1.00"),
        (["empty.pdf"], 2, "empty.pdf: It is empty."),
        (["absent.pdf"], 2, "absent.pdf: there is no such file."),
        (["good.pdf", "--csv", "good.pdf"], 2, "that is one of the statements"),
        (["good.pdf", "empty.pdf"], 3, "not every file could be read"),
    ],
)
def test_exit_status_and_message(capsys, arguments, status, words):
    assert ledger(*arguments) == status
    assert words in "".join(capsys.readouterr())
