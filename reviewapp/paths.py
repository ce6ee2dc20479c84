"""Where the files that ship with Coldread are, in a checkout or in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_BUNDLED = PACKAGE / "bundled"
INSTALLED = _BUNDLED.is_dir()
ROOT = _BUNDLED if INSTALLED else PACKAGE.parent

PERSONAS = ROOT / "personas"
SAMPLES = ROOT / "samples"
STATIC = ROOT / "static"
TEMPLATES = ROOT / "templates"
