"""Traces every figure, name and date in a reminder to its rows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from reviewapp.batch.directory import Directory
from reviewapp.batch.model import Fault, Receivable, Standing
from reviewapp.documents.model import Span
from reviewapp.facts.account import cue
from reviewapp.facts.mentions import (
    Mentions,
    Money,
    format_date,
    format_money,
    parse_money,
    reference_key,
    sentence_at,
)

NEAR = 16  # Characters between a cue and what it describes.

# What a figure or date is said to be: the cue that stands closest before it.
_SUM_CUES = {
    "paid": cue("your (?:part(?:ial)? )?payments?|(?:have|has|you) paid|received|paid"),
    "credited": cue("credit(?:ed)?"),
    "billed": cue(r"billed|invoiced|invoice \S+(?: [^.]{0,30})? for|original(?:ly)?"),
    "balance": cue(
        "balance|outstanding|owes?|owing|unpaid|remain\\w*|due|send|pay|remit|transfer|settle|leav\\w+"
    ),
}
_DATE_CUES = {
    "due_date": cue("due"),
    "invoice_date": cue("dated|issued|invoiced|invoice date"),
    "paid_date": cue("received|paid"),
}
_NAMED_AFTER = re.compile(
    r" (?:(?P<paid>payment|deposit)|(?P<billed>invoice|bill)|(?P<credited>credit)"
    r"|(?P<charges>late fee|interest))\b"
)
_NAMES = {
    "paid": "amount paid",
    "billed": "amount billed",
    "paid_date": "date of payment",
    "credited": "credit",
    "charges": "late charge",
}
_NO_REMINDER = {Standing.PAID: "is paid", Standing.NOT_YET_DUE: "is not overdue"}
_BARE_SUM = re.compile(r"(?<![\w.,-])\d[\d,]*\.\d\d(?![\w%]|\.\d)")
_DAYS_LATE = re.compile(r"\b(\d+) days? (?:past due|overdue|late)\b", re.IGNORECASE)
_GREETING = re.compile(r"^(?:Dear|Hi|Hello) ([^\n,:]+)", re.MULTILINE)
_ANYONE = cue("sirs?|madam|customer|client|team|accounts?|colleagues?|all|there|manager")


@dataclass(frozen=True, slots=True)
class Trace:
    faults: tuple[Fault, ...]
    not_traced: tuple[str, ...]


def trace(
    text: str, rows: Sequence[Receivable], directory: Directory, as_of: date, fixed: str = ""
) -> Trace:
    """`fixed` is the template's own wording, whose figures are the user's and not a row's."""
    tracer = _Tracer(text, rows, as_of, fixed)
    faults = (
        *_standing(rows),
        *tracer.names(directory),
        *tracer.invoice_numbers(directory),
        *tracer.sums(),
        *tracer.dates(),
    )
    return Trace(tuple(dict.fromkeys(faults)), tuple(dict.fromkeys(tracer.not_traced)))


def _standing(rows: Sequence[Receivable]) -> Iterator[Fault]:
    for row in rows:
        if row.standing is Standing.HELD:
            yield Fault(f"Its row, {row.name}, is held. {row.reason}")
        elif row.standing in _NO_REMINDER and all(r.standing is not Standing.OVERDUE for r in rows):
            yield Fault(f"{row.name} {_NO_REMINDER[row.standing]}.")


