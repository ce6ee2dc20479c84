"""Invoices and credit notes, read from what is on the page."""

from reviewapp.facts.invoices.model import Invoice, Line, Stated

__all__ = ["Invoice", "Line", "Stated"]
