"""Which invoice a figure belongs to."""

import re
from collections.abc import Sequence

from reviewapp.facts.account.book import account_of, filed_invoices
from reviewapp.facts.account.figures import Figure
from reviewapp.facts.account.index import figures_in
from reviewapp.facts.account.numbering import Token, tokens_of
from reviewapp.facts.mentions import within
from reviewapp.facts.sources import CaseFile, Source, derived

_ON_INVOICE = re.compile(r" (?:on|under) invoice (?:no\. |number |#)?", re.IGNORECASE)


@derived
def invoice_keys(case: CaseFile) -> dict[Figure, str]:
    """For the figures of the letter and the sources: the invoice that they are on or beside."""
    keys = {
        figure: filed.key
        for filed in filed_invoices(case)
        for figure in within(figures_in(filed.source), filed.invoice.span)
        if filed.key
    }
    for source in (case.letter, *case.sources):
        named = invoices_named(source, case)
        for figure in figures_in(source) if named else ():
            beside = within(named, figure.passage)
            is_own = figure in keys and figure.column is not None
            if beside and not is_own:
                keys[figure] = _subject(figure, beside).key
    return keys


def _subject(figure: Figure, beside: Sequence[Token]) -> Token:
    """The invoice that a sum is said to be on, or else the last one named before it."""
    if figure.column is not None:
        return beside[0]
    for token in beside:
        if _ON_INVOICE.fullmatch(figure.source.text[figure.span.end : token.span.start]):
            return token
    earlier = [token for token in beside if token.span < figure.span]
    return earlier[-1] if earlier else beside[0]


def invoices_named(source: Source, case: CaseFile) -> list[Token]:
    """Where a document names one of the matter's invoices."""
    invoices = account_of(case).invoices
    return [token for token in tokens_of(source) if token.key in invoices] if invoices else []
