"""Keeps a model's own figures and quotations from the user unless code can stand behind them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from reviewapp.documents.edits import Edit, apply_edits
from reviewapp.documents.model import Span
from reviewapp.documents.quotes import locate
from reviewapp.facts.letter import send_date
from reviewapp.facts.mentions import DateMention, dates_in, money_in
from reviewapp.facts.sources import CaseFile, Evidence, Source, derived
from reviewapp.review.artifacts import Sum

NO_FIGURE = "[figure not verified]"
NO_DATE = "[date not verified]"
NO_WORDS = "[words not found in the documents]"

_QUOTATION = re.compile(r"“([^“”]+)”|\"([^\"]+)\"|(?<!\w)[‘'](\w.*?)[’'](?!\w)")
_LARGE_OPERAND = re.compile(r"(?<![\d.\"-])(?:\d{3,}\.\d\d|\d{4,})(?![\d.])")
_NUMBER = re.compile(r"\d[\d.,]*\d|\d")
_BARE_AMOUNT = re.compile(r"(?<![\w.,])(?:\d{1,3}(?:,\d{3})+(?:\.\d\d)?|\d{3,}\.\d\d)(?![\w%])")


@dataclass(frozen=True, slots=True)
class _Printed:
    numbers: frozenset[Decimal]
    dates: tuple[DateMention, ...]


def documents_of(case: CaseFile) -> list[Source]:
    return [*case.uploads, case.letter]


def find_passage(case: CaseFile, file: str, quote: str) -> Evidence | None:
    """A right quotation under the wrong file's name is cited to the source that holds it.

    It is never looked for in the letter unless the letter is named: the letter's own misquotation
    of a source must not pass for the source.
    """
    named = [s for s in (*case.sources, case.letter) if s.name == file]
    for source in (*named, *case.uploads):
        if span := locate(quote, source.text):
            return source.cite(span)
    return None


def stands(evidence: Evidence, case: CaseFile) -> bool:
    return any(
        source.name == evidence.file and evidence.span.of(source.text) == evidence.quote
        for source in documents_of(case)
    )


def vouched(
    prose: str, case: CaseFile, sums: Sequence[Sum] = (), *, quotes: bool = True, shown: str = ""
) -> str:
    """The prose, less each sum, date and quotation that is neither printed nor recomputed.

    `shown` is text that has been vouched for already, so its sums and dates may be repeated.
    """
    return apply_edits(prose, unvouched(prose, case, sums, quotes=quotes, shown=shown))


def unvouched(
    prose: str, case: CaseFile, sums: Sequence[Sum], *, quotes: bool, shown: str = ""
) -> list[Edit]:
    edits = list(_misquotations(prose, case)) if quotes else []
    printed = _printed_in(case)
    computed = _printed(" ; ".join([*(each.value for each in sums), shown]))
    numbers = printed.numbers | computed.numbers | {round(n, 0) for n in computed.numbers}
    days = printed.dates + computed.dates
    amounts = [(money.span, abs(money.amount)) for money in money_in(prose)]
    amounts += [
        (Span(*bare.span()), Decimal(bare[0].replace(",", "")))
        for bare in _BARE_AMOUNT.finditer(prose)
    ]
    suspects = [
        Edit(span, NO_FIGURE) for span, amount in amounts if amount and amount not in numbers
    ]
    suspects += [
        Edit(day.span, NO_DATE)
        for day in dates_in(prose)
        if day.value and not any(known.day and known.matches(day.value) for known in days)
    ]
    for suspect in suspects:
        if not any(suspect.span.overlaps(edit.span) for edit in edits):
            edits.append(suspect)
    return edits


def untraced_operands(expression: str, case: CaseFile, earlier: Sequence[Sum]) -> list[str]:
    """Sums of money in an expression that no document prints and no earlier step yields."""
    known = _printed_in(case).numbers | _printed(" ; ".join(s.value for s in earlier)).numbers
    return [each for each in _LARGE_OPERAND.findall(expression) if Decimal(each) not in known]


def _misquotations(prose: str, case: CaseFile) -> Iterable[Edit]:
    for match in _QUOTATION.finditer(prose):
        quote = next(filter(None, match.groups()))
        found = (span.of(s.text) for s in documents_of(case) if (span := locate(quote, s.text)))
        if (words := next(found, None)) is None:
            yield Edit(Span(*match.span()), NO_WORDS)
        elif "…" in quote or "..." in quote:
            # What an ellipsis leaves out may be the word "not".
            yield Edit(Span(*match.span()), f"“{words}”")


@derived
def _printed_in(case: CaseFile) -> _Printed:
    texts = [source.text for source in documents_of(case)]
    each = [_printed(text) for text in (*texts, str(send_date(case)))]
    numbers = frozenset(number for printed in each for number in printed.numbers)
    return _Printed(numbers, tuple(day for printed in each for day in printed.dates))


def _printed(text: str) -> _Printed:
    return _Printed(numbers_in(text), dates_in(text))


def numbers_in(text: str) -> frozenset[Decimal]:
    numbers = {abs(money.amount) for money in money_in(text)}
    for digits in _NUMBER.findall(text):
        # Either mark may be the decimal one.
        for plain in (digits.replace(",", ""), digits.replace(".", "").replace(",", ".")):
            if plain.count(".") <= 1 and len(plain) < 20:
                numbers.add(Decimal(plain))
    return frozenset(numbers)
