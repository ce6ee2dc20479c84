"""Sums of money, in figures or in words."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from reviewapp.documents.model import Span
from reviewapp.facts.mentions.currencies import (
    CODES,
    DOLLARS,
    NAMES,
    SIGNS,
    USUAL_SIGNS,
    currency_named,
)
from reviewapp.facts.mentions.numbers import (
    IN_FIGURES,
    IN_WORDS,
    SCALES,
    SMALL_IN_WORDS,
    number_from_words,
    parse_number,
    uses_decimal_comma,
)
from reviewapp.facts.mentions.scanning import GAP, any_of, ending_at, opening, without_overlaps


@dataclass(frozen=True, slots=True)
class Money:
    """A minus makes `amount` negative, as do brackets or CR on a figure alone in its cell."""

    span: Span
    amount: Decimal
    currency: str | None = None  # None for a bare figure.
    in_words: bool = False
    precision: Decimal = Decimal("0.01")  # The last place written: 100000 for "$1.2 million".
    mark: Literal["CR", "DR"] | None = None


_MULTIPLES = SCALES | {"k": 10**3, "m": 10**6, "mm": 10**6, "mn": 10**6, "bn": 10**9}
_CURRENCY = any_of([*SIGNS, *CODES])
_MINUS = "[-−–]"
_FIGURE = re.compile(rf"(?=[\d.])(?:(?<![\d.,])(?!(?<=[A-Za-z])\.)|(?<=[A-Za-z]\.)){IN_FIGURES}")
_BEFORE = re.compile(
    rf"(?P<minus>(?<![^\s(:=]){_MINUS})?"
    rf"(?:(?<![A-Za-z])(?:(?P<code>{any_of(CODES)}){GAP})?(?P<currency>{_CURRENCY})"
    rf"{GAP}{{0,3}}(?P<inner>{_MINUS}{GAP}?)?)?\Z"
)
_AFTER = re.compile(
    rf"(?:,--?(?![\w-]))?"
    rf"(?P<multiple>{GAP}(?i:{any_of(SCALES)})\b|(?i:k|mm?|mn|bn)\b)?"
    rf"(?:{GAP}?(?P<currency>{_CURRENCY}|(?i:{any_of(NAMES)}))(?![A-Za-z])(?!{GAP}?\d))?"
)
_NOT_MONEY_AFTER = re.compile(rf"{GAP}?(?:%|per ?cent)|[./:-]\d|\w")
_SERIAL = re.compile(r"[A-Z]{3}-\d+")  # An invoice's prefix may happen to be a currency's code.
_CELL = re.compile(
    rf"(?P<lead>[-−–+(]?) *(?P<before>{_CURRENCY})? *(?P<inner>[-−–+(]?) *"
    rf"(?P<figures>{IN_FIGURES}|\d{{1,3}}(?: \d{{3}})+)(?:[,./]--?)? *\)? *"
    rf"(?P<after>{_CURRENCY}|(?i:euros?))? *"
    r"(?P<trail>[-−–+)]?) *(?P<mark>(?i:CR|DR))?\.?"
)
_CURRENCY_NAME = re.compile(
    r"\b(?=[defpry])(?:dollars?|pounds|euros?|rupees|francs|yen|yuan)\b", re.IGNORECASE
)
_HUNDREDTHS = r"(?: and (?P<hundredths>\d\d?|no|xx)/100(?:ths)?)?"
_WORDS_BEFORE = re.compile(
    rf"(?P<words>{IN_WORDS}){_HUNDREDTHS}{GAP}+(?P<name>{any_of(NAMES)})\Z", re.IGNORECASE
)
_CENTS_AFTER = re.compile(
    rf"(?: sterling)?(?:,?(?: and)? (?P<cents>{SMALL_IN_WORDS}|\d\d?|no) (?:cents?|pence|paise)\b"
    rf"|{_HUNDREDTHS})",
    re.IGNORECASE,
)
_SMALL_CHANGE = re.compile(r"(?=[ p¢])(?:(?<=\d)p(?![\w.]\w|\w)| ?¢|(?<!per) (?:pence|cents)\b)")
_COINS_BEFORE = re.compile(rf"(?<![\w.,$£€:-])(?:(\d\d?(?:\.\d+)?)|(?i:({SMALL_IN_WORDS})))\Z")
_WEIGHT = re.compile(r" (?:of|per|in weight|each)\b")
_CURRENCY_ALONE = re.compile(
    rf"(?<![A-Za-z]){opening([*SIGNS, *CODES])}(?:{_CURRENCY}(?![A-Za-z])|E(?:uro|URO)\b)"
)


def money_in(text: str) -> tuple[Money, ...]:
    """Every sum with a currency, and every bare figure with cents that fills a table cell.

    "One Hundred Dollars ($100)" is two mentions, so that they can be compared.
    """
    return without_overlaps([*_in_figures(text), *_in_words(text), *_in_small_change(text)])


def parse_money(cell: str, *, decimal_comma: bool = False, offset: int = 0) -> Money | None:
    """Read a cell that holds one amount and nothing else. Its span counts from `offset`."""
    written = cell.strip()
    match = _CELL.fullmatch(written.replace("\u00a0", " ").replace("\u202f", " "))
    if not match or written.count("(") != written.count(")") or _SERIAL.fullmatch(written):
        return None
    figures = match["figures"].replace(" ", "\u00a0")
    amount = parse_number(figures, decimal_comma=decimal_comma)
    if amount is None:
        return None
    mark: Literal["CR", "DR"] | None = None
    if match["mark"]:
        mark = "CR" if match["mark"].upper() == "CR" else "DR"
    signs = match["lead"] + match["inner"] + match["trail"]
    negative = mark == "CR" or bool(signs.strip("+"))
    start = offset + cell.index(written)
    return Money(
        Span(start, start + len(written)),
        -amount if negative else amount,
        currency_named(match["before"] or match["after"] or ""),
        precision=_last_place(amount),
        mark=mark,
    )


def parse_amount(cell: str, *, decimal_comma: bool = False) -> Decimal | None:
    money = parse_money(cell, decimal_comma=decimal_comma)
    return money.amount if money else None


def format_money(amount: Decimal, currency: str | None = None) -> str:
    """For people: "$1,234.50", "-£12.00", "CHF 80.00"."""
    prefix = USUAL_SIGNS.get(currency, f"{currency} ") if currency else ""
    places = max(2, -int(amount.normalize().as_tuple().exponent))
    return f"{'-' if amount < 0 else ''}{prefix}{abs(amount):,.{min(places, 4)}f}"


def main_currency(text: str) -> str | None:
    """The currency that a text uses most. A bare "$" is whichever dollar the text names."""
    written = Counter(_CURRENCY_ALONE.findall(text))
    bare_dollars = written.pop("$", 0)
    counts = Counter[str]()
    for name, count in written.items():
        counts[currency_named(name) or name] += count
    if bare_dollars:
        named = (code for code, _ in counts.most_common() if code in DOLLARS)
        counts[next(named, "USD")] += bare_dollars
    return counts.most_common(1)[0][0] if counts else None


def _last_place(amount: Decimal) -> Decimal:
    return Decimal(1).scaleb(int(amount.as_tuple().exponent))


def _in_figures(text: str) -> Iterator[Money]:
    decimal_comma = uses_decimal_comma(text)
    for figure in _FIGURE.finditer(text):
        money = _filling_cell(text, figure, decimal_comma) or _in_prose(text, figure, decimal_comma)
        if money:
            yield money


def _filling_cell(text: str, figure: re.Match[str], decimal_comma: bool) -> Money | None:
    reach = max(figure.start() - 12, 0)
    start = max(text.rfind(edge, reach, figure.start()) for edge in "\t\n") + 1
    if start == 0 and reach > 0:
        return None
    cell = re.split("[\t\n]", text[start : figure.end() + 12], maxsplit=1)[0]
    end = start + len(cell)
    if text[end : end + 1] not in "\t\n":
        return None
    money = parse_money(cell, decimal_comma=decimal_comma, offset=start)
    in_row = "\t" in (text[start - 1 : start], text[end : end + 1])
    if money and (money.currency or (in_row and money.precision == Decimal("0.01"))):
        return money
    return None


def _in_prose(text: str, figure: re.Match[str], decimal_comma: bool) -> Money | None:
    before = ending_at(_BEFORE, text, figure.start(), reach=12)
    after = _AFTER.match(text, figure.end())
    amount = parse_number(figure[0], decimal_comma=decimal_comma)
    if not before or not after or amount is None:
        return None
    if _SERIAL.fullmatch(text, before.start(), figure.end()):
        return None
    currency = currency_named(before["code"] or after["currency"] or before["currency"] or "")
    if not currency or (after["currency"] == "pounds" and not before["currency"]):
        return None  # In figures, "pounds" is nearly always a weight.
    if not after[0] and _NOT_MONEY_AFTER.match(text, figure.end()) and before["currency"] in CODES:
        return None
    multiple = _MULTIPLES.get((after["multiple"] or "").strip().lower(), 1)
    value = amount * multiple
    return Money(
        Span(before.start(), after.end()),
        -value if before["minus"] or before["inner"] else value,
        currency,
        precision=_last_place(amount) * multiple,
    )


def _in_words(text: str) -> Iterator[Money]:
    for name in _CURRENCY_NAME.finditer(text):
        before = ending_at(_WORDS_BEFORE, text, name.end(), reach=200)
        after = _CENTS_AFTER.match(text, name.end())
        if not before or not after or (name[0] == "pounds" and _WEIGHT.match(text, name.end())):
            continue
        cents = before["hundredths"] or after["hundredths"] or after["cents"] or "0"
        hundredths = int(cents) if cents.isdecimal() else number_from_words(cents)
        amount = Decimal(number_from_words(before["words"]) * 100 + hundredths).scaleb(-2)
        span = Span(before.start(), after.end())
        yield Money(span, amount, currency_named(before["name"]), in_words=True)


def _in_small_change(text: str) -> Iterator[Money]:
    """Unit prices such as "27.4p" and "six cents"."""
    for coin in _SMALL_CHANGE.finditer(text):
        if before := ending_at(_COINS_BEFORE, text, coin.start(), reach=20):
            count = Decimal(before[1] or number_from_words(before[2]))
            yield Money(
                Span(before.start(), coin.end()),
                count.scaleb(-2),
                "GBP" if "p" in coin[0] else main_currency(text) or "USD",
                in_words=not before[1],
                precision=_last_place(count).scaleb(-2),
            )
