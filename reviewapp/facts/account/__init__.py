"""The money in a matter: figures, each document's own arithmetic, and the account they make."""

from reviewapp.facts.account.book import Account, account_of, filed_invoices
from reviewapp.facts.account.column_totals import is_total
from reviewapp.facts.account.columns import Column, column_role
from reviewapp.facts.account.demand import demands_in, is_asked_for, is_promised, is_recurring
from reviewapp.facts.account.entries import Entry, EntryKind
from reviewapp.facts.account.figures import Figure, Measure
from reviewapp.facts.account.grids import Grid, Row, grids_in
from reviewapp.facts.account.index import figures_in
from reviewapp.facts.account.reckonings import meets_printed_totals, reckonings_in
from reviewapp.facts.account.replaced import Replacement, replacements_in
from reviewapp.facts.account.subjects import invoice_keys, invoices_named
from reviewapp.facts.account.vocabulary import cue, stems
from reviewapp.facts.account.working import Formula, Reckoning, Working

__all__ = [
    "Account",
    "Column",
    "Entry",
    "EntryKind",
    "Figure",
    "Formula",
    "Grid",
    "Measure",
    "Reckoning",
    "Replacement",
    "Row",
    "Working",
    "account_of",
    "column_role",
    "cue",
    "demands_in",
    "figures_in",
    "filed_invoices",
    "grids_in",
    "invoice_keys",
    "invoices_named",
    "is_asked_for",
    "is_promised",
    "is_recurring",
    "is_total",
    "meets_printed_totals",
    "reckonings_in",
    "replacements_in",
    "stems",
]
