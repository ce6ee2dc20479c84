"""One streamed request through the SDK, with its failures sorted into passing and final."""

import base64
import json
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import lru_cache
from typing import Any

import anthropic
from anthropic.lib.streaming import MessageStream
from anthropic.types import Message, TextBlock, ThinkingBlock

from reviewapp.llm import errors
from reviewapp.llm.config import default_model, max_output_tokens
from reviewapp.llm.errors import ModelFailure, PassingFailure
from reviewapp.llm.prices import Usage
from reviewapp.llm.prompt import FEWEST_BYTES_A_TOKEN, Part, Picture, Prompt, ground_rules
from reviewapp.llm.replies import Reply

EFFORT = "high"
LONGEST_CALL_SECONDS = 30 * 60
PASSING_STATUSES = {200, 408, 409, 429}  # An error in mid-stream arrives with the status 200.

Request = dict[str, Any]


def build_request(prompt: Prompt, shape: type[Reply]) -> Request:
    schema = anthropic.transform_schema(shape)
    # Some local endpoints ignore `output_config`, so the schema is offered in words too.
    system = f"{ground_rules()}\nAnswer with one JSON object of this schema:\n{json.dumps(schema)}"
    content = [
        *_cached([_block(part) for part in prompt.sources]),
        *_cached([_block(part) for part in prompt.draft]),
        _block(prompt.task),
    ]
    return {
        "model": prompt.model or default_model(),
        "max_tokens": max_output_tokens(),
        "system": system,
        "messages": [{"role": "user", "content": content}],
        "output_config": {"effort": EFFORT, "format": {"type": "json_schema", "schema": schema}},
    }


def _block(part: Part) -> dict[str, Any]:
    if isinstance(part, Picture):
        data = base64.b64encode(part.jpeg).decode()
        source = {"type": "base64", "media_type": "image/jpeg", "data": data}
        return {"type": "image", "source": source}
    return {"type": "text", "text": part}


def _cached(blocks: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return blocks[:-1] + [last | {"cache_control": {"type": "ephemeral"}} for last in blocks[-1:]]


@dataclass
class Exchange:
    """`usage` holds what was used even where `send` raises, since that is billed too."""

    request: Request
    cancelled: Callable[[], bool]
    usage: Usage = Usage()  # noqa: RUF009 - frozen

    def send(self) -> str:
        try:
            with _client().messages.stream(**self.request) as stream:
                message = self._listen(stream)
        except anthropic.APIStatusError as error:
            raise _failure_for(error) from error
        except anthropic.APIConnectionError as error:
            raise PassingFailure(errors.BROKEN) from error
        if message is None or message.stop_reason is None:
            raise PassingFailure(errors.BROKEN)
        if message.stop_reason != "end_turn":
            raise ModelFailure(errors.BY_STOP_REASON.get(message.stop_reason, errors.MALFORMED))
        return "".join(block.text for block in message.content if block.type == "text")

    def _listen(self, stream: MessageStream[Any]) -> Message | None:
        message, began = None, time.monotonic()
        last_look = began
        for _ in stream:
            message = stream.current_message_snapshot
            self.usage = _usage_of(message)
            if (now := time.monotonic()) - last_look < 1:
                continue
            last_look = now
            if self.cancelled():
                raise ModelFailure(errors.CANCELLED)
            if now - began > LONGEST_CALL_SECONDS:
                raise ModelFailure(errors.TOO_SLOW)
        return message


def warm_up() -> None:
    """Builds what the SDK would leave until the first call. It sends nothing."""
    with suppress(Exception):  # A bad address or proxy fails the job that meets it, and no worker.
        _client()
    for shape in (Message, TextBlock, ThinkingBlock):
        shape.model_rebuild()


def _client() -> anthropic.Anthropic:
    return _client_for(os.environ.get("ANTHROPIC_API_KEY"), os.environ.get("ANTHROPIC_BASE_URL"))


@lru_cache(maxsize=1)
def _client_for(api_key: str | None, base_url: str | None) -> anthropic.Anthropic:
    # The SDK does not retry a broken stream, so all retrying is done in one place, by the caller.
    return anthropic.Anthropic(api_key=api_key, base_url=base_url or None, max_retries=0)


def _usage_of(message: Message) -> Usage:
    usage = message.usage
    # Output is counted only in a stream's last event, and one that breaks is billed all the same.
    written = (
        getattr(block, "text", "") or getattr(block, "thinking", "") for block in message.content
    )
    so_far = 0 if message.stop_reason else sum(map(len, written)) // FEWEST_BYTES_A_TOKEN
    return Usage(
        input=usage.input_tokens or 0,
        output=max(usage.output_tokens or 0, so_far),
        cache_write=usage.cache_creation_input_tokens or 0,
        cache_read=usage.cache_read_input_tokens or 0,
    )


def _failure_for(error: anthropic.APIStatusError) -> ModelFailure:
    status = error.status_code
    if status in PASSING_STATUSES or status >= 500:
        return PassingFailure(errors.BUSY, _seconds(error.response.headers.get("retry-after", "")))
    if "prompt is too long" in error.message:
        return ModelFailure(errors.TOO_LARGE)
    if "credit balance" in error.message:
        return ModelFailure(errors.BY_STATUS[402])
    return ModelFailure(errors.BY_STATUS.get(status, f"The model service answered {status}."))


def _seconds(retry_after: str) -> float | None:
    """The header holds either a number of seconds or a date."""
    try:
        return float(retry_after)
    except ValueError:
        pass
    try:
        return (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds()
    except (TypeError, ValueError):
        return None
