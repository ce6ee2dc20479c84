"""The built-in extractors. Running the same code twice proves nothing, so the two differ."""

from itertools import islice

from reviewapp.documents.model import Span
from reviewapp.documents.upload import Preparation
from reviewapp.facts.layout import printed_rows, written_rows
from reviewapp.facts.sources import Source
from reviewapp.jobs.model import Delivery
from reviewapp.ledger import bankfiles
from reviewapp.ledger.model import TRIES, Extract, Place
from reviewapp.ledger.parts import Part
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
    tried = []
    for extract in islice(readings(part.sheet(rows), place, signs_from_balances=second), TRIES):
        tried.append(extract)
        if extract.gap == 0:
            return Delivery(extract, notes=(way, f"Balanced at try {len(tried)} of {TRIES}."))
    return Delivery(tried[0], notes=(way, f"Did not balance in {TRIES} tries; the first stands."))
