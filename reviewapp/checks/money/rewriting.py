"""Putting a new value into a figure, in the style that the letter wrote the old one."""

import re
from decimal import Decimal

from reviewapp.documents.edits import Edit
from reviewapp.facts.account import Figure
from reviewapp.facts.mentions import parse_number, uses_decimal_comma
from reviewapp.facts.mentions.numbers import IN_FIGURES

_DIGITS = re.compile(IN_FIGURES)


def edit_to(figure: Figure, value: Decimal) -> Edit | None:
    """None for a figure in words or in millions, which takes a person to rephrase."""
    digits = _DIGITS.search(figure.written)
    decimal_comma = uses_decimal_comma(figure.source.text)
    if (
        not digits
        or figure.in_words
        or parse_number(digits[0], decimal_comma=decimal_comma) != figure.value
    ):
        return None
    places = max(_places(figure.precision), _places(value), 0)
    written = f"{value:,.{2 if places == 1 and figure.currency else places}f}"
    if figure.value >= 1000 and not re.search(r"\d\D\d{3}(?!\d)", digits[0]):
        written = written.replace(",", "")
    if decimal_comma:
        written = written.translate(str.maketrans(",.", ".,"))
    return Edit(figure.span, figure.written.replace(digits[0], written, 1))


def _places(value: Decimal) -> int:
    return -int(value.normalize().as_tuple().exponent)
