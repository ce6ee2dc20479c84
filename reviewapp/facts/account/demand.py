"""The sum that a letter asks for."""

import re
from decimal import Decimal

from reviewapp.facts.account.figures import Figure, Measure
from reviewapp.facts.account.index import figures_in
from reviewapp.facts.account.vocabulary import cue
from reviewapp.facts.sources import CaseFile, derived

_ASKS = (
    "pay|paying|remit|refund|repay|reimburse|return|send|wire|transfer|credit|release|deliver"
    "|settle|issue|apply|show"
)
# What the words before a sum say of it, the surest sign first.
_SIGNS = (
    cue(
        rf"(?:please|kindly|must|you to|that you|you will|by) (?:\w+ )?(?:{_ASKS})"
        r"|demand(?:s|ed)?|(?:require|request|expect|ask for)s? (?:\w+ ){0,2}(?:payment|refund)"
        r"|(?:if|unless) (?:we|i|our client) (?:\w+ ){0,2}(?:receives?d?|have)|^pay"
        r"|(?:if|unless) (?:payment|the (?:full )?(?:sum|amount|balance))"
    ),
    cue(
        r"owes?|(?:total|amount|sum|balance|now) (?:\w+ ){0,2}(?:due|owing|owed|payable|claimed)"
        r"|due to|(?:we|i) (?:\w+ )?claim|claim (?:is|comes to|totals|of|for)"
        r"|(?:check|cheque|payment|refund|credit) (?:notes? )?(?:for|of)(?<!your payment of)"
    ),
    cue("balance|outstanding|unpaid|arrears|overdue|overpaid|overcharged"),
)
_RECURRING = cue(r"^ ?(?:(?:a|an|per|each|every) |/)\w+|^ (?:daily|monthly|weekly|yearly)")
_PAST = cue(r"received|thank you|paid|credited|deducted|allowed|applied|less|had|was|were")
_OWED_AFTER = re.compile(
    r"(?<=\d),? (?:\w+ ){0,2}(?:unpaid|outstanding|owing|overdue|payable|due)\b"
)
_NEAREST_WORDS = 16


@derived
def demands_in(case: CaseFile) -> tuple[Figure, ...]:
    """Each place where the letter asks for money, most often all for the same sum."""
    sums = [
        figure
        for figure in figures_in(case.letter)
        if figure.measure is Measure.MONEY and figure.value and not is_recurring(figure)
    ]
    for rank, sign in enumerate(_SIGNS):
        asked = [figure for figure in sums if _is_asked(figure, sign)]
        if asked:
            values = {figure.value for figure in asked} if rank == 0 else {_largest(asked)}
            return tuple(figure for figure in sums if figure.value in values)
    return ()


def is_recurring(figure: Figure) -> bool:
    """Whether it is a price for each day, month or item."""
    return figure.column is None and bool(_RECURRING.search(figure.tail))


def _is_asked(figure: Figure, sign: re.Pattern[str]) -> bool:
    lead = " ".join(figure.lead.split()[-_NEAREST_WORDS:])
    signs = list(sign.finditer(lead))
    if not signs:
        return sign is _SIGNS[-1] and bool(
            _OWED_AFTER.match(figure.sentence, figure.span.end - figure.passage.start)
        )
    return not _PAST.search(lead, signs[-1].end())


def _largest(figures: list[Figure]) -> Decimal:
    return max(figure.value for figure in figures)
