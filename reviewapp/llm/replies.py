"""The base of every structured reply."""

from typing import TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict


def _fold(value: object) -> object:
    return value.strip().casefold() if isinstance(value, str) else value


# The API does not promise the letter case of an enum's value.
AnyCase = BeforeValidator(_fold)


class Reply(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


Shape = TypeVar("Shape", bound=Reply)


def parse_reply(text: str, shape: type[Shape]) -> Shape:
    """An endpoint that ignores the schema may put a code fence or a sentence around the JSON."""
    return shape.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
