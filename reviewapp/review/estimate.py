"""What a review is likely to cost, before it starts."""

from collections.abc import Iterable, Sequence
from decimal import ROUND_UP, Decimal

from reviewapp.documents.model import Document
from reviewapp.llm.config import default_model
from reviewapp.llm.prices import Usage, price_of
from reviewapp.llm.prompt import TOKENS_A_PICTURE

CHARACTERS_A_TOKEN = 3
BRIEF_TOKENS = 3000
REPLY_TOKENS = 6000  # Thinking included. A guess: it has not been measured on the live API.
PANEL_CALLS = 4  # Three personas and their source check.
REVIEW_CALLS = PANEL_CALLS + 5  # The self-audit, one revision, two final reviewers, their check.


def estimate(letter: Document, sources: Iterable[Document]) -> Decimal | None:
    return cost_of([letter, *sources], REVIEW_CALLS)


def cost_of(documents: Sequence[Document], calls: int) -> Decimal | None:
    """In US dollars, with no saving from the cache. None where the model's price is not known."""
    price = price_of(default_model())
    if price is None:
        return None
    tokens = sum(len(document.text) for document in documents) // CHARACTERS_A_TOKEN
    tokens += TOKENS_A_PICTURE * sum(page.ocr for d in documents for page in d.pages)
    one_call = price.of(Usage(input=tokens + BRIEF_TOKENS, output=REPLY_TOKENS))
    return (one_call * calls).quantize(Decimal("0.01"), ROUND_UP)
