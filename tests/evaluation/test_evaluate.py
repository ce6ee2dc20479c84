import json
from io import BytesIO
from zipfile import ZipFile

from reviewapp import paths
from reviewapp.cli import main
from reviewapp.evaluation.export import as_test_case
from reviewapp.evaluation.matter import KnownError
from reviewapp.llm.config import Engine
from reviewapp.review.report import Verdict
from tests.support.panel import ADMITTED, LETTER, MAIL, finding, finds, panel, review


def evaluate(capsys, folder, *options):
    status = main(["evaluate", str(folder), "--json", *options])
    return status, json.loads(capsys.readouterr().out)


def test_counts_errors_caught_and_false_alarms(capsys):
    assert main(["evaluate", str(paths.SAMPLES)]) == 0
    assert (
        "1/1 errors caught, 0/1 false alarms, 2/2 verdicts right, $0.00" in capsys.readouterr().out
    )


def test_a_saved_miss_can_be_run_again_after_a_fix(model, capsys, tmp_path):
    saved = as_test_case(
        "Pumps / noise",
        review(engine=Engine.RULES),
        ("letter.txt", LETTER.encode()),
        [("../mail.eml", MAIL.encode())],
        missed=KnownError(family="overstatement", letter_quote=ADMITTED),
        verdict=Verdict.REVISE,
    )
    archive = ZipFile(BytesIO(saved))
    assert not any("../" in name for name in archive.namelist())
    archive.extractall(tmp_path)

    status, first = evaluate(capsys, tmp_path)
    assert (status, first["totals"]["caught"], first["previous"]) == (1, 0, None)

    model.script = panel({"Auditor": finds(finding())})
    status, second = evaluate(capsys, tmp_path)
    assert (status, second["totals"]["caught"], second["previous"]["caught"]) == (0, 1, 0)
    assert second["changes"] == ["pumps-noise/letter.txt: was missed, now caught"]


def test_names_a_folder_that_holds_no_matter(capsys, tmp_path):
    assert main(["evaluate", str(tmp_path)]) == 2
    assert "no matter.json" in capsys.readouterr().err
