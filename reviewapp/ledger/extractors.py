"""The built-in extractors. Running the same code twice proves nothing, so the two differ."""

from dataclasses import replace
from itertools import islice

from reviewapp.documents.model import Span
from reviewapp.documents.upload import Preparation
from reviewapp.facts.layout import printed_rows, written_rows
from reviewapp.facts.sheet import Sheet
from reviewapp.facts.sources import Source
from reviewapp.jobs.model import Delivery
from reviewapp.ledger import bankfiles
from reviewapp.ledger.model import TRIES, Extract, Place
from reviewapp.ledger.parts import Part
from reviewapp.ledger.tables.balances import named_balances
from reviewapp.ledger.tables.extraction import readings

BY_POSITION = "Rows found from where the words stand, and signs from their columns."
BY_LINES = "Rows found from the lines of the text, and signs from the running balance."
BY_SECOND_SCAN = "Rows found in a second OCR reading, and signs from the running balance."


def extract_by_rules(
    source: Source, part: Part, preparation: Preparation, *, second: bool
) -> Delivery[Extract]:
    def place(span: Span) -> Place:
        return Place(source.cite(span), preparation)

    if part.position is not None:
        return Delivery(bankfiles.statements_in(source.text, place)[part.position])
    by_lines = second and not part.scanned
    rows = written_rows(source.document) if by_lines else printed_rows(source.document)
    way = BY_LINES if by_lines else BY_SECOND_SCAN if second else BY_POSITION
    sheet, tried = part.sheet(rows), []
    for extract in islice(readings(sheet, place, signs_from_balances=second), TRIES):
        tried.append(extract)
        if extract.gap == 0:
            whole = _without_page_balances(extract, part, sheet)
            outcome = "Balanced" if whole.gap == 0 else "The pages that are there balanced"
            return Delivery(whole, notes=(way, f"{outcome} at try {len(tried)} of {TRIES}."))
    return Delivery(tried[0], notes=(way, f"Did not balance in {TRIES} tries; the first stands."))


def _without_page_balances(extract: Extract, part: Part, sheet: Sheet) -> Extract:
    """Where the first or last page is missing, the balance at the break is not the month's."""
    if not part.missing_pages:
        return extract
    opening, closing = named_balances(sheet)
    if opening is None and 1 in part.missing_pages:
        extract = replace(extract, opening=None)
    if closing is None and len(part.pages) + len(part.missing_pages) in part.missing_pages:
        extract = replace(extract, closing=None)
    return extract
