"""A document in the part that it plays in a matter, and the passages cited from it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import wraps
from threading import RLock
from typing import Any, TypeVar, cast

from reviewapp.documents.model import Document, Span


class Kind(StrEnum):
    CONTRACT = "contract"
    AMENDMENT = "amendment"
    INVOICE = "invoice"
    CREDIT_NOTE = "credit_note"
    STATEMENT = "statement"
    LEDGER = "ledger"
    CORRESPONDENCE = "correspondence"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Evidence:
    """One unbroken stretch of an uploaded file's text: `quote == text[start:end]`."""

    file: str
    page: int | None
    quote: str
    start: int
    end: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    def overlaps(self, other: "Evidence") -> bool:
        return self.file == other.file and self.span.overlaps(other.span)


@dataclass(frozen=True, slots=True)
class Correction:
    """A person's value in place of one that was read, such as `invoice.total` or `terms.term`."""

    field: str
    value: str
    author: str


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    document: Document
    kind: Kind
    internal: bool = False
    corrections: tuple[Correction, ...] = ()
    # An attachment is a source of its own, but is cited through the file that was uploaded.
    parent: "Source | None" = None
    offset: int = 0
    memo: dict[object, Any] = field(default_factory=dict, repr=False, init=False)

    @property
    def name(self) -> str:
        return self.document.name

    @property
    def text(self) -> str:
        return self.document.text

    @property
    def upload(self) -> "Source":
        """The file that this came in: itself, unless it is an attachment."""
        return self.parent.upload if self.parent else self

    def cite(self, span: Span) -> Evidence:
        if self.parent:
            return self.parent.cite(span.shifted(self.offset))
        page = self.document.page_at(span.start)
        return Evidence(self.name, page, span.of(self.text), span.start, span.end)


@dataclass(frozen=True, slots=True, eq=False)
class CaseFile:
    """All that a cold reviewer may see. It has no place for drafts, findings or history."""

    letter: Source
    sources: tuple[Source, ...]  # Attachments included, each after its parent.
    send_date: date | None = None  # None means the date on the letter.
    acting_for: str = ""
    memo: dict[object, Any] = field(default_factory=dict, repr=False, init=False)

    def of_kind(self, *kinds: Kind) -> Iterator[Source]:
        return (source for source in self.sources if source.kind in kinds)

    @property
    def uploads(self) -> list[Source]:
        return [source for source in self.sources if source.parent is None]


Subject = TypeVar("Subject", Source, CaseFile)
Fact = TypeVar("Fact")


def derived(work_out: Callable[[Subject], Fact]) -> Callable[[Subject], Fact]:
    """Work a fact out once for each source or case file, however many checks or jobs ask."""

    @wraps(work_out)
    def remembered(subject: Subject) -> Fact:
        if work_out not in subject.memo:
            # A stage's jobs ask at the same moment: one works it out, and the others wait.
            with subject.memo.setdefault((RLock, work_out), RLock()):
                if work_out not in subject.memo:
                    subject.memo[work_out] = work_out(subject)
        return cast(Fact, subject.memo[work_out])

    return remembered
