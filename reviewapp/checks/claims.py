"""What a check says of words that it has tested and found true."""

from reviewapp.checks.model import Basis, Claim, ClaimStatus
from reviewapp.documents.model import Span
from reviewapp.facts.sources import Evidence


def confirmed(span: Span, note: str, *evidence: Evidence) -> Claim:
    """A source says the same, of the same thing."""
    status = ClaimStatus.SUPPORTED
    return Claim(span=span, basis=Basis.CHECKED, status=status, note=note, evidence=evidence)


def recomputed(span: Span, working: str, *evidence: Evidence) -> Claim:
    status = ClaimStatus.SUPPORTED
    return Claim(span=span, basis=Basis.MEASURED, status=status, note=working, evidence=evidence)
