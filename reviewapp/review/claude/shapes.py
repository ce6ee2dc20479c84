"""The replies that a model must give. Each docstring goes to the model, in the schema."""

from typing import Annotated, Literal

from reviewapp.checks.model import Basis, ClaimStatus, Family, Severity
from reviewapp.llm.replies import AnyCase, Reply
from reviewapp.review.report import Answer


class Quote(Reply):
    file: str
    """The document's name, as in its tag."""
    quote: str
    """One unbroken stretch of its text, copied exactly."""


class Calculation(Reply):
    label: str
    """What this is, naming the operands, in a few words."""
    expression: str
    result: str
    """A plain number, or a date as YYYY-MM-DD."""


class ProposedFinding(Reply):
    letter_quote: str
    """Only the wrong words, exactly as in the draft, within one sentence or table row. Empty for
    an omission, or for a fault in a source alone."""
    evidence: list[Quote]
    """The passages that show the fault, the most telling first."""
    no_source_says: bool
    """True where the fault is that no source says what the draft claims."""
    calculations: list[Calculation]
    kind: Annotated[Family, AnyCase]
    severity: Annotated[Severity, AnyCase]
    summary: str
    """What is wrong and what is right, in one sentence of at most 35 words."""
    working: str
    """How the evidence shows it, in one to three sentences."""
    fix: str
    """What the author should do."""
    assumes: list[str]
    """What this rests on that uploads cannot prove, such as that no notice was sent."""


class ChecklistAnswer(Reply):
    item: int
    answer: Annotated[Answer, AnyCase]
    evidence: list[Quote]
    """For `checked`, one passage that you checked it against."""
    note: str
    """One short sentence."""


class AuditedClaim(Reply):
    letter_quote: str
    """The words that make the claim, exactly as in the draft."""
    evidence: list[Quote]
    calculations: list[Calculation]
    basis: Annotated[Basis, AnyCase]
    status: Annotated[ClaimStatus, AnyCase]
    note: str
    """One short sentence, or empty."""


class CutStatement(Reply):
    draft_quote: str
    """Exactly as in the earlier draft."""
    evidence: list[Quote]


# One schema for the self-auditor and every persona, since a change of schema voids the cache.
class Reading(Reply):
    checklist: list[ChecklistAnswer]
    """One answer for each item of your checklist, by its number."""
    findings: list[ProposedFinding]
    """One for each fault, and none if there is none. Where one wrong figure or premise spoils
    other sentences, mark its root and name the rest in `fix`."""
    claims: list[AuditedClaim]
    """Empty unless your role asks for claims."""
    cut_lines: list[CutStatement]
    """Empty unless your role asks for them."""


class Ruling(Reply):
    id: str
    evidence: list[Quote]
    """The passage that decides it. It may be empty where you confirm on the finding's own."""
    calculations: list[Calculation]
    reason: str
    """One or two sentences, for the author."""
    ruling: Annotated[Literal["confirmed", "rejected", "cannot_tell"], AnyCase]
    severity: Annotated[Severity, AnyCase]
    same_as: str
    """The id of an earlier finding about the same fault, or empty."""


class Rulings(Reply):
    rulings: list[Ruling]


class ProposedEdit(Reply):
    corrections: list[str]
    """The ids of the corrections that this answers."""
    old: str
    calculations: list[Calculation]
    """One for each sum or date in `new` that neither a document nor the correction gives."""
    new: str


class Edits(Reply):
    edits: list[ProposedEdit]
    left_to_author: list[str]


class Row(Reply):
    quote: str
    """The row as printed, its amount included."""
    amount: str
    """A plain number, negative where it reduces the total."""


class ReadTally(Reply):
    file: str
    label: str
    """Which invoice or table this is."""
    rows: list[Row]
    """All that adds up to the total, tax and charges included."""
    total: list[Row]
    """The one printed total, or empty where none is printed."""


class Tallies(Reply):
    tallies: list[ReadTally]
    could_not_check: list[str]
    """Figures that are printed and that you could not read. Any entry holds the review."""


class Settlement(Reply):
    difference: int
    printed: list[Row]
    """What the source prints at that place: one row, or none if it is no row at all."""
    settled: bool
    why: str


class Settlements(Reply):
    settlements: list[Settlement]
