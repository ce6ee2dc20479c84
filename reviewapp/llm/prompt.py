"""What is sent to a model. The same input gives the same prompt, byte for byte."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from reviewapp import paths
from reviewapp.llm.personas import Persona

# Tables of figures run at about two characters a token, and prose at four. Reservations and the
# context limit must hold for the former.
FEWEST_BYTES_A_TOKEN = 2
TOKENS_A_PICTURE = 3000


@dataclass(frozen=True, slots=True)
class Picture:
    jpeg: bytes


Part = str | Picture


@dataclass(frozen=True, slots=True, kw_only=True)
class Prompt:
    """`sources` and `draft` are the same for every reviewer, so they come first and are cached."""

    sources: tuple[Part, ...]
    draft: tuple[Part, ...] = ()
    task: str
    model: str | None = None

    @property
    def most_tokens(self) -> int:
        return sum(map(most_tokens, (ground_rules(), *self.sources, *self.draft, self.task)))


def most_tokens(part: Part) -> int:
    if isinstance(part, Picture):
        return TOKENS_A_PICTURE
    return len(part.encode()) // FEWEST_BYTES_A_TOKEN + 1


@cache
def ground_rules() -> str:
    return (paths.PERSONAS / "shared" / "ground-rules.md").read_text(encoding="utf-8")


def enclose(name: str, text: str, *, tag: str = "source", **labels: str) -> str:
    """A document between tags that it cannot close itself, since they carry its own hash."""
    fence = f"{tag}-{hashlib.sha256(text.encode()).hexdigest()[:8]}"
    attributes = " ".join(
        f"{key}={json.dumps(value, ensure_ascii=False)}"
        for key, value in {"name": name, **labels}.items()
    )
    return f"<{fence} {attributes}>\n{text}\n</{fence}>"


def briefing(persona: Persona) -> str:
    sections = [f"# Your role: {persona.title}", persona.brief]
    sections += ["## Your checklist", numbered(persona.checklist)]
    if persona.shortcuts:
        sections += ["## Shortcuts not to take", "\n".join(f"- {s}" for s in persona.shortcuts)]
    return "\n\n".join(sections)


def numbered(items: Iterable[str]) -> str:
    return "\n".join(f"{number}. {item}" for number, item in enumerate(items, 1))
