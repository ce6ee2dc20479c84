"""What models cost. `COLDREAD_PRICES` adds to the table or overrides it."""

import os
from dataclasses import dataclass
from decimal import Decimal

import msgspec

MILLION = 1_000_000
CACHE_WRITE_FACTOR = Decimal("1.25")


@dataclass(frozen=True, slots=True)
class Usage:
    input: int = 0
    output: int = 0
    cache_write: int = 0
    cache_read: int = 0

    @property
    def tokens(self) -> int:
        return self.input + self.output + self.cache_write + self.cache_read


@dataclass(frozen=True, slots=True)
class Price:
    """US dollars for a million tokens."""

    input: Decimal
    output: Decimal
    cache_read: Decimal = Decimal(0)
    long_after: int | None = None  # A request with more input than this costs `long_factor` times.
    long_factor: int = 1

    def of(self, usage: Usage) -> Decimal:
        is_long = self.long_after is not None and usage.tokens - usage.output > self.long_after
        dollars = (
            (usage.input + usage.cache_write * CACHE_WRITE_FACTOR) * self.input
            + usage.cache_read * self.cache_read
            + usage.output * self.output
        )
        return dollars * (self.long_factor if is_long else 1) / MILLION


_OPUS = Price(Decimal(4), Decimal(20), Decimal("0.20"))
_SONNET = Price(Decimal(2), Decimal(10), Decimal("0.10"))
PRICES = {
    "claude-opus-5-6": _OPUS,
    "claude-opus-5-5": _OPUS,
    "claude-sonnet-5-6": _SONNET,
    "claude-sonnet-5-5": _SONNET,
    "claude-haiku-5-5": Price(Decimal("0.10"), Decimal("0.50"), Decimal("0.01"), 100_000, 5),
    "claude-fable-5-2": Price(Decimal(8), Decimal(40), Decimal("0.20")),
}
# A model whose price is unknown is counted against the cap at this one, so the cap still ends it.
ASSUMED_PRICE = _OPUS


class BadPrices(ValueError):
    pass


def price_of(model: str) -> Price | None:
    try:
        own = msgspec.json.decode(os.environ.get("COLDREAD_PRICES") or "{}", type=dict[str, Price])
    except msgspec.DecodeError as error:
        raise BadPrices(f"COLDREAD_PRICES is not a table of prices: {error}.") from error
    return (PRICES | own).get(model)
