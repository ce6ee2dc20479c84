"""All the mentions of one source, each kind found once and only when it is asked for."""

from functools import cached_property

from reviewapp.documents.model import Span
from reviewapp.facts.mentions.date_order import DateOrder, shared_order
from reviewapp.facts.mentions.dates import DateMention, dates_in
from reviewapp.facts.mentions.money import Money, money_in
from reviewapp.facts.mentions.parties import PartyName, parties_in
from reviewapp.facts.mentions.periods import PeriodMention, periods_in
from reviewapp.facts.mentions.quotations import Quotation, quotations_in
from reviewapp.facts.mentions.rates import Rate, rates_in
from reviewapp.facts.mentions.references import (
    Reference,
    clause_references_in,
    document_references_in,
)
from reviewapp.facts.mentions.sentences import sentences_in
from reviewapp.facts.sources import CaseFile, Source, derived


class Mentions:
    def __init__(self, text: str, order: DateOrder | None = None) -> None:
        self.text = text
        self.order = order

    @cached_property
    def money(self) -> tuple[Money, ...]:
        return money_in(self.text)

    @cached_property
    def dates(self) -> tuple[DateMention, ...]:
        return dates_in(self.text, self.order)

    @cached_property
    def periods(self) -> tuple[PeriodMention, ...]:
        return periods_in(self.text)

    @cached_property
    def rates(self) -> tuple[Rate, ...]:
        return rates_in(self.text)

    @cached_property
    def clause_references(self) -> tuple[Reference, ...]:
        return clause_references_in(self.text)

    @cached_property
    def document_references(self) -> tuple[Reference, ...]:
        return document_references_in(self.text)

    @cached_property
    def quotations(self) -> tuple[Quotation, ...]:
        return quotations_in(self.text)

    @cached_property
    def parties(self) -> tuple[PartyName, ...]:
        return parties_in(self.text)

    @cached_property
    def sentences(self) -> tuple[Span, ...]:
        return sentences_in(self.text)


@derived
def matter_order(case: CaseFile) -> DateOrder | None:
    return shared_order(source.text for source in (case.letter, *case.uploads))


def mentions_of(source: Source, case: CaseFile | None = None) -> Mentions:
    """Give the case file, so that the matter can settle dates that the source alone cannot."""
    order = matter_order(case) if case else None
    mentions: Mentions = source.memo.setdefault((Mentions, order), Mentions(source.text, order))
    return mentions
