import os
import subprocess
import sys
from pathlib import Path

# SQLite lets one writer in at a time, which would hide a missing row lock.
MODULES = ["test_files", "test_meter", "test_services", "test_sweeper", "test_working"]


def test_the_driver_keeps_the_same_promises_on_postgresql(postgresql):
    modules = [Path(__file__).with_name(f"{name}.py") for name in MODULES]
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", "not s3", *modules],
        env=os.environ | {"TEST_DATABASE_URL": postgresql.new_database()},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
