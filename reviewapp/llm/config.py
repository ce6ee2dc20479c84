"""Whether there is a model to call, and where. Cheap to import: it loads no SDK."""

import os
from enum import StrEnum
from urllib.parse import urlsplit

ANTHROPIC_HOST = "api.anthropic.com"


class Engine(StrEnum):
    RULES = "rules"
    CLAUDE = "claude"


def model_configured() -> bool:
    return bool(os.environ.get("ANTHROPIC_API_KEY"))


def default_engine() -> Engine:
    return Engine.CLAUDE if model_configured() else Engine.RULES


def default_model() -> str:
    return os.environ.get("COLDREAD_MODEL") or "claude-opus-5-5"


def endpoint_host() -> str:
    """The host that documents are sent to when the engine is `claude`."""
    return urlsplit(os.environ.get("ANTHROPIC_BASE_URL", "")).hostname or ANTHROPIC_HOST


def context_tokens() -> int:
    return int(os.environ.get("COLDREAD_CONTEXT_TOKENS") or 1_000_000)


def max_output_tokens() -> int:
    """Thinking counts towards this, so it is well above the length of any reply."""
    return int(os.environ.get("COLDREAD_OUTPUT_TOKENS") or 32_000)
