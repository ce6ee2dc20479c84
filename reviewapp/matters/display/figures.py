"""Sums, costs and durations as people write them."""

from decimal import Decimal

SYMBOLS = {"USD": "$", "GBP": "£", "EUR": "€"}
CENT = Decimal("0.01")


def money(amount: Decimal, currency: str | None) -> str:
    """To the cent, or further where the figure goes further, as a unit price may."""
    whole, _, fraction = f"{amount.copy_abs():,f}".partition(".")
    digits = f"{whole}.{fraction.rstrip('0').ljust(2, '0')}"
    unit = SYMBOLS.get(currency or "", f"{currency}\N{NO-BREAK SPACE}" if currency else "")
    return f"{'−' if amount < 0 else ''}{unit}{digits}"


def cost(dollars: Decimal | None) -> str:
    if dollars is None:
        return "Price unknown"
    return "Under $0.01" if 0 < dollars < CENT else f"${dollars:,.2f}"


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes:
        return f"{minutes} min {rest} s"
    return "< 0.1 s" if seconds < 0.1 else f"{seconds:.1f} s"
