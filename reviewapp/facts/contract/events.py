"""A start that hangs on an event, such as installation, which some other paper may date."""

import re
from collections.abc import Iterable, Iterator

from reviewapp.facts.contract.rules import TermName
from reviewapp.facts.contract.statements import statements_in
from reviewapp.facts.contract.terms import Term
from reviewapp.facts.contract.values import full_date
from reviewapp.facts.contract.wording import phrase, says
from reviewapp.facts.mentions import DateOrder
from reviewapp.facts.sources import Source

_HANGS_ON = (
    r"(?:BEGIN (?:on|upon|at|with)|(?:<period>|anniversary),? (?:from|after|following|of)) "
    r"(?:the )?(?:(?:date|day) of )?(?:the )?(?P<event>(?:[a-z-]+ ){0,2}?[a-z-]+)"
    r"(?= date| and| of|[,.;(]|$| \()"
)
_HAPPENED = (
    r"(?: date)?(?::| is| was| (?:took place|occurred|was(?: completed| achieved| made)?) on)? $"
)


def event_in(wording: str) -> str:
    """ "Installation", in a term that "begins on the date of installation"."""
    found = phrase(_HANGS_ON).search(wording)
    return found["event"] if found else ""


def start_from(event: str, sources: Iterable[Source], order: DateOrder | None) -> Term | None:
    """Only where every paper that dates the event gives the same day."""
    holders = (source for source in sources if event in source.text.lower())
    starts = [start for source in holders for start in _datings(event, source, order)]
    return starts[0] if len({start.day for start in starts}) == 1 else None


def _datings(event: str, source: Source, order: DateOrder | None) -> Iterator[Term]:
    for statement in statements_in(source, order):
        if event not in statement.text.lower():
            continue
        for mention in statement.dates:
            before = statement.before(mention.span)
            is_planned = says(before, r"target|planned|expected|estimated|proposed|scheduled")
            if says(before, re.escape(event) + _HAPPENED) and not is_planned:
                yield Term(TermName.START, source, statement, full_date(mention))
