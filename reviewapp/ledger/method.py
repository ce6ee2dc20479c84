"""Statements to a ledger, in the form that Celery and the thread pool both run."""

from collections import Counter

import msgspec

from reviewapp.documents.upload import Preparation
from reviewapp.jobs.model import Delivery, Job, Results, Tools
from reviewapp.jobs.reading import OCR, READ, read_file
from reviewapp.ledger import plan
from reviewapp.ledger.assembly import assemble
from reviewapp.ledger.checking import Audit
from reviewapp.ledger.model import Extract, Ledger, LedgerRequest, Settlement
from reviewapp.ledger.monthly import MonthlyJob, needed_document, readings_of
from reviewapp.ledger.parts import Part, parts_of
from reviewapp.ledger.plan import Month, Stage


class StatementsToLedger:
    def __init__(self, request: LedgerRequest) -> None:
        self.request = request
        self._reading = plan.reading_of(request)

    def next_jobs(self, results: Results) -> list[Job]:
        return results.next_of(plan.stages(self.request, results))

    def perform(self, job: Job, results: Results, tools: Tools) -> Delivery[object]:
        if job.stage in (READ, OCR):
            return self._reading.perform(job, tools)
        match Stage(job.stage):
            case Stage.FIND:
                return Delivery(parts_of(needed_document(results, _slot(job))))
            case Stage.SECOND_OCR:
                file = self.request.files[_slot(job)]
                return read_file(file, tools, ocr=True, preparation=Preparation.SECOND)
            case Stage.LEDGER:
                return Delivery(assemble(self.request, results))
        month = self._month(job, results)
        return MonthlyJob(job, month, plan.by_model(self.request, month), results, tools).perform()

    def check(self, job: Job, artifact: bytes, results: Results) -> str | None:
        match job.stage:
            case Stage.FIND:
                parts = msgspec.json.decode(artifact, type=list[Part])
                return None if parts else "It holds no statement. Add the statements themselves."
            case Stage.EXTRACT:
                return _misquoted(msgspec.json.decode(artifact, type=Extract), _slot(job), results)
            case Stage.SETTLE:
                settled = msgspec.json.decode(artifact, type=Settlement).extract
                return _invented(settled, readings_of(self._month(job, results), results))
            case Stage.CHECK:
                msgspec.json.decode(artifact, type=Audit)
                return None
            case Stage.LEDGER:
                statements = msgspec.json.decode(artifact, type=Ledger).statements
                is_sound = all(each.balanced or each.held for each in statements)
                return None if is_sound else "A statement that does not balance was not held."
        return self._reading.check(job, artifact)

    def _month(self, job: Job, results: Results) -> Month:
        slot, number = _slot(job), int(job.key.split("/")[2])
        parts = results.needed(plan.key(Stage.FIND, slot), list[Part])
        return Month(slot, number, self.request.files[slot], parts[number])


def _slot(job: Job) -> int:
    return int(job.key.split("/")[1])


def _misquoted(extract: Extract, slot: int, results: Results) -> str | None:
    balances = [each.place for each in (extract.opening, extract.closing) if each]
    for place in (*balances, *(entry.place for entry in extract.entries)):
        text = needed_document(results, slot, place.preparation).text
        if place.evidence.span.of(text) != place.evidence.quote:
            return "It quotes words that are not at the place given."
    return None


def _invented(settled: Extract, readings: list[Extract]) -> str | None:
    read = Counter((entry.amount, entry.place) for each in readings for entry in each.entries)
    extra = Counter((entry.amount, entry.place) for entry in settled.entries) - read
    return "It holds a row that neither extractor read." if extra else None
