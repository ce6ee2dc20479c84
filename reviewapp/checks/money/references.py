"""Invoice and other document numbers that no source has."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from reviewapp.checks.model import Family, Finding, Severity
from reviewapp.checks.money.origins import origins_of
from reviewapp.documents.edits import Edit
from reviewapp.documents.model import Span
from reviewapp.facts.account import Measure, account_of, figures_in
from reviewapp.facts.account.numbering import Token, tokens_of
from reviewapp.facts.mentions import mentions_of, sentence_at, within
from reviewapp.facts.mentions.scanning import Mention
from reviewapp.facts.sources import CaseFile, Evidence, Kind, Source

SHORTEST_DISTINCT_NUMBER = 4


@dataclass(frozen=True, slots=True)
class _Known:
    source: Source
    token: Token
    is_invoice: bool
    is_cited: bool  # The letter has it right somewhere.

    @property
    def evidence(self) -> Evidence:
        sentences = mentions_of(self.source).sentences
        return self.source.cite(sentence_at(sentences, self.token.span.start))


def document_numbers(case: CaseFile) -> Iterator[Finding]:
    cited = _cited(case)
    known = _in_sources(case, {token.key for token in cited})
    for token in cited:
        if any(key.endswith(token.key) or key.startswith(token.key) for key in known):
            continue  # It is there, if with a prefix or a suffix.
        series = [each for each in known.values() if each.token.shape == token.shape]
        if meant := _meant(token, series, case):
            yield _wrong_number(token, meant)
        elif any(each.is_invoice for each in series):
            yield _not_supplied(token)


def _cited(case: CaseFile) -> list[Token]:
    """Numbers with a label or with letters in them, and those that open a row of a table."""
    mentions, text = mentions_of(case.letter, case), case.letter.text
    others: list[Mention] = [*mentions.dates, *mentions.money, *mentions.clause_references]
    taken = {offset for each in others for offset in range(*each.span)}
    labelled = {offset for each in mentions.document_references for offset in range(*each.span)}
    return [
        token
        for token in tokens_of(case.letter)
        if token.span.start not in taken
        and (token.span.start in labelled or f"\n{token.written}\t" in text)
    ]


def _in_sources(case: CaseFile, cited: set[str]) -> dict[str, _Known]:
    """Each number's first place, which for an invoice's is the invoice if that was supplied."""
    invoices = account_of(case).invoices
    known: dict[str, _Known] = {}
    for source in case.sources:
        for token in tokens_of(source):
            key, invoice = token.key, invoices.get(token.key)
            is_own = invoice is not None and invoice.figure.source is source
            if key not in known or (is_own and known[key].source is not source):
                known[key] = _Known(source, token, invoice is not None, key in cited)
    return known


def _meant(token: Token, series: list[_Known], case: CaseFile) -> _Known | None:
    """The number that this one is a slip for.

    The next of a series also differs by one digit, so there it takes a sum in common as well.
    """
    sentence = sentence_at(mentions_of(case.letter).sentences, token.span.start)
    sums = {figure.value for figure in within(figures_in(case.letter), sentence)}
    invoices = [each for each in series if each.is_invoice and _may_be_dated(each, sentence, case)]
    by_sum = [each for each in invoices if _has_any(each, sums, case)]
    near = [each for each in series if _is_one_slip(token.key, each.token.key)]
    is_distinct = len(series) == 1 and len(token.key) >= SHORTEST_DISTINCT_NUMBER
    likeliest_first = (
        *(each for each in near if each in by_sum and not each.is_cited),
        *(each for each in by_sum if len(by_sum) == 1 and not each.is_cited),
        *(each for each in near if sorted(each.token.key) == sorted(token.key)),
        *(each for each in near if is_distinct and not _may_be_the_next(token, each)),
    )
    return next(iter(likeliest_first), None)


def _may_be_the_next(token: Token, known: _Known) -> bool:
    """A letter that gives both numbers may well mean two documents."""
    if token.key[:-1] == known.token.key[:-1] and not known.is_invoice:
        return True
    return known.is_cited and (known.is_invoice or token.key[:-2] == known.token.key[:-2])


def _may_be_dated(invoice: _Known, sentence: Span, case: CaseFile) -> bool:
    """A regular bill has the same sum each month, so one of another date is another bill."""
    issued = account_of(case).invoices[invoice.token.key].date
    named = within(mentions_of(case.letter, case).dates, sentence)
    on_it = mentions_of(invoice.source, case).dates
    days = [issued, *(each.value for each in on_it if invoice.source.kind is Kind.INVOICE)]
    return not named or any(each.matches(day) for each in named for day in days if day)


def _has_any(invoice: _Known, sums: set[Decimal], case: CaseFile) -> bool:
    on_it = origins_of(case).on_invoice(invoice.token.key)
    return any(figure.value in sums for figure in on_it if figure.measure is Measure.MONEY)


def _is_one_slip(written: str, known: str) -> bool:
    places = [n for n, pair in enumerate(zip(written, known, strict=True)) if pair[0] != pair[1]]
    is_swap = len(places) == 2 and places[1] - places[0] == 1 and sorted(written) == sorted(known)
    return len(places) == 1 or is_swap


def _wrong_number(token: Token, meant: _Known) -> Finding:
    right = meant.token.written
    return Finding(
        kind=Family.REFERENCE,
        severity=Severity.MAJOR,
        span=token.span,
        summary=f"No source has the number {token.written}. In {meant.source.name} it is {right}.",
        fix=f"Change {token.written} to {right}.",
        evidence=(meant.evidence,),
        edit=Edit(token.span, right),
    )


def _not_supplied(token: Token) -> Finding:
    return Finding(
        kind=Family.REFERENCE,
        severity=Severity.MINOR,
        span=token.span,
        summary=f"Invoice {token.written} is not among the sources, so it was not checked.",
        fix="Add the invoice, or check its number.",
    )
