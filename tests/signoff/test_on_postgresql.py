import os
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).parents[1]
# SQLite lets one writer in at a time, which would hide a missing row lock.
RACES = [
    "signoff/test_races.py",
    "api/test_conventions.py::test_twins_that_arrive_together_make_one_matter",
    "audit/test_chain.py::test_the_database_itself_refuses_to_change_an_event",
    "mail/test_delivery.py::test_workers_at_once_send_each_mail_once",
]


def test_races_end_the_same_way_on_postgresql(postgresql):
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *RACES],
        cwd=TESTS,
        env=os.environ | {"TEST_DATABASE_URL": postgresql.new_database()},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
