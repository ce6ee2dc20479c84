"""The sum that a letter asks for.

No one phrase marks it, so each sum is scored by the signs around it.
"""

import re
from collections import Counter
from decimal import Decimal

from reviewapp.facts.account.columns import Column, column_role
from reviewapp.facts.account.figures import Figure, Measure
from reviewapp.facts.account.index import figures_in
from reviewapp.facts.account.vocabulary import cue
from reviewapp.facts.mentions import mentions_of
from reviewapp.facts.sources import CaseFile, derived

NEAREST_WORDS = 14
AFTERWORD = 240  # Characters after a sum in which "it" may still mean that sum.
LEAST_SCORE = 1
SURE_SCORE = 4  # A sum that scores this is demanded, even if another scores more.

_HAND_OVER = (
    "pay|paying|remit|refund|repay|reimburse|return|send|wire|transfer|credit|release|deliver"
    "|settle|issue|apply|show|forward|let (?:us|me) have|arrange"
)
_ASKS = cue(
    rf"(?:please|kindly|must|to|you|you will|by|and) (?:\w+ )?(?:{_HAND_OVER})|^(?:{_HAND_OVER})"
    r"|demand(?:s|ed|ing)?|(?:we|i|client|us|me)(?:[’']\w+)? (?:\w+ ){0,3}"
    r"(?:requir|request|expect|ask|need|want|seek|look|insist)\w*"
    r"|(?:if|unless) (?:we|i|our client) (?:\w+ ){0,2}(?:receives?d?|have)"
    r"|(?:if|unless) (?:payment|the (?:full )?(?:sum|amount|balance))"
)
_PROMISES = cue(
    r"(?:we|i) (?:will|shall) (?:\w+ )?(?:pay|wire|send|remit|transfer)(?: \w+){0,3} ?\Z"
)
_IS_OWED = cue(
    r"owes?|owed|(?:total|amount|sum|balance|now) (?:\w+ ){0,2}(?:due|owing|payable|claimed|open)"
    r"|due (?:to|from)|claim (?:is|comes to|totals|of|for)|our (?:check|cheque)|entitled to"
    r"|(?:refund|credit) (?:of|due|is)|(?:we|i|client) (?:\w+ )?claims?"
)
_IS_A_BALANCE = cue(
    r"balance|outstanding|unpaid|arrears|overdue|owing|overpaid|overcharged?|payable|total\w*"
    r"|(?:amount|sum|figure|debt) (?:\w+ ){0,3}(?:is|stands at)|all in|altogether"
    r"|in all|(?:comes?|amounts?) to|mak(?:es?|ing)|leav(?:es|ing)"
)
_DEADLINE = cue(
    r"(?:by|before|(?:no|not) later than) (?:\w+day|\d|(?-i:[A-Z][a-z]{2,8})\.? \d|return|close"
    r"|the (?:close|end))\w*|within \S+(?: \S+){0,2} days|immediately|forthwith"
)
_ASKS_FOR_IT = cue(
    rf"(?:{_HAND_OVER}|payment of|receive) "
    r"(?:it|(?:that|this|the) (?:\w+ )?(?:sum|amount|balance|total))"
)
_IS_PAST = cue(
    r"received|thank you|paid|credited|deducted|allowed|applied|less|had|was|were|offer\w*|accept"
)
_IS_THEIRS = cue(
    r"you (?:say|said|make|put|claim|suggest)\w*|your(?: \w+){1,4} (?:puts|says|shows)"
    r"|propos\w+|offer\w*|whether"
)
_IS_LOOSE = cue(r"(?:about|over|around|roughly|nearly|than|north of|up to|approximately) ?\Z")
_MONEY_CHANGES_HANDS = cue(
    r"owe[ds]?|owing|due|unpaid|payable|payment|remit|refund|repay|reimburse|credits?|arrears"
    r"|(?:please|must|to) (?:pay|send)|demand|invoices?|claim|balance"
)
_NEXT_SUM = re.compile(r"[$£€]|\d\.\d\d\b(?! ?[ap]\.?m)")
_RECURRING = cue(r"^ ?(?:(?:a|an|per|each|every) |/)\w+|^ (?:daily|monthly|weekly|yearly|annual)")


@derived
def demands_in(case: CaseFile) -> tuple[Figure, ...]:
    """Each place where the letter gives a sum that it asks for, most often all the same sum."""
    sums = [
        figure
        for figure in figures_in(case.letter)
        if figure.measure is Measure.MONEY and figure.value and not is_recurring(figure)
    ]
    mentions = Counter(figure.value for figure in sums)
    scores: dict[Decimal, float] = {}
    for figure in sums:
        score = _score(figure)
        if score >= LEAST_SCORE:
            is_repeated = mentions[figure.value] > 1
            scores[figure.value] = max(scores.get(figure.value, 0), score + is_repeated / 2)
    if not scores or not _asks_for_anything(case):
        return ()
    best = max(reversed(scores), key=scores.__getitem__)  # Of equals, the later is the bottom line.
    return tuple(
        each for each in sums if each.value == best or scores.get(each.value, 0) >= SURE_SCORE
    )


def is_asked_for(figure: Figure) -> bool:
    """Whether this very mention presents the sum as owed, and not, say, as what was billed."""
    return _score(figure) >= LEAST_SCORE


def is_promised(figure: Figure) -> bool:
    """Whether it is the writer who is to pay it."""
    return bool(_PROMISES.search(figure.lead))


def is_recurring(figure: Figure) -> bool:
    """Whether it is a price for each day, month or item."""
    return figure.column is None and bool(_RECURRING.search(figure.tail))


def _asks_for_anything(case: CaseFile) -> bool:
    """A memo adds things up too, but to no one's debit."""
    return bool(_MONEY_CHANGES_HANDS.search(case.letter.text))


def _score(figure: Figure) -> int:
    lead = " ".join(figure.lead.split()[-NEAREST_WORDS:])
    quotations = mentions_of(figure.source).quotations
    is_quoted = any(each.span.covers(figure.span) for each in quotations)
    is_paid = figure.column is not None and column_role(figure.tail) is Column.PAID
    if is_quoted or is_paid or _IS_LOOSE.search(lead) or _IS_THEIRS.search(lead):
        return 0
    rest = _NEXT_SUM.split(figure.source.text[figure.span.end :][:AFTERWORD], maxsplit=1)[0]
    in_sentence = rest[: figure.passage.end - figure.span.end]
    is_balance = _says(_IS_A_BALANCE, lead) or (
        figure.column is None and _IS_A_BALANCE.search(figure.tail)
    )
    is_owed = _says(_IS_OWED, lead) or is_promised(figure)
    wording = 3 * _says(_ASKS, lead) or 2 * is_owed or int(bool(is_balance))
    has_deadline = bool(_DEADLINE.search(in_sentence)) and not _IS_PAST.search(lead[-20:])
    return wording + 2 * (has_deadline or bool(_ASKS_FOR_IT.search(rest)))


def _says(sign: re.Pattern[str], lead: str) -> bool:
    """Whether the sign is there, with nothing after it to show that the sum is a thing done."""
    found = list(sign.finditer(lead))
    return bool(found) and not _IS_PAST.search(lead, found[-1].end())
