"""A cell's value as text: dates in ISO form, numbers with their format's sign and decimals."""

import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal

_CURRENCY = re.compile(r"\[\$([^\]-]+)|([$£€¥₹])|\"\s*([A-Z]{3})\s*\"")
_LOCALE_ONLY = re.compile(r"\[\$-[^\]]*\]")
_LITERAL = re.compile(r"\"[^\"]*\"|\[[^\]]*\]|[\\_*].")
_SIDE = re.compile(r"\b(CR|DR)\b", re.IGNORECASE)
_SIGNIFICANT_DIGITS = 15  # As in Excel; beyond them lies binary noise.


def shown(value: object, number_format: str = "General") -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case datetime():
            return value.date().isoformat() if value.time() == time() else f"{value:%Y-%m-%d %H:%M}"
        case date() | time():
            return value.isoformat()
        case timedelta():
            hours, minutes = divmod(round(value.total_seconds() / 60), 60)
            return f"{hours}:{minutes:02}"
        case int() | float() | Decimal():
            return _number(Decimal(f"{value:.{_SIGNIFICANT_DIGITS}g}"), number_format)
        case _:
            return str(value)


def _number(value: Decimal, number_format: str) -> str:
    sections = number_format.split(";")
    section = sections[1] if value < 0 and len(sections) > 1 else sections[0]
    pattern = _LITERAL.sub("", section)
    if "%" in pattern:
        return f"{_digits(value * 100, pattern)}%"
    if side := _SIDE.search(section):
        return f"{_digits(abs(value), pattern)} {side[1].upper()}"
    currency = _CURRENCY.search(_LOCALE_ONLY.sub("", section))
    if currency is None:
        return _digits(value, pattern)
    symbol = currency[currency.lastindex or 0].strip()
    sign, gap = "-" if value < 0 else "", " " if symbol.isalpha() else ""
    return f"{sign}{symbol}{gap}{_digits(abs(value), pattern)}"


def _digits(value: Decimal, pattern: str) -> str:
    """The number with its format's decimals, or more where those would hide cents or a rate."""
    whole, _, fraction = pattern.partition(".")
    value = round(value, 10).normalize() if abs(value) < 10**15 else value
    stored = max(0, -int(value.as_tuple().exponent))
    wanted = fraction.count("0")
    if wanted >= 2 and not (abs(value) < 1 and wanted < stored <= 5):
        places = wanted
    elif "0" in pattern and wanted < min(stored, 2):
        places = 2
    else:
        places = max(stored, wanted)
    # A spreadsheet rounds a half away from zero, where format() would round it to even.
    rounded = value.scaleb(places).to_integral_value("ROUND_HALF_UP").scaleb(-places) + 0
    if "," in whole:
        return f"{rounded:,.{places}f}"
    return f"{rounded:.{places}f}".zfill(whole.count("0"))
