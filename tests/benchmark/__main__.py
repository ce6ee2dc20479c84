"""Prints the speed table. Exits 1 where a target is missed or could not be measured."""

import argparse
import logging
import os
import platform
import sys
import tempfile
from pathlib import Path
from pkgutil import resolve_name

import django
import pytest

from tests.benchmark.line import Line
from tests.support.environment import is_model_variable

# By name, because some can be imported only once Django is set up.
MEASURES = {
    "command": "command_line:review_against_bare_extraction",
    "model": "served:upload_to_verdict",
    "second-version": "in_process:second_version",
    "load": "served:fifty_at_once",
    "queries": "in_process:queries_at_scale",
}


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=", ".join(MEASURES))
    chosen = parser.parse_args().measures or list(MEASURES)
    if unknown := set(chosen) - set(MEASURES):
        parser.error(f"no such measure: {', '.join(unknown)}")
    _set_up_django()
    print(
        f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, "
        f"load average {os.getloadavg()[0]:.1f} at the start\n"
    )
    print("| measure | found | target | met |\n| --- | --- | --- | --- |", flush=True)
    all_met = True
    for name in chosen:
        for line in _lines(name):
            print(line, flush=True)
            all_met &= line.met
    return 0 if all_met else 1


def _set_up_django():
    for name in list(filter(is_model_variable, os.environ)):
        del os.environ[name]
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    logging.disable(logging.INFO)


def _lines(name):
    with tempfile.TemporaryDirectory(prefix="coldread-bench-") as folder:
        try:
            yield from resolve_name(f"tests.benchmark.{MEASURES[name]}")(Path(folder))
        except pytest.skip.Exception as absent:
            yield Line(name, f"not measured: {absent}", "", met=False)


sys.exit(main())
