"""Run with `--live` and a key. Each test costs up to the default cap."""

import json

import pytest

from reviewapp import paths
from reviewapp.cli import main

SAMPLE = paths.SAMPLES / "vendor-renewal"


@pytest.mark.live
@pytest.mark.parametrize(("letter", "verdict"), [("version-a", "do_not_send"), ("clean", "ready")])
def test_the_live_panel_gives_the_sample_its_verdict(letter, verdict, capsys):
    path = SAMPLE / "letters" / f"{letter}.docx"
    main(["review", str(path), str(SAMPLE / "sources"), "--engine", "claude", "--json"])
    report = json.loads(capsys.readouterr().out)
    assert (report["verdict"], report["incomplete_because"]) == (verdict, [])
    assert report["tokens"] > 0
