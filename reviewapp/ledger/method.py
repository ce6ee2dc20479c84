"""Statements to a ledger, in the form that Celery and the thread pool both run."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

import msgspec

from reviewapp.documents.model import Document
from reviewapp.documents.upload import Preparation
from reviewapp.facts.sources import Source
from reviewapp.jobs.model import Delivery, Job, JobFailed, Results, Tools
from reviewapp.jobs.reading import read_file
from reviewapp.ledger import plan
from reviewapp.ledger.assembly import assemble
from reviewapp.ledger.checking import Audit, check_places, check_totals
from reviewapp.ledger.extractors import extract_by_rules
from reviewapp.ledger.model import Extract, Ledger, LedgerRequest, Settlement
from reviewapp.ledger.parts import Part, parts_of
from reviewapp.ledger.plan import SECOND, TOTALS, Month, Stage, by_model, document_of
from reviewapp.ledger.settling import settle_by_rules
from reviewapp.ledger.twins import Twins

if TYPE_CHECKING:
    from reviewapp.ledger.claude.desk import Desk

_READINGS = (Stage.READ, Stage.OCR, Stage.SECOND_OCR)


class StatementsToLedger:
    def __init__(self, request: LedgerRequest) -> None:
        self.request = request

    def next_jobs(self, results: Results) -> list[Job]:
        return plan.next_jobs(self.request, results)

    def perform(self, job: Job, results: Results, tools: Tools) -> Delivery:
        stage = Stage(job.stage)
        if stage is Stage.LEDGER:
            return Delivery(assemble(self.request, results))
        if stage in _READINGS:
            way = Preparation.SECOND if stage is Stage.SECOND_OCR else Preparation.FIRST
            return read_file(self.request.files[_slot(job)], tools, ocr=job.slow, preparation=way)
        if stage is Stage.FIND:
            return Delivery(parts_of(_document(results, _slot(job))))
        work = _MonthsWork(job, self._month(job, results), self.request, results, tools)
        return {Stage.EXTRACT: work.extract, Stage.SETTLE: work.settle, Stage.CHECK: work.check}[
            stage
        ]()

    def check(self, job: Job, artifact: bytes, results: Results) -> str | None:
        match Stage(job.stage):
            case Stage.FIND:
                parts = msgspec.json.decode(artifact, type=list[Part])
                return None if parts else "It holds no statement. Add the statements themselves."
            case Stage.EXTRACT:
                return _misquoted(msgspec.json.decode(artifact, type=Extract), job, results)
            case Stage.SETTLE:
                settled = msgspec.json.decode(artifact, type=Settlement).extract
                return _invented(settled, _readings(self._month(job, results), results))
            case Stage.CHECK:
                msgspec.json.decode(artifact, type=Audit)
                return None
            case Stage.LEDGER:
                statements = msgspec.json.decode(artifact, type=Ledger).statements
                is_sound = all(each.balanced or each.held for each in statements)
                return None if is_sound else "A statement that does not balance was not held."
            case _:
                read = msgspec.json.decode(artifact, type=Document)
                is_same = read.sha256 == self.request.files[_slot(job)].sha256
                return None if is_same else "What was read is another file."

    def _month(self, job: Job, results: Results) -> Month:
        _, slot, number, *_ = job.key.split(":")
        months = plan.months_of(self.request, results)
        return next(each for each in months if (each.slot, each.number) == (int(slot), int(number)))


@dataclass(frozen=True, slots=True)
class _MonthsWork:
    """One job on one statement. The model's modules load the SDK, so they are imported late."""

    job: Job
    month: Month
    request: LedgerRequest
    results: Results
    tools: Tools

    def extract(self) -> Delivery:
        if by_model(self.request, self.month):
            from reviewapp.ledger.claude.extracting import extract_by_model

            return extract_by_model(self._desk())
        second, part = self.job.key.endswith(SECOND), self.month.part
        way = Preparation.SECOND if second and part.scanned else Preparation.FIRST
        return extract_by_rules(self._source(way), part, way, second=second)

    def settle(self) -> Delivery:
        readings = _readings(self.month, self.results)
        if not readings:
            raise JobFailed("There is no reading to settle.")
        twins = Twins(readings[0], readings[-1])
        if twins.disputes and by_model(self.request, self.month):
            from reviewapp.ledger.claude.reconciling import settle_by_model

            return Delivery(settle_by_model(self._desk(), twins))
        return Delivery(settle_by_rules(twins, scanned=self.month.part.scanned))

    def check(self) -> Delivery:
        settlement = self.results.artifact(self.month.key(Stage.SETTLE), Settlement)
        if not settlement:
            raise JobFailed("There are no records to check.")
        extract, part = settlement.extract, self.month.part
        with_model = by_model(self.request, self.month)
        if self.job.key.endswith(TOTALS):
            audit = check_totals(extract, part)
        else:
            audit = check_places(extract, from_pictures=with_model and part.scanned)
        if not with_model:
            return Delivery(audit)
        from reviewapp.ledger.claude.objecting import check_by_model

        return check_by_model(self._desk(), extract, audit)

    def _source(self, preparation: Preparation = Preparation.FIRST) -> Source:
        return self.month.part.source_in(_document(self.results, self.month.slot, preparation))

    def _desk(self) -> "Desk":
        from reviewapp.ledger.claude.desk import Desk

        return Desk(self.job, self.tools, self.month, self._source())


def _slot(job: Job) -> int:
    return int(job.key.split(":")[1])


def _document(
    results: Results, slot: int, preparation: Preparation = Preparation.FIRST
) -> Document:
    document = document_of(results, slot, preparation)
    if not document:
        raise JobFailed("The scan could not be read a second time.")
    return document


def _readings(month: Month, results: Results) -> list[Extract]:
    keys = (month.key(Stage.EXTRACT, seat) for seat in month.readers)
    return [extract for each in keys if (extract := results.artifact(each, Extract))]


def _misquoted(extract: Extract, job: Job, results: Results) -> str | None:
    for item in filter(None, (extract.opening, extract.closing, *extract.entries)):
        text = _document(results, _slot(job), item.place.preparation).text
        if item.place.evidence.span.of(text) != item.place.evidence.quote:
            return "It quotes words that are not at the place given."
    return None


def _invented(settled: Extract, readings: list[Extract]) -> str | None:
    read = Counter((entry.amount, entry.place) for each in readings for entry in each.entries)
    extra = Counter((entry.amount, entry.place) for entry in settled.entries) - read
    return "It holds a row that neither extractor read." if extra else None
