"""What the jobs of a review hand to one another. These are stored, so new fields need defaults."""

from dataclasses import dataclass
from decimal import Decimal

from reviewapp.checks.model import Claim, Finding, MoneyRow, TimelineEvent
from reviewapp.facts.sources import Evidence
from reviewapp.llm.config import Engine
from reviewapp.review.report import ChecklistEntry, CutLine, ReportEdit, ReportFinding


@dataclass(frozen=True, slots=True)
class Sum:
    """A reviewer's expression, and the value that code got for it."""

    label: str
    expression: str
    value: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Raised:
    """A finding in its reviewer's own words. It is not shown to anyone in this form."""

    finding: Finding
    reviewer: str
    engine: Engine = Engine.RULES
    sums: tuple[Sum, ...] = ()
    no_source_says: bool = False
    lost_words: str = ""  # Said to be the letter's, and not found in it.
    lost_quotes: tuple[str, ...] = ()
    wrong_sums: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Opinion:
    """All that one reviewer has to say."""

    raised: tuple[Raised, ...] = ()
    checklist: tuple[ChecklistEntry, ...] = ()
    # The rest come from the self-audit alone.
    claims: tuple[Claim, ...] = ()
    unchecked: tuple[Claim, ...] = ()
    cut_lines: tuple[CutLine, ...] = ()
    money: tuple[MoneyRow, ...] = ()
    timeline: tuple[TimelineEvent, ...] = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """A finding on its way through the source check."""

    raised: Raised
    shown: ReportFinding
    same_as: str = ""


@dataclass(frozen=True, slots=True)
class Docket:
    entries: tuple[Entry, ...] = ()
    needs_rulings: bool = False


@dataclass(frozen=True, slots=True)
class Draft:
    """The letter after a round of revision, as edits to the letter that was given."""

    letter: str = ""  # Its file name.
    text: str = ""
    edits: tuple[ReportEdit, ...] = ()
    changed: bool = False
    left_to_author: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Balances:
    """Uploads that hold invoices or ledgers, by whether the built-in reading meets their totals."""

    balanced: tuple[str, ...]
    unbalanced: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Figure:
    amount: Decimal
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Tally:
    """Rows, and the printed total that they should come to."""

    label: str
    rows: tuple[Figure, ...]
    total: Figure | None

    @property
    def sum(self) -> Decimal:
        return sum((row.amount for row in self.rows), Decimal(0))

    @property
    def balances(self) -> bool:
        return self.total is None or self.total.amount == self.sum


@dataclass(frozen=True, slots=True)
class Extraction:
    tallies: tuple[Tally, ...]

    @property
    def figures(self) -> list[Figure]:
        return [figure for tally in self.tallies for figure in (*tally.rows, tally.total) if figure]
