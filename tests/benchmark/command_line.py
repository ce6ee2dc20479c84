"""`manage.py review` as a whole process, with nothing cached."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from statistics import median

import psutil

from tests.benchmark.line import Line
from tests.benchmark.matters import write_matter
from tests.support.install import MANAGE

ROUNDS = 5
GIGABYTE = 10**9
EXTRACT_WORDS = """
import pathlib, sys, pymupdf
for file in pathlib.Path(sys.argv[1]).iterdir():
    for page in pymupdf.open(file):
        page.get_text("words")
"""


def review_against_bare_extraction(folder):
    small = write_matter(folder / "small", pages=30, invoices=12)
    large = write_matter(folder / "large", pages=300, invoices=120)
    commands = [[sys.executable, "-c", EXTRACT_WORDS, small[1]], _review(small), _review(large)]
    peak = _peak_bytes(_review(large), folder)
    # In turn, so that a busy spell on the machine falls on all three alike.
    rounds = [[_seconds(command, folder) for command in commands] for _ in range(ROUNDS)]
    bare, once, tenfold = map(median, zip(*rounds, strict=True))
    yield Line(
        "review of 30 pages and 12 invoices, against extracting their words",
        f"{once / bare:.1f} times ({once:.2f} s against {bare:.2f} s)",
        "at most 5 times",
        once <= 5 * bare,
    )
    yield Line(
        "ten times the pages and invoices",
        f"{tenfold / once:.1f} times ({tenfold:.2f} s); {peak / GIGABYTE:.2f} GB in all processes",
        "at most 11 times; under 1 GB",
        tenfold <= 11 * once and peak < GIGABYTE,
    )


def _review(matter):
    return [*MANAGE, "review", *matter, "--engine", "rules", "--json"]


def _with_no_cache(folder):
    return os.environ | {"COLDREAD_CACHE": tempfile.mkdtemp(dir=folder)}


def _seconds(command, folder):
    started = time.perf_counter()
    result = subprocess.run(command, env=_with_no_cache(folder), capture_output=True, text=True)
    seconds = time.perf_counter() - started
    # A review that gave up early would be quick too.
    finished = (
        json.loads(result.stdout)["complete"] if "review" in command else not result.returncode
    )
    assert finished, result.stderr or result.stdout
    return seconds


def _peak_bytes(command, folder):
    process = psutil.Popen(command, env=_with_no_cache(folder), stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.02)
    return peak
