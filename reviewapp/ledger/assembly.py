"""The ledger, from what every job handed back. A job that fell short holds its month."""

from collections.abc import Iterator

from reviewapp.jobs.model import Outcome, Results
from reviewapp.jobs.reading import OCR, READ
from reviewapp.ledger.checking import Audit
from reviewapp.ledger.continuity import breaks_in, in_order, without_repeats
from reviewapp.ledger.model import Extract, Ledger, LedgerRequest, Settlement, Statement
from reviewapp.ledger.plan import PLACES, TOTALS, Month, Stage, document_of, key, months_of


def assemble(request: LedgerRequest, results: Results) -> Ledger:
    months = months_of(request, results)
    statements, repeats = without_repeats(in_order(_statement(each, results) for each in months))
    return Ledger(
        engine=request.engine,
        statements=tuple(statements),
        breaks=tuple(breaks_in(statements)),
        unread=tuple(_unread(request, results, {month.slot for month in months})),
        repeats=tuple(repeats),
        receipts=tuple(results.receipts.values()),
    )


def _statement(month: Month, results: Results) -> Statement:
    settlement = results.artifact(month.key(Stage.SETTLE), Settlement) or Settlement(Extract())
    keys = [month.key(Stage.CHECK, seat) for seat in (TOTALS, PLACES)]
    audits = [audit for each in keys if (audit := results.artifact(each, Audit))]
    causes = [cause for audit in audits for cause in audit.causes]
    if still_open := sum(difference.blocks for difference in settlement.differences):
        causes.append(f"The statement does not settle {still_open} of the readings' differences.")
    causes += _shortfalls(month, results)
    return Statement(
        file=month.file.name,
        pages=month.part.pages,
        extract=settlement.extract,
        differences=settlement.differences,
        causes=tuple(dict.fromkeys(causes)),
        notes=tuple(note for audit in audits for note in audit.notes),
    )


def _shortfalls(month: Month, results: Results) -> Iterator[str]:
    if document := document_of(results, month.slot):
        yield from document.unread
    keys = (
        *(month.key(Stage.EXTRACT, seat) for seat in month.readers),
        month.key(Stage.SETTLE),
        *(month.key(Stage.CHECK, seat) for seat in (TOTALS, PLACES)),
    )
    for receipt in (results.receipts[each] for each in keys):
        if receipt.outcome is not Outcome.VERIFIED:
            yield f"{receipt.job.title}: {receipt.reason}"


def _unread(request: LedgerRequest, results: Results, found: set[int]) -> Iterator[str]:
    for slot, file in enumerate(request.files):
        if slot not in found:
            keys = (key(stage, slot) for stage in (Stage.FIND, OCR, READ))
            reason = next(results.receipts[each].reason for each in keys if each in results) or ""
            yield reason if reason.startswith(file.name) else f"{file.name}: {reason}"
