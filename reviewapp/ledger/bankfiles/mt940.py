"""SWIFT MT940."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from decimal import Decimal

from reviewapp.documents.model import Span
from reviewapp.facts.mentions import DateMention
from reviewapp.ledger.model import Balance, Entry, Extract, Place

_FIELD = re.compile(
    r"(?<!\S):(?P<tag>\d\d[A-Z]?):(?P<body>.*?)(?=\s+:\d\d[A-Z]?:|\s+-\}?\s*$|\s*\Z)",
    re.DOTALL | re.MULTILINE,
)
_AMOUNT = r"(?P<amount>\d{1,15},\d{0,3})"
_BALANCE = re.compile(rf"(?P<side>[CD])(?P<day>\d{{6}})(?P<currency>[A-Z]{{3}}){_AMOUNT}")
_ENTRY = re.compile(
    rf"(?P<day>\d{{6}})(?P<booked>\d{{4}})?(?P<side>R?[CD])[A-Z]?{_AMOUNT}(?:.{{4}})?(?P<rest>.*)",
    re.DOTALL,
)
_SIGNS = {"C": 1, "D": -1, "RC": -1, "RD": 1}  # R reverses.


def statements_in(text: str, place: Callable[[Span], Place]) -> list[Extract]:
    messages: list[list[re.Match[str]]] = []
    for field in _FIELD.finditer(text):
        if field["tag"] == "20" or not messages:
            messages.append([])
        messages[-1].append(field)
    found = (_statement(fields, place) for fields in messages)
    return [extract for extract in found if extract.opening]


def _statement(fields: Sequence[re.Match[str]], place: Callable[[Span], Place]) -> Extract:
    def balance(tag: str) -> tuple[Balance | None, date | None, str | None]:
        for field in fields:
            if field["tag"].startswith(tag) and (parts := _BALANCE.match(field["body"])):
                found = Balance(_signed(parts), place(Span(*field.span())))
                return found, _date(parts["day"]), parts["currency"]
        return None, None, None

    (opening, start, currency), (closing, end, _) = balance("60"), balance("62")
    entries = (
        _entry(field, following, place)
        for field, following in zip(fields, [*fields[1:], None], strict=True)
        if field["tag"] == "61"
    )
    account = next((field["body"] for field in fields if field["tag"] == "25"), "")
    return Extract(
        opening=opening,
        closing=closing,
        entries=tuple(filter(None, entries)),
        start=start,
        end=end,
        currency=currency,
        account=re.sub(r"\D", "", account)[-4:],
    )


def _entry(
    field: re.Match[str], following: re.Match[str] | None, place: Callable[[Span], Place]
) -> Entry | None:
    parts = _ENTRY.match(field["body"])
    if not parts:
        return None
    narrative = following if following and following["tag"] == "86" else None
    words = re.sub(r"\?\d\d", " ", narrative["body"]) if narrative else parts["rest"]
    day, booked = _date(parts["day"]), parts["booked"]
    if day and booked:
        day = DateMention(Span(0, 0), None, int(booked[:2]), int(booked[2:])).nearest(day)
    span = Span(field.start(), (narrative or field).end())
    return Entry(day, " ".join(words.split()), _signed(parts), place(span))


def _signed(parts: re.Match[str]) -> Decimal:
    return (Decimal(parts["amount"].replace(",", ".")) + Decimal("0.00")) * _SIGNS[parts["side"]]


def _date(written: str) -> date | None:
    try:
        return date.fromisoformat(f"20{written}")
    except ValueError:
        return None
