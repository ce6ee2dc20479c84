import json
import subprocess
import sys

import pytest

from reviewapp import paths
from reviewapp.cli import main

SAMPLE = paths.SAMPLES / "vendor-renewal"
FLAWED, CLEAN = (str(SAMPLE / "letters" / name) for name in ("version-a.docx", "clean.docx"))
SOURCES = str(SAMPLE / "sources")


def run(capsys, *arguments):
    status = main(["review", *arguments, "--json"])
    return status, json.loads(capsys.readouterr().out)


def test_the_buried_renewal_is_stopped_with_its_clause_and_its_cut_line(capsys):
    status, report = run(capsys, FLAWED, SOURCES, "--draft", str(SAMPLE / "drafts"))
    assert (status, report["schema"], report["verdict"]) == (1, 1, "do_not_send")
    [renewal] = [finding for finding in report["findings"] if finding["kind"] == "renewal"]
    assert renewal["quote"] == report["letter"]["text"][renewal["start"] : renewal["end"]]
    assert any("extended automatically" in cited["quote"] for cited in renewal["evidence"])
    assert renewal["assumes"]
    assert any("renewed automatically" in line["quote"] for line in report["cut_lines"])
    demands = {(row["claimed"], row["recomputed"]) for row in report["money"] if row["demanded"]}
    assert demands == {("3009.42", "3009.42")}


def test_the_clean_letter_passes(capsys):
    status, report = run(capsys, CLEAN, SOURCES)
    assert (status, report["verdict"], report["complete"]) == (0, "ready", True)
    assert {job["cost"] for job in report["jobs"]} == {"0.00"}


def test_a_letter_is_no_source_for_itself(capsys):
    status, report = run(capsys, CLEAN, CLEAN)
    assert (status, report["verdict"], report["sources"]) == (3, "incomplete", [])


def test_prints_the_verdict_first_for_a_person(capsys):
    assert main(["review", FLAWED, SOURCES]) == 1
    assert capsys.readouterr().out.startswith("DO NOT SEND\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere.docx"], "nowhere.docx: there is no such file"),
        ([CLEAN, "nowhere"], "nowhere: there is no such file"),
        (["empty.docx", SOURCES], "empty.docx"),
        ([CLEAN, "--engine", "claude"], "ANTHROPIC_API_KEY"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, cause, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.docx").touch()
    assert main(["review", *arguments, "--json"]) == 2
    output = capsys.readouterr()
    assert (output.out, output.err.count("\n")) == ("", 1)
    assert cause in output.err


def test_loads_neither_django_nor_the_sdk():
    program = (
        "import sys; from reviewapp.cli import main; main(sys.argv[1:]);"
        "print({'django', 'celery', 'anthropic', 'numpy'} & set(sys.modules), file=sys.stderr)"
    )
    command = [sys.executable, "-c", program, "review", CLEAN, SOURCES]
    done = subprocess.run(command, cwd=paths.ROOT, capture_output=True, text=True, check=True)
    assert done.stderr == "set()\n"
