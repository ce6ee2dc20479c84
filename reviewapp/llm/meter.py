"""One run's spending, shared by all its jobs. Money is set aside before each call is made."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto
from threading import Lock
from typing import Protocol

DEFAULT_CAP = Decimal("5.00")


class Funds(Enum):
    RESERVED = auto()
    WAIT = auto()  # Other calls hold the money, and may give some back.
    SPENT = auto()


def decide(amount: Decimal, *, cap: Decimal, spent: Decimal, held: Decimal) -> Funds:
    if spent + held + amount <= cap:
        return Funds.RESERVED
    return Funds.WAIT if spent + amount <= cap else Funds.SPENT


class Meter(Protocol):
    """`call` names one request of one job, and is the same when that job is run again."""

    def recall(self, call: str) -> bytes | None:
        """The reply that was already paid for, if there is one."""

    def reserve(self, call: str, amount: Decimal) -> Funds: ...

    def settle(self, call: str, cost: Decimal, reply: bytes | None) -> None:
        """Swap the reservation for its cost, and keep the reply where it was usable."""


@dataclass
class MemoryMeter:
    cap: Decimal = DEFAULT_CAP
    spent: Decimal = Decimal(0)
    _held: dict[str, Decimal] = field(default_factory=dict)
    _replies: dict[str, bytes] = field(default_factory=dict)
    _lock: Lock = field(default_factory=Lock)

    def recall(self, call: str) -> bytes | None:
        return self._replies.get(call)

    def reserve(self, call: str, amount: Decimal) -> Funds:
        with self._lock:
            held = sum(self._held.values(), Decimal(0))
            funds = decide(amount, cap=self.cap, spent=self.spent, held=held)
            if funds is Funds.RESERVED:
                self._held[call] = amount
            return funds

    def settle(self, call: str, cost: Decimal, reply: bytes | None) -> None:
        with self._lock:
            del self._held[call]
            self.spent += cost
            if reply is not None:
                self._replies[call] = reply
