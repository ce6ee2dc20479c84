"""What banks call their columns, sections and balances."""

import re
from enum import Enum, auto

from reviewapp.facts.sheet import label


class Role(Enum):
    DATE = auto()
    OUT = auto()
    IN = auto()
    AMOUNT = auto()  # Either way: the sign comes from the figure or from its section.
    BALANCE = auto()
    SIDE = auto()  # Says "debit" or "credit" for the amount beside it.
    CHECK = auto()
    WORDS = auto()


class Section(Enum):
    OUT = auto()
    IN = auto()
    MIXED = auto()
    CHECKS = auto()
    NOT_TRANSACTIONS = auto()


_OUT = (
    "debit(?:s|ed)?|withdrawals?|withdrawn|(?:paid|money|cash|payments?|transfers?) out"
    "|subtract(?:ions?|ed)|deduct(?:ions?|ed)"
    "|charges?|purchases?|spent|outgoings?|outflows?|soll|belastung(?:en)?|d[eé]bit|cargos?|uscite"
)
_IN = (
    "credit(?:s|ed)?|deposit(?:s|ed)?|(?:paid|money|cash|payments?|transfers?) in(?:to)?"
    "|additions?|added|receipts|received|lodge?ments?"
    "|incoming|inflows?|haben|gutschrift(?:en)?|cr[eé]dit|abonos?|entrate"
)

# The first that a heading matches gives its role.
HEADINGS = (
    (Role.BALANCE, label("balances?|bal|saldo|solde|kontostand")),
    (Role.DATE, label(r"date|posted|booked|\w*datum|buchung(?:stag)?|valuta|fecha|data|day")),
    (Role.SIDE, label(r"^(?:dr ?/ ?cr|cr ?/ ?dr|d ?/ ?c|c ?/ ?d|af ?/? ?bij|s ?/ ?h|type)$")),
    (Role.CHECK, label(r"(?:check|cheque|chq|serial)(?: (?:no|number|#))?|^(?:number|no)\.?$")),
    (Role.OUT, label(rf"{_OUT}|^(?:payments?|out|dr|af)(?=\W*(?:[A-Z]{{3}}\W*)?$)")),
    (Role.IN, label(rf"{_IN}|^(?:in|cr|bij)(?=\W*(?:[A-Z]{{3}}\W*)?$)")),
    (Role.AMOUNT, label("amount|amt|^value$|betrag|umsatz|montant|bedrag|importe|importo")),
)
WORDS_HEADING = label("description|details|particulars|narrative|payee|memo|reference|type")
VALUE_DATE = label(r"value|valuta|wert\w*|valeur|valor")
# Columns of figures that moved no money here, such as an amount in another currency.
SIDE_FIGURE = label("foreign|original|exchange|rate|limit|due|minimum")

NOT_TRANSACTIONS = label(
    r"daily (?:\w+ ){0,2}balances?|balances? (?:by date|summary|activity|history|information)"
    "|(?:end.of.day|day.end|ledger) balances|balances? (?:by day|day by day)"
    "|changes to|(?:fee|rate) (?:changes|schedule)|schedule of|price list|tariff"
    "|pending|scheduled|upcoming|(?:check|cheque) images|interest rates?|year.to.date"
    "|not yet (?:posted|cleared)|uncleared|authori[sz]ations"
)
SECTION_IN = label(rf"{_IN}|refunds|interest(?! charge)")
SECTION_OUT = label(rf"{_OUT}|fees?|payments|bill pay|cash advances|interest charged|atm")
SECTION_CHECKS = label("checks|cheques")
SECTION_MIXED = label("transactions?|activity|history|details?")
CARD_PAYMENTS = label("payments?")
NOT_A_SECTION = label("statement|page|bank|union|member|insur\\w+|number|limit")

OPENING = label(
    r"(?:opening|beginning|starting|start|previous|prior|last month.?s|old)(?: \w+)? balance"
    "|^opening$|balance (?:at|from) (?:the )?(?:start|beginning|last|previous)(?! page| sheet)"
    "(?: of)?(?: \\w+){0,2}"
    "|balance last statement|(?:anfangs|alter )(?:saldo|kontostand)|ancien solde|beginsaldo"
    "|saldo (?:anterior|ini[cz]iale?)"
)
CLOSING = label(
    r"(?:closing|ending|end|final|new)(?: (?!daily)\w+)? balance|balance this statement"
    "|balance at (?:the )?(?:end|close)(?: of)?(?: \\w+){0,2}|(?:end|neuer )(?:saldo|kontostand)"
    "|^closing$|nouveau solde|eindsaldo|saldo finale?"
)
BROUGHT_FORWARD = label(
    "(?:balance )?(?:brought forward|b/fw?d?)|balance forward(?:ed)?|[uü]bertrag von"
    "|(?:balance|carried (?:forward|over)) from (?:the )?(?:previous |last )?(?:page|sheet)"
)
CARRIED_FORWARD = label(
    "(?:balance )?(?:carried (?:forward|over)(?! from)|c/fw?d?)|[uü]bertrag(?! von)"
)
CONTINUED = label(r"continue[ds](?: overleaf| on (?:the )?(?:next|following|reverse)(?: \w+)?)?")
DAY_BALANCE = label("(?:daily |day.s |end.of.day |day.end |running )?balance|tagessaldo")
BALANCE_ON = label("^(?:your )?balance (?:on|at|as of|as at)")
AMOUNT_OWED = label("total amount due|total outstanding|statement balance|current balance")
TOTAL = label("(?:sub-?)?totals?|summe")
TOTAL_OF = label("page|period|month|day|daily|for|amount|balance|due|interest|items")
# With the names of sections and balances, all that the name of a total is made of.
BESIDE_TOTAL = label("and|other|all|this|money|paid|cleared|card|electronic|service|carried")
# A balance that small print or an offer only supposes: "with an opening balance of 500.00".
SUPPOSED_BEFORE = re.compile(r"\b(?:an?|any|minimum|average) $", re.IGNORECASE)
SUPPOSED_AFTER = re.compile(r"(?:of|over|above|below|under) (?:at least )?[$£€]?\d[\d,.]{3}")
OWN_BEFORE = re.compile(r"\b(?:your|the) $", re.IGNORECASE)
# Words that may stand beside the name of a balance, and leave it a balance.
BESIDE_BALANCE = label(
    "your|the|on|as|of|at|from|to|statement|previous|next|page|sheet|account|(?:sub)?total"
    "|vom|am|per|auf|blatt|seite|au|al"
)

CARD = label("minimum (?:payment|amount|due)|credit limit|available credit")
SIDES = {
    "dr": -1, "d": -1, "db": -1, "debit": -1, "withdrawal": -1, "af": -1, "s": -1,
    "cr": 1, "c": 1, "credit": 1, "deposit": 1, "bij": 1, "h": 1,
}  # fmt: skip
ACCOUNT_NUMBER = re.compile(
    r"(?:account|acct\.?|a/c) ?(?:number|no\.?|#|ending(?: in)?)[:\s]*([\dXx*•-][\dXx*• -]{2,}\d)",
    re.IGNORECASE,
)
