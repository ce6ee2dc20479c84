"""The jobs of a ledger, and the pure function from the results so far to the next of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from reviewapp.documents.model import Document
from reviewapp.documents.upload import Preparation
from reviewapp.jobs.model import FINAL, FileRef, Job, Results
from reviewapp.jobs.reading import Reading, document_in
from reviewapp.ledger.model import LedgerRequest
from reviewapp.ledger.parts import Part
from reviewapp.llm.config import Engine

FIRST, SECOND = "first", "second"
TOTALS, PLACES = "totals", "places"


class Stage(StrEnum):
    FIND = "find"
    SECOND_OCR = "second-ocr"
    EXTRACT = "extract"
    SETTLE = "settle"
    CHECK = "check"
    LEDGER = "ledger"


# What must come back from each stage, and how the dispatcher checks it.
_TERMS = {
    Stage.SECOND_OCR: ("The scan's text, read another way", "It is a reading of this very file."),
    Stage.FIND: ("The pages of each statement in the file", "There is at least one."),
    Stage.EXTRACT: ("The balances and rows, each with its place", "Each quote is at its place."),
    Stage.SETTLE: (
        "The final rows, and a ruling on each difference",
        "Each amount is one that an extractor read.",
    ),
    Stage.CHECK: ("Each cause for holding the month", "It is a list of causes."),
    Stage.LEDGER: ("The ledger", "Every statement that does not balance is held."),
}
_SHORTCUTS = {
    Stage.EXTRACT: ("Inventing, dropping or adjusting a row to meet the closing balance.",),
    Stage.SETTLE: ("Splitting a difference, or putting in a figure that neither reading has.",),
}


@dataclass(frozen=True, slots=True)
class Month:
    """One statement of a run."""

    slot: int  # Its file's index in the request.
    number: int  # Among that file's statements.
    file: FileRef
    part: Part

    def key(self, stage: Stage, seat: str = "") -> str:
        return key(stage, self.slot, self.number, seat)

    @property
    def title(self) -> str:
        return f"{self.file.name}, statement {self.number + 1}" if self.number else self.file.name

    @property
    def readers(self) -> tuple[str, ...]:
        """An export's fields are data, and there is no second way to read them."""
        return (FIRST, SECOND) if self.part.pages else (FIRST,)


def key(stage: str, *subject: object) -> str:
    return "/".join(filter(None, map(str, (stage, *subject))))


def document_of(
    results: Results, slot: int, preparation: Preparation = Preparation.FIRST
) -> Document | None:
    if preparation is Preparation.SECOND:
        return results.artifact(key(Stage.SECOND_OCR, slot), Document)
    return document_in(results, str(slot))


def reading_of(request: LedgerRequest) -> Reading:
    return Reading({str(slot): file for slot, file in enumerate(request.files)})


def months_of(request: LedgerRequest, results: Results) -> list[Month]:
    return [
        Month(slot, number, file, part)
        for slot, file in enumerate(request.files)
        for number, part in enumerate(results.artifact(key(Stage.FIND, slot), list[Part]) or ())
    ]


def by_model(request: LedgerRequest, month: Month) -> bool:
    return request.engine is Engine.CLAUDE and bool(month.part.pages)


def stages(request: LedgerRequest, results: Results) -> Iterator[list[Job]]:
    yield from reading_of(request).stages(results)
    files = list(enumerate(request.files))
    yield [
        _job(Stage.FIND, key(Stage.FIND, slot), f"Find the statements in {file.name}")
        for slot, file in files
        if document_of(results, slot)
    ]
    months = months_of(request, results)
    scans = {each.slot for each in months if each.part.scanned and not by_model(request, each)}
    yield [
        _job(Stage.SECOND_OCR, key(Stage.SECOND_OCR, slot), f"Read {file.name} a second way")
        for slot, file in files
        if slot in scans
    ]
    yield [
        _job(
            Stage.EXTRACT,
            month.key(Stage.EXTRACT, seat),
            f"{seat.title()} reading of {month.title}",
        )
        for month in months
        for seat in month.readers
    ]
    yield [_job(Stage.SETTLE, month.key(Stage.SETTLE), f"Settle {month.title}") for month in months]
    yield [
        _job(Stage.CHECK, month.key(Stage.CHECK, seat), f"Check the {seat} of {month.title}")
        for month in months
        for seat in (TOTALS, PLACES)
    ]
    yield [_job(Stage.LEDGER, FINAL, "Put the ledger together")]


_REVIEWERS = {Stage.EXTRACT: "extractor", Stage.SETTLE: "reconciler", Stage.CHECK: "record-checker"}


def _job(stage: Stage, job_key: str, title: str) -> Job:
    artifact, check = _TERMS[stage]
    return Job(
        key=job_key,
        stage=stage,
        reviewer=_REVIEWERS.get(stage, "reader"),
        title=title,
        artifact=artifact,
        check=check,
        shortcuts=_SHORTCUTS.get(stage, ()),
        slow=stage is Stage.SECOND_OCR,
    )
