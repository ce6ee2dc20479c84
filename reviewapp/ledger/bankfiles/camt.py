"""ISO 20022 camt.053, in any of its versions."""

import re
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from reviewapp.documents.model import Span
from reviewapp.ledger.model import Balance, Entry, Extract, Place

_OPENING, _CLOSING = ("OPBD", "PRCD"), ("CLBD",)
_DESCRIPTIONS = (".//RmtInf/Ustrd", "AddtlNtryInf", ".//AddtlTxInf", "AcctSvcrRef", "NtryRef")
_AMOUNT = re.compile(r"\d{1,18}(?:\.\d{1,5})?")


def statements_in(text: str, place: Callable[[Span], Place]) -> list[Extract]:
    if "BkToCstmrStmt" not in text:
        return []
    try:
        root: Element = fromstring(text.lstrip())
    except (ParseError, DefusedXmlException):
        return []
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    # The parser keeps no offsets, but the nth element of a name is the nth in the text.
    places = {
        element: place(Span(*match.span()))
        for tag in ("Bal", "Ntry")
        for element, match in zip(root.iter(tag), _written(tag, text), strict=False)
    }
    return [_statement(statement, places) for statement in root.iter("Stmt")]


def _written(tag: str, text: str) -> list[re.Match[str]]:
    return list(re.finditer(rf"<((?:\w+:)?{tag})(?:\s[^>]*)?>.*?</\1>", text, re.DOTALL))


def _statement(statement: Element, places: dict[Element, Place]) -> Extract:
    def balance(codes: tuple[str, ...]) -> Element | None:
        balances = statement.iterfind("Bal")
        return next((each for each in balances if each.findtext(".//Cd") in codes), None)

    def printed(element: Element | None) -> Balance | None:
        amount = None if element is None else _signed(element)
        return None if element is None or amount is None else Balance(amount, places[element])

    opening, closing = balance(_OPENING), balance(_CLOSING)
    entries = (
        Entry(_date(entry, "BookgDt/*", "ValDt/*"), _description(entry), amount, places[entry])
        for entry in statement.iterfind("Ntry")
        if _is_booked(entry) and (amount := _signed(entry)) is not None
    )
    first_amount = statement.find(".//Amt")
    account = statement.findtext("Acct/Id/IBAN") or statement.findtext("Acct/Id/Othr/Id") or ""
    return Extract(
        opening=printed(opening),
        closing=printed(closing),
        entries=tuple(entries),
        start=_date(statement, "FrToDt/FrDtTm") or _date(opening, "Dt/*"),
        end=_date(statement, "FrToDt/ToDtTm") or _date(closing, "Dt/*"),
        currency=None if first_amount is None else first_amount.get("Ccy"),
        account=account.strip()[-4:],
    )


def _is_booked(entry: Element) -> bool:
    return (entry.findtext("Sts/Cd") or entry.findtext("Sts") or "BOOK").strip() == "BOOK"


def _signed(element: Element) -> Decimal | None:
    written = element.findtext("Amt", "").strip()
    if not _AMOUNT.fullmatch(written):
        return None
    amount = Decimal(written) + Decimal("0.00")
    return -amount if element.findtext("CdtDbtInd", "").strip() == "DBIT" else amount


def _description(entry: Element) -> str:
    texts = (" ".join(each.text or "" for each in entry.iterfind(path)) for path in _DESCRIPTIONS)
    return " ".join(next(filter(str.strip, texts), "").split())


def _date(element: Element | None, *paths: str) -> date | None:
    written = [] if element is None else [element.findtext(path) for path in paths]
    try:
        return date.fromisoformat(next(filter(None, written), "").strip()[:10])
    except ValueError:
        return None
