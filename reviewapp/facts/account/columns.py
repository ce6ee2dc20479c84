"""What a column holds, judged by its heading."""

from enum import StrEnum

from reviewapp.facts.account.vocabulary import cue


class Column(StrEnum):
    DUE_DATE = "due_date"
    PAID_DATE = "paid_date"
    DATE = "date"
    DAYS = "days"
    RATE = "rate"
    INTEREST = "interest"
    OPENING = "opening"
    BALANCE = "balance"
    PAID = "paid"
    CREDIT = "credit"
    TAX = "tax"
    NET = "net"
    QUANTITY = "quantity"
    BILLED = "billed"
    AMOUNT = "amount"
    REFERENCE = "reference"
    PARTY = "party"
    OTHER = "other"


# The first that fits names the column, so "Invoice date" is a date and "Amount paid" a payment.
_HEADINGS = {
    Column.DAYS: cue("days?|age"),
    Column.DUE_DATE: cue("due date|date due|due (?:on|by)|pay by"),
    Column.PAID_DATE: cue(
        "(?:paid|payment|received|cleared) (?:date|on)|date (?:paid|received)|last payment"
    ),
    Column.DATE: cue("(?<!to )dated?|issued|posted"),
    Column.RATE: cue("rate|each|unit (?:price|cost|[£$€])|per|average|%|percent(?:age)?"),
    Column.INTEREST: cue("interest|late (?:fee|charge)s?|finance charges?"),
    Column.OPENING: cue("opening|previous|brought forward|b/f"),
    Column.BALANCE: cue(
        "balance|outstanding|unpaid|owing|owed|remaining|arrears|open|overdue|shortfall"
        "|(?:amount|total|now|still|net) due"
    ),
    Column.PAID: cue("paid(?! out)|payments?|received|receipts?|deposits|money in"),
    Column.CREDIT: cue("credits?|credited|cr|discounts?|adjustments?"),
    Column.TAX: cue("^(?:sales )?(?:vat|tax|[gh]st)"),
    Column.QUANTITY: cue(
        "qty|quantity|units|hours|hrs|how many|count|miles|minutes|seats|users"
        "|weight|(?:net|gross) pounds|lbs?|kg|kilos|tons|tonnes|gallons|litres|liters|kwh"
    ),
    Column.NET: cue("net|subtotal"),
    Column.BILLED: cue(
        "billed|invoiced|charged|charges?|debits?|dr|gross|(?:rent|fees?) due|rent"
        "|(?:invoice|original) (?:total|amount|value)"
    ),
    Column.AMOUNT: cue("amount|total|value|extension|sum|cost|price|fees?|due|usd|gbp|eur|[£$€]"),
    Column.REFERENCE: cue("invoice|inv|ref(?:erence)?|bill|document|doc|number|no|#"),
    Column.PARTY: cue(
        "customer|client|payer|payee|debtor|tenant|vendor|supplier|account name|company|name"
    ),
}

HOLDS_MONEY = frozenset({
    Column.INTEREST, Column.OPENING, Column.BALANCE, Column.PAID, Column.CREDIT, Column.TAX,
    Column.NET, Column.BILLED, Column.AMOUNT,
})  # fmt: skip
# Headings over money that is no entry in an account.
OTHER_MONEY = cue(
    "revenues?|sales|income|turnover|purchases|commissions?|royalt(?:y|ies)|salary|wages|payroll"
    "|spen[dt]|expen(?:ses?|ditures?)|budget|premiums?|withdrawals?|collected|earned|earnings"
)
HOLDS_NO_FIGURES = frozenset({
    Column.DUE_DATE, Column.PAID_DATE, Column.DATE, Column.REFERENCE, Column.PARTY,
})  # fmt: skip


def column_role(heading: str, *, holds_dates: bool = False) -> Column:
    """Over dates, "Due" and "Received" say when, and not how much."""
    words = heading.replace("_", " ") + (" date" if holds_dates else "")
    return next((role for role, fits in _HEADINGS.items() if fits.search(words)), Column.OTHER)
