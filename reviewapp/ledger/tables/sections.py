"""Rows that are not transactions: the titles of sections, totals and balances."""

import re

from reviewapp.facts.mentions import any_of
from reviewapp.facts.mentions.months import MONTHS
from reviewapp.facts.sheet import label
from reviewapp.ledger.tables import vocabulary
from reviewapp.ledger.tables.vocabulary import Section

LONGEST_TITLE = 9  # Words.

_DATES = label(rf"{any_of(MONTHS)}|(?<=\d)(?:st|nd|rd|th)")
_STARTS = (vocabulary.OPENING, vocabulary.BROUGHT_FORWARD)
_ENDS = (vocabulary.CLOSING, vocabulary.CARRIED_FORWARD, vocabulary.BALANCE_ON)
_NAMES_OF_TOTALS = (
    vocabulary.SECTION_IN,
    vocabulary.SECTION_OUT,
    vocabulary.SECTION_CHECKS,
    vocabulary.SECTION_MIXED,
    *_ENDS,
    vocabulary.TOTAL,
    vocabulary.TOTAL_OF,
    vocabulary.BESIDE_TOTAL,
    vocabulary.BESIDE_BALANCE,
    _DATES,
)


def section_titled(words: str, *, card: bool) -> Section | None:
    title = words.partition("(")[0]
    if len(title.split()) > LONGEST_TITLE or vocabulary.TOTAL.match(title) or title.endswith("."):
        return None
    if vocabulary.NOT_TRANSACTIONS.search(title):
        return Section.NOT_TRANSACTIONS
    if vocabulary.NOT_A_SECTION.search(title) and not vocabulary.SECTION_OUT.search(title):
        return None
    # In "Debit card deposits" and "Credit card payments" the first words name no direction.
    title = re.sub(r"(?i)credit card|(?:debit card|atm)(?=.*(?:deposit|credit|refund))", "", title)
    if card and vocabulary.CARD_PAYMENTS.search(title):
        return Section.IN
    inward, outward = vocabulary.SECTION_IN.search(title), vocabulary.SECTION_OUT.search(title)
    if inward and outward and outward[0].lower() not in ("payments", "fee"):
        return Section.MIXED
    if inward or outward:
        return Section.IN if inward else Section.OUT
    if vocabulary.SECTION_CHECKS.search(title):
        return Section.CHECKS
    return Section.MIXED if vocabulary.SECTION_MIXED.search(title) else None


def starts_rows(words: str) -> bool:
    """Whether a row only gives the balance that the rows below start from."""
    return any(_is_only(kind, words) for kind in _STARTS)


def sums_up_day(words: str) -> bool:
    return bool(vocabulary.DAY_BALANCE.fullmatch(words))


def turns_page(words: str) -> bool:
    """Whether a row only says that the table goes on."""
    return _is_only(vocabulary.CONTINUED, words)


def ends_rows(words: str) -> bool:
    """Whether a row only sums up those above. A shop may be called Total Tools or New Balance."""
    if any(_is_only(kind, words) for kind in _ENDS):
        return True
    if not vocabulary.TOTAL.search(words):
        return False
    rest = vocabulary.TOTAL.sub("", words).strip(" *:")
    of_what = vocabulary.TOTAL_OF.search(rest) or section_titled(rest, card=False)
    leads = vocabulary.TOTAL.search(" ".join(words.split()[:2]))
    return not re.search(r"[^\W\d]", rest) or bool(
        leads and of_what and not re.search(r"\d{4}", rest)
    )


def names_payee(words: str) -> bool:
    """Whether words that sound like a total hold a name too, as "Total Gas direct debit" does."""
    for kind in _NAMES_OF_TOTALS:
        words = kind.sub("", words)
    return bool(re.search(r"[^\W\d]{3}", words))


def _is_only(kind: re.Pattern[str], words: str) -> bool:
    if not kind.search(words):
        return False
    rest = _DATES.sub("", vocabulary.BESIDE_BALANCE.sub("", kind.sub("", words)))
    return not re.search(r"[^\W\d]{2}", rest)
