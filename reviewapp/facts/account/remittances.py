"""Payments and credits that a sentence reports as made, in an e-mail or a note on an invoice."""

import datetime
from collections.abc import Iterator

from reviewapp.facts.account.entries import Entry, EntryKind
from reviewapp.facts.account.figures import Figure, Measure
from reviewapp.facts.account.index import figures_in
from reviewapp.facts.account.ledgers import REVERSED, KeysIn
from reviewapp.facts.account.numbering import tokens_in
from reviewapp.facts.account.vocabulary import cue
from reviewapp.facts.letter import dateline
from reviewapp.facts.mentions import mentions_of, within
from reviewapp.facts.sources import CaseFile, Kind, Source

_MEANS = "payment|check|cheque|wire|transfer|ach|bacs|remittance"
_PAID_BEFORE = cue(
    rf"paid|received|wired|remitted|transferred|sent|mailed|(?:{_MEANS})(?: \S+){{0,3}} (?:of|for)"
)
_PAID_AFTER = cue(
    rf"{_MEANS}|(?:was|been) (?:paid|received|sent|wired)|came in|arrived|cleared|landed|went out"
)
_CREDITED = cue(r"credited|credit(?: note| memo)?(?: \S+){0,3} (?:of|for)|(?:a|the) credit")
_NOT_MADE = cue(
    r"will|would|could|can|shall|should|must|if|unless|please|hope|expect|plan|intend|propos\w+"
    r"|offer\w*|promis\w+|schedul\w+|not|never|no|\w+n[’']t|\w+[’']ll|going to|request\w*|ask\w*"
    r"|await\w*|due|pending"
)
_TO_ANOTHER = cue(
    r"paid (?:our|my|their|his|her|its) (?!invoice|bill|account|balance|share|first)\w+"
)
_ABOUT_ANOTHER_SUM = cue(
    r"balance|leav\w+|remain\w*|outstanding|owe[ds]?|owing|invoices?(?: \S+)? (?:for|of)|total of"
    r"|quot\w+|estimate|per|an hour|a month|(?:amount|price|fee|sum)s? paid for"
    r"|(?:i|we) (?:make|put|reckon|calculate|figure|think|believe|want|claim)|entitled"
)


def reported_entries(source: Source, case: CaseFile, keys_in: KeysIn) -> Iterator[Entry]:
    is_message = source.kind is Kind.CORRESPONDENCE
    in_whole_message = keys_in(source.text) if is_message else ()
    for figure in figures_in(source):
        if figure.measure is Measure.MONEY and figure.column is None and (kind := _kind(figure)):
            named = _day_named(figure, case)
            yield Entry(
                kind=kind,
                figure=figure,
                against=_with_their_like(keys_in(figure.sentence), figure.sentence)
                or in_whole_message[: len(in_whole_message) == 1],
                date=named or _day_written(source, case),
                is_dated_loosely=not named,
            )


def _kind(figure: Figure) -> EntryKind | None:
    lead = " ".join(figure.lead.split()[-10:])
    opening = figure.source.text[figure.passage.start : figure.span.start]
    if figure.sentence.startswith(">") or figure.sentence.endswith("?"):
        return None
    if _is_in_a_description(figure) or _TO_ANOTHER.search(opening):
        return None
    if REVERSED.search(figure.sentence):
        return EntryKind.REVERSAL
    if _NOT_MADE.search(opening) or _ABOUT_ANOTHER_SUM.search(lead):
        return None
    if _CREDITED.search(lead) or figure.tail.startswith(" credit"):
        return EntryKind.CREDIT
    was_paid = _PAID_BEFORE.search(lead) or _PAID_AFTER.search(figure.tail)
    return EntryKind.PAYMENT if was_paid and not _NOT_MADE.search(figure.tail) else None


def _is_in_a_description(figure: Figure) -> bool:
    """It only explains the sum that its row gives in a cell of its own."""
    on_row = within(figures_in(figure.source), figure.passage)
    return any(each.column is not None and each.measure is Measure.MONEY for each in on_row)


def _with_their_like(known: tuple[str, ...], sentence: str) -> tuple[str, ...]:
    """A number of the same series is an invoice too, though it was not supplied."""
    tokens = list(tokens_in(sentence))
    shapes = {token.shape for token in tokens if token.key in known and not token.key.isdecimal()}
    return tuple(dict.fromkeys([*known, *(each.key for each in tokens if each.shape in shapes)]))


def _day_named(figure: Figure, case: CaseFile) -> datetime.date | None:
    """That of its sentence or, on a receipt, the only one that there is."""
    today, dates = _day_written(figure.source, case), mentions_of(figure.source, case).dates
    is_receipt = figure.source.kind is Kind.OTHER and len(dates) == 1
    named = dates if is_receipt else within(dates, figure.passage)
    days = (each.nearest(today) if today else each.value for each in named if each.day)
    return next(filter(None, days), None)


def _day_written(source: Source, case: CaseFile) -> datetime.date | None:
    written = dateline(source, case)
    return written.value if written else None
