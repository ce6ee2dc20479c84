"""Makes the virtual environment that the other scripts run in. Needs only the standard library."""

import filecmp
import os
import shutil
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
VENV = CHECKOUT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)


def python_with(requirements: str) -> str:
    """A Python that has those requirements. COLDREAD_PYTHON names one to use as it is."""
    # The tests and measurements start many processes, and each would compile all of Coldread anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if chosen := os.environ.get("COLDREAD_PYTHON"):
        return chosen
    pins = CHECKOUT / requirements
    installed = VENV / f"installed-{requirements.replace('/', '-')}"
    if not (PYTHON.exists() and installed.exists() and filecmp.cmp(pins, installed, False)):
        _install(pins)
        shutil.copyfile(pins, installed)
    return str(PYTHON)


def _install(pins: Path) -> None:
    print(f"Installing the requirements into {VENV}. This can take a few minutes.", flush=True)
    pip = [PYTHON, "-m", "pip", "--disable-pip-version-check", "--quiet"]
    has_pip = PYTHON.exists() and not subprocess.run([*pip, "-V"], capture_output=True).returncode
    if not has_pip and subprocess.call([_new_enough_python(), "-m", "venv", VENV]):
        sys.exit("No virtual environment could be made. On Debian, install python3-venv.")
    if subprocess.call([*pip, "install", "--requirement", pins]):
        sys.exit("The requirements could not be installed; pip says why above. Run this again.")


def _new_enough_python() -> str:
    if sys.version_info >= OLDEST:
        return sys.executable
    others = (shutil.which(f"python3.{minor}") for minor in range(OLDEST[1], 20))
    return next(filter(None, others), None) or sys.exit("Coldread needs Python 3.11 or later.")


def become(*command: str) -> None:
    """Hands this process over, so that Ctrl-C and a service manager reach the command itself."""
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
