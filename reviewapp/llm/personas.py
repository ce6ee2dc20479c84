"""Reviewers as Markdown files: front matter for the code, and a brief for the model."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache

import msgspec

from reviewapp import paths

DEFAULT_PANEL = "letter"


class Seat(StrEnum):
    COLD = "cold"
    FINAL = "final"
    STAFF = "staff"  # Called by name for one task: the extractor, the reviser.


@dataclass(frozen=True, slots=True, kw_only=True)
class Persona:
    slug: str
    title: str
    seat: Seat
    brief: str
    checklist: tuple[str, ...]
    shortcuts: tuple[str, ...] = ()
    panels: tuple[str, ...] = (DEFAULT_PANEL,)
    model: str | None = None


class BadPersona(ValueError):
    pass


def parse_persona(slug: str, markdown: str) -> Persona:
    import yaml

    opening, _, rest = markdown.replace("\r\n", "\n").lstrip("\ufeff\n").partition("---\n")
    front_matter, closed, brief = rest.partition("\n---\n")
    if opening or not closed:
        raise BadPersona(f"{slug}: a persona starts with front matter between two lines of ---.")
    try:
        fields = yaml.load(front_matter, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        persona = msgspec.convert({**fields, "slug": slug, "brief": brief.strip()}, Persona)
    except (yaml.YAMLError, msgspec.ValidationError, TypeError) as error:
        cause = " ".join(str(error).split())
        raise BadPersona(f"{slug}: the front matter is not right. {cause}") from error
    if not persona.checklist or not persona.brief:
        raise BadPersona(f"{slug}: a persona needs a checklist and a brief.")
    return persona


@cache
def shipped_personas() -> tuple[Persona, ...]:
    files = sorted(paths.PERSONAS.glob("*.md"))
    return tuple(parse_persona(file.stem, file.read_text(encoding="utf-8")) for file in files)


def shipped_persona(slug: str) -> Persona:
    return next(persona for persona in shipped_personas() if persona.slug == slug)
