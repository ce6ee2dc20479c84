"""A job file: what must come back, where it goes, and the command that checks it."""

import shlex
import tomllib
from pathlib import Path
from typing import Annotated

import msgspec

Text = Annotated[str, msgspec.Meta(min_length=1)]


class ArtifactSpec(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    path: Text  # From the job file's folder.
    description: str = ""


class JobSpec(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    task: Text
    artifacts: Annotated[tuple[ArtifactSpec, ...], msgspec.Meta(min_length=1)]
    check: Text  # A shell command, run in the job file's folder.
    shortcuts: tuple[str, ...] = ()
    timeout: Annotated[float, msgspec.Meta(gt=0)] = 600


class BadJobFile(ValueError):
    pass


def load_spec(path: Path) -> JobSpec:
    try:
        return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8-sig")), JobSpec)
    except OSError as error:
        raise BadJobFile(f"{path}: {error.strerror}. Check the path.") from error
    except (UnicodeDecodeError, tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        cure = "A job file is TOML, with a task, a check and one or more [[artifacts]]."
        raise BadJobFile(f"{path}: {error}. {cure}") from error


def brief(spec: JobSpec, folder: Path) -> str:
    """The instructions for whoever does the work."""
    artifacts = [f"- `{each.path}` {each.description}".strip() for each in spec.artifacts]
    paths = shlex.join(each.path for each in spec.artifacts)
    sections = [
        "# Your task",
        spec.task.strip(),
        "## What must come back",
        f"In `{folder}`:",
        "\n".join(artifacts),
        "## How it will be checked",
        "This is run in that folder, by someone else, after you finish. Run it yourself first, and "
        "change neither it nor the job file.",
        f"    {spec.check}",
    ]
    if spec.shortcuts:
        listed = "\n".join(f"- {shortcut}" for shortcut in spec.shortcuts)
        sections += ["## Shortcuts taken before, and not to be taken", listed]
    sections += [
        "## Your hand-back",
        f"“Done” is not accepted. End with the output of `sha256sum {paths}`, run last of all: one "
        "line for each file, with its SHA-256 and its path.",
        "If some of the work is not done, add a line `PARTIAL: ` and say what is left and why. If "
        "none is, write `MISSING: ` and the reason. Either is a good answer where it is true.",
    ]
    return "\n\n".join(sections)
