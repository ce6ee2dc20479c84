"""How the letter says that it is sent, and the day on which it will count as received."""

import re
from dataclasses import dataclass
from datetime import date

from reviewapp.facts.assertions.sentences import body_sentences
from reviewapp.facts.letter import layout_of, send_date
from reviewapp.facts.prose.passages import passages_of
from reviewapp.facts.prose.routes import ALSO_COUNTS_AS, RouteMention, routes_in
from reviewapp.facts.prose.stance import is_denied
from reviewapp.facts.prose.vocabulary import gap, words
from reviewapp.facts.provisions.calendars import holidays_in
from reviewapp.facts.provisions.service import Transit, transits
from reviewapp.facts.sources import CaseFile, derived

_ROUTE_LINE = re.compile(
    r"(?:^|\t|\| )\W*(?:by|via|sent|submitted|delivered|delivery|served|hand|certified|registered"
    r"|recorded|special|first.class|overnight|courier|personal|method"
    r"|e-?mail(?:ed)? (?:only|to|and)|cop(?:y|ied) by)\b",
    re.IGNORECASE,
)
_SENDS_THIS = words(
    rf"(?:this (?:letter|notice|demand)|it)(?:,? which)? (?:is|goes|will be){gap(2)}"
    r"(?:sent|served|delivered|given|by)",
    r"(?:sending|serving|delivering|e-?mailing) (?:you )?this",
)


@dataclass(frozen=True, slots=True)
class Receipt:
    on: date
    transit: Transit | None = None  # The rule that puts it later than the day of sending.


@derived
def routes_taken(case: CaseFile) -> tuple[RouteMention, ...]:
    heading = layout_of(case.letter).heading
    lines = [p for p in passages_of(case.letter, case) if heading.covers(p.span)]
    said = [line for line in lines if line.has(_ROUTE_LINE)]
    said += [sentence for sentence in body_sentences(case) if sentence.has(_SENDS_THIS)]
    return tuple(m for each in said for m in routes_in(each) if not is_denied(each, m.span))


@derived
def receipt_of(case: CaseFile) -> Receipt | None:
    """The earliest day that any of its routes gives."""
    today = send_date(case)
    if not today:
        return None
    receipts = []
    for route in {mention.route for mention in routes_taken(case)}:
        own = [transit for transit in transits(case) if route in transit.routes]
        own = own or [each for each in transits(case) if ALSO_COUNTS_AS.get(route) in each.routes]
        general = [transit for transit in transits(case) if not transit.routes]
        rules = own or (general if len(transits(case)) == 1 else [])
        delayed = [Receipt(rule.delay.after(today, holidays_in(case)), rule) for rule in rules]
        receipts += delayed or [Receipt(today)]
    return min(receipts, key=lambda receipt: receipt.on, default=Receipt(today))
