"""A number in a document, with the words that say what it is."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from reviewapp.documents.model import Span
from reviewapp.facts.account.vocabulary import stems
from reviewapp.facts.mentions import format_money
from reviewapp.facts.sources import Evidence, Source


class Measure(StrEnum):
    MONEY = "money"
    PERCENT = "percent"
    COUNT = "count"


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Figure:
    """Two figures are equal only if they are the same characters of the same document."""

    source: Source
    span: Span
    passage: Span  # Its sentence or table row.
    measure: Measure
    value: Decimal  # Without its sign.
    negative: bool = False
    precision: Decimal = Decimal("0.01")  # The last place written.
    currency: str | None = None
    in_words: bool = False
    unit: str = ""  # What a count counts, or the time that a percentage runs for.
    lead: str = ""  # The words since the last figure; in a table, the row's label.
    tail: str = ""  # The words up to the next figure; in a table, the column's heading.
    column: int | None = None

    @property
    def signed(self) -> Decimal:
        return -self.value if self.negative else self.value

    @property
    def written(self) -> str:
        return self.span.of(self.source.text)

    @property
    def sentence(self) -> str:
        return self.passage.of(self.source.text)

    @property
    def words(self) -> frozenset[str]:
        return stems(self.lead) | stems(self.tail)

    @property
    def evidence(self) -> Evidence:
        return self.source.cite(self.passage)

    def show(self, value: Decimal | None = None) -> str:
        """This figure for people, or another value in its measure."""
        shown = self.value if value is None else value
        if self.measure is Measure.MONEY:
            return format_money(shown, self.currency)
        return f"{shown.normalize():,f}{'%' if self.measure is Measure.PERCENT else ''}"
