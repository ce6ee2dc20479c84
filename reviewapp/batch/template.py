"""Fills a reminder's template from a row. Code does it, so no figure can drift."""

import re
from collections.abc import Callable, Mapping
from datetime import date, timedelta
from decimal import Decimal

from reviewapp.batch.columns import DATES, SUMS
from reviewapp.batch.model import Receivable
from reviewapp.facts.mentions import DateOrder, format_date, format_money

DAYS_TO_PAY = 14
PLACEHOLDER = re.compile(r"\{\{?\s*([^{}\n]+?)\s*\}\}?|«([^«»\n]+)»")

DEFAULT = """\
{sender}
{today}

{customer}

Dear {contact},

Our records show that {subject} was due on {due_date} and is now {days_overdue} overdue. \
The balance is {balance}.

Please pay {balance} by {pay_by}. If you have already done so, thank you, and please disregard \
this reminder. If anything about the account does not look right, let us know.

Yours sincerely,
Accounts receivable
{sender}"""


def values_for(row: Receivable, as_of: date, sender: str) -> dict[str, str]:
    """Every placeholder's text: the sheet's own headings, and the names that Coldread adds."""
    order = None if row.currency in (None, "USD") else DateOrder.DAY_FIRST
    late = (as_of - (row.due_date or as_of)).days
    values = {placeholder_name(heading): text for heading, text in row.cells.items()}
    values |= {str(f): format_date(day, order) if (day := getattr(row, f)) else "" for f in DATES}
    values |= {str(f): format_money(abs(getattr(row, f) or Decimal(0)), row.currency) for f in SUMS}
    return values | {
        "customer": row.customer,
        "contact": row.contact or row.customer,
        "email": row.email,
        "invoice": row.invoice,
        "subject": f"invoice {row.invoice}" if row.invoice else "your account",
        "days_overdue": f"{late} day{'' if late == 1 else 's'}",
        "days": str(late),
        "today": format_date(as_of, order),
        "pay_by": format_date(as_of + timedelta(days=DAYS_TO_PAY), order),
        "sender": sender,
    }


def placeholder_name(text: str) -> str:
    return "_".join(re.findall(r"\w+", text.casefold()))


def placeholders_in(template: str) -> list[str]:
    return list(dict.fromkeys(_name(match) for match in PLACEHOLDER.finditer(template)))


def fill(template: str, values: Mapping[str, str], escape: Callable[[str], str] = str) -> str:
    """In one pass, so that braces in a customer's name stay text."""
    return PLACEHOLDER.sub(
        lambda match: escape(values[_name(match)]) if _name(match) in values else match[0], template
    )


def _name(match: re.Match[str]) -> str:
    return placeholder_name(match[1] or match[2])
