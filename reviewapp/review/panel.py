"""Who sits on a review."""

from reviewapp.checks.registry import CHECKS
from reviewapp.llm.personas import Persona, Seat, shipped_persona, shipped_personas
from reviewapp.review.request import ReviewRequest


def seated(request: ReviewRequest, seat: Seat) -> list[Persona]:
    """A team's own persona takes the place of a shipped one with the same name."""
    everyone = {persona.slug: persona for persona in (*shipped_personas(), *request.extra_personas)}
    return [p for p in everyone.values() if p.seat is seat and request.panel in p.panels]


def built_in_reviewers() -> list[Persona]:
    """The personas that the built-in checks are dealt out to, whatever the kind of draft."""
    return [shipped_persona(slug) for slug in sorted({check.reviewer for check in CHECKS})]
