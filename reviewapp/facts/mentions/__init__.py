"""Mentions: the money, dates, periods, rates, references, quotations and names in a text.

Each `..._in(text)` gives a tuple in the order of the text, with no overlaps. `mentions_of(source)`
remembers them all, and `within(mentions, span)` picks those of one sentence or clause.
"""

from reviewapp.facts.mentions.date_order import DateOrder, settle_order, shared_order
from reviewapp.facts.mentions.dates import DateMention, dates_in, format_date, parse_date
from reviewapp.facts.mentions.index import Mentions, matter_order, mentions_of
from reviewapp.facts.mentions.money import (
    Money,
    format_money,
    main_currency,
    money_in,
    parse_amount,
    parse_money,
)
from reviewapp.facts.mentions.numbers import number_from_words, parse_number, uses_decimal_comma
from reviewapp.facts.mentions.parties import PartyName, name_stem, parties_in
from reviewapp.facts.mentions.periods import (
    Period,
    PeriodMention,
    Unit,
    is_business_day,
    parse_period,
    periods_in,
)
from reviewapp.facts.mentions.quotations import Quotation, quotations_in
from reviewapp.facts.mentions.rates import Rate, rates_in
from reviewapp.facts.mentions.references import (
    Reference,
    clause_references_in,
    document_references_in,
    reference_key,
)
from reviewapp.facts.mentions.scanning import any_of, within
from reviewapp.facts.mentions.sentences import sentence_at, sentences_in

__all__ = [
    "DateMention",
    "DateOrder",
    "Mentions",
    "Money",
    "PartyName",
    "Period",
    "PeriodMention",
    "Quotation",
    "Rate",
    "Reference",
    "Unit",
    "any_of",
    "clause_references_in",
    "dates_in",
    "document_references_in",
    "format_date",
    "format_money",
    "is_business_day",
    "main_currency",
    "matter_order",
    "mentions_of",
    "money_in",
    "name_stem",
    "number_from_words",
    "parse_amount",
    "parse_date",
    "parse_money",
    "parse_number",
    "parse_period",
    "parties_in",
    "periods_in",
    "quotations_in",
    "rates_in",
    "reference_key",
    "sentence_at",
    "sentences_in",
    "settle_order",
    "shared_order",
    "uses_decimal_comma",
    "within",
]
