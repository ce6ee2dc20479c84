"""Asks a model one question: funded first, retried where that helps, and never paid for twice."""

import hashlib
import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

import msgspec
from pydantic import ValidationError

from reviewapp.llm import errors
from reviewapp.llm.errors import ModelFailure, PassingFailure
from reviewapp.llm.meter import Funds, Meter
from reviewapp.llm.prices import ASSUMED_PRICE, BadPrices, Price, Usage, price_of
from reviewapp.llm.prompt import Prompt
from reviewapp.llm.replies import Shape, parse_reply
from reviewapp.llm.wire import LONGEST_CALL_SECONDS, Exchange, Request, build_request

TRIES = 5
FIRST_PAUSE_SECONDS = 2.0
LONGEST_PAUSE_SECONDS = 300.0
POLL_SECONDS = 0.1
FRAMING_TOKENS = 4000  # The schema, and what the API wraps around a request.


@dataclass(frozen=True, slots=True)
class _PaidReply:
    text: str
    usage: Usage


@dataclass(frozen=True, slots=True, kw_only=True)
class Caller:
    name: str  # Two callers who send the same request are two instances, with a reply each.
    meter: Meter
    on_charge: Callable[[int, Decimal | None], None]
    cancelled: Callable[[], bool]
    keep_back: Decimal = Decimal(0)  # Money that later, more important calls will need.

    def ask(self, prompt: Prompt, shape: type[Shape]) -> Shape:
        request = build_request(prompt, shape)
        call = f"{self.name}:{hashlib.sha256(msgspec.json.encode(request)).hexdigest()[:32]}"
        price = _price(request["model"])
        if kept := self.meter.recall(call):
            paid = msgspec.json.decode(kept, type=_PaidReply)
            self._charge(paid.usage, price)
            return parse_reply(paid.text, shape)
        worst = Usage(cache_write=prompt.most_tokens + FRAMING_TOKENS, output=request["max_tokens"])
        tries = 0
        while True:
            self._reserve(call, (price or ASSUMED_PRICE).of(worst))
            try:
                return self._try(call, request, shape, price)
            except PassingFailure as failure:
                tries += 1
                if tries == TRIES or (failure.retry_after or 0) > LONGEST_PAUSE_SECONDS:
                    raise
                self._pause(
                    _back_off(tries) if failure.retry_after is None else failure.retry_after
                )

    def _try(self, call: str, request: Request, shape: type[Shape], price: Price | None) -> Shape:
        exchange, keep = Exchange(request, self.cancelled), None
        try:
            text = exchange.send()
            reply = parse_reply(text, shape)
            keep = msgspec.json.encode(_PaidReply(text, exchange.usage))
        except ValidationError:
            # Its message quotes the reply, which must stay out of logs.
            raise ModelFailure(errors.MALFORMED) from None
        finally:
            self.meter.settle(call, (price or ASSUMED_PRICE).of(exchange.usage), keep)
            self._charge(exchange.usage, price)
        return reply

    def _reserve(self, call: str, amount: Decimal) -> None:
        patience = time.monotonic() + 2 * LONGEST_CALL_SECONDS
        while (funds := self.meter.reserve(call, amount + self.keep_back)) is not Funds.RESERVED:
            if funds is Funds.SPENT or time.monotonic() > patience:
                raise ModelFailure(errors.KEPT_FOR_PANEL if self.keep_back else errors.CAP_REACHED)
            self._pause(POLL_SECONDS)

    def _charge(self, usage: Usage, price: Price | None) -> None:
        if usage.tokens:
            self.on_charge(usage.tokens, price.of(usage) if price else None)

    def _pause(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            if self.cancelled():
                raise ModelFailure(errors.CANCELLED)
            time.sleep(min(left, 1))


def _price(model: str) -> Price | None:
    try:
        return price_of(model)
    except BadPrices as error:
        raise ModelFailure(str(error)) from error


def _back_off(tries: int) -> float:
    # The jitter keeps reviewers who were turned away together from coming back together.
    return FIRST_PAUSE_SECONDS * (1 << (tries - 1)) * random.uniform(0.75, 1.25)
