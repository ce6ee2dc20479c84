"""Which invoice a figure belongs to."""

from reviewapp.facts.account.book import account_of, filed_invoices
from reviewapp.facts.account.figures import Figure
from reviewapp.facts.account.index import figures_in
from reviewapp.facts.account.numbering import Token, known_tokens
from reviewapp.facts.mentions import within
from reviewapp.facts.sources import CaseFile, Source, derived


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
            earlier = [token for token in beside if token.span < figure.span]
            is_own = figure in keys and figure.column is not None
            if beside and not is_own:
                keys[figure] = (earlier[-1] if earlier and figure.column is None else beside[0]).key
    return keys


def invoices_named(source: Source, case: CaseFile) -> list[Token]:
    """Where a document names one of the matter's invoices."""
    invoices = account_of(case).invoices
    return known_tokens(source.text, invoices) if invoices else []