class _Tracer:
    def __init__(self, text: str, rows: Sequence[Receivable], as_of: date, fixed: str) -> None:
        self.text, self.rows, self.as_of, self.fixed = text, rows, as_of, fixed
        self.mentions = Mentions(text)
        self.customer = rows[0].customer
        self.not_traced: list[str] = []

    def names(self, directory: Directory) -> Iterator[Fault]:
        seen = list(directory.sightings(self.text))
        own = [sighting for sighting in seen if sighting.row.customer == self.customer]
        for sighting in seen:
            quote = sighting.span.of(self.text)
            if quote not in self.fixed and all(sighting.span != mine.span for mine in own):
                yield Fault(f"This belongs to another customer, {sighting.row.customer}.", quote)
        greeting = _GREETING.search(self.text)
        known = _words(" ".join(f"{row.customer} {row.contact}" for row in self.rows))
        if greeting and not (_words(greeting[1]) & known or _ANYONE.search(greeting[1])):
            if contact := self.rows[0].contact:
                yield Fault(f"The contact in the sheet is {contact}.", greeting[0])
            else:
                self.not_traced.append(greeting[0])

    def invoice_numbers(self, directory: Directory) -> Iterator[Fault]:
        known = {reference_key(row.invoice) for row in directory.rows}
        for reference in self.mentions.document_references:
            if reference.label == "invoice" and reference.key not in known:
                yield Fault("The sheet has no such invoice.", reference.span.of(self.text))

    def sums(self) -> Iterator[Fault]:
        stated = self._money()
        for money in stated:
            quote, role = money.span.of(self.text), self._role_of_sum(money.span)
            currency = self.rows[0].currency
            if _is_other_currency(quote, money.currency, currency):
                yield Fault(f"The row is in {currency}.", quote)
            elif money.amount in self._amounts(role or "balance") | self._charges():
                continue
            elif quote in self.fixed and role in (None, "charges"):
                self.not_traced.append(quote)
            elif role:
                expected = format_money(max(self._amounts(role)), currency)
                yield Fault(f"The {_NAMES.get(role, role)} is {expected}.", quote)
            else:
                yield Fault("This is not the balance, and nothing says what else it is.", quote)
        if not self._amounts("balance") & {money.amount for money in stated}:
            yield Fault("It does not state the balance that the sheet gives.")

    def dates(self) -> Iterator[Fault]:
        for mention in self.mentions.dates:
            quote, role = mention.span.of(self.text), self._role(mention.span, _DATE_CUES)
            right = self._days([role] if role else list(_DATE_CUES))
            day = mention.nearest(self.as_of)
            is_deadline = day is not None and day >= self.as_of and not self._was_due(mention.span)
            if any(map(mention.matches, right)) or is_deadline:
                continue
            if role and right and day and quote not in self.fixed:
                name = _NAMES.get(role, role.replace("_", " "))
                yield Fault(f"The {name} is {format_date(right[0])}.", quote)
            else:
                self.not_traced.append(quote)
        late = [(self.as_of - due).days for due in self._days(["due_date"])]
        for stated in _DAYS_LATE.finditer(self.text):
            is_floor = re.search(r"(?:over|than|least) \Z", self.text[: stated.start()][-6:])
            if (
                late
                and int(stated[1]) not in late
                and not (is_floor and int(stated[1]) <= max(late))
            ):
                yield Fault(
                    f"On {format_date(self.as_of)} it is {late[0]} days overdue.", stated[0]
                )

    def _money(self) -> list[Money]:
        signed = self.mentions.money
        bare = (
            parse_money(match[0], offset=match.start())
            for match in _BARE_SUM.finditer(self.text)
            if not any(money.span.overlaps(Span(*match.span())) for money in signed)
        )
        return [*signed, *filter(None, bare)]

    def _amounts(self, role: str | None) -> set[Decimal]:
        """Each row's figure in that role, and their sum for a draft about several."""
        column = [abs(getattr(row, role) or Decimal(0)) for row in self.rows] if role else []
        return {*column, sum(column, Decimal(0))} if column else set()

    def _charges(self) -> set[Decimal]:
        """A late fee that the draft works out from a rate that it states."""
        balances = self._amounts("balance")
        return {round(b * rate.percent / 100, 2) for b in balances for rate in self.mentions.rates}

    def _days(self, roles: Sequence[str]) -> list[date]:
        return [day for row in self.rows for role in roles if (day := getattr(row, role))]

    def _was_due(self, span: Span) -> bool:
        return bool(
            re.search(
                r"(?i)(?:(?:was|fell|became) due(?: on)?|due date\W*(?:was|of)?) ?\Z",
                self._lead(span),
            )
        )

    def _role_of_sum(self, span: Span) -> str | None:
        named = _NAMED_AFTER.match(self.text, span.end)
        return named.lastgroup if named else self._role(span, _SUM_CUES)

    def _role(self, span: Span, cues: Mapping[str, re.Pattern[str]]) -> str | None:
        lead = self._lead(span)
        ends = {
            m.end(): role
            for role, fits in reversed(list(cues.items()))
            for m in fits.finditer(lead)
        }
        return ends[max(ends)] if ends and len(lead) - max(ends) <= NEAR else None

    def _lead(self, span: Span) -> str:
        return self.text[sentence_at(self.mentions.sentences, span.start).start : span.start]


def _is_other_currency(quote: str, written: str | None, expected: str | None) -> bool:
    # A bare dollar sign may be any country's dollar.
    is_dollars = quote.startswith("$") and expected is not None and expected.endswith("D")
    return bool(written and expected) and written != expected and not is_dollars


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
