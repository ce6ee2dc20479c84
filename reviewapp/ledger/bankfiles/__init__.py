"""Statements in the banks' own data formats, which have no layout to infer."""

from collections.abc import Callable

from reviewapp.documents.model import Span
from reviewapp.ledger.bankfiles import camt, mt940
from reviewapp.ledger.model import Extract, Place


def statements_in(text: str, place: Callable[[Span], Place]) -> list[Extract]:
    """Empty where the text is neither MT940 nor camt.053."""
    return mt940.statements_in(text, place) or camt.statements_in(text, place)
