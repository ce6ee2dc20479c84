"""Level 2 begins by asking which invoices and ledgers already meet their printed totals."""

from reviewapp.facts.account import meets_printed_totals
from reviewapp.facts.sources import CaseFile, Kind
from reviewapp.jobs.model import Delivery
from reviewapp.llm.config import Engine
from reviewapp.review.artifacts import Balances

WITH_TOTALS = (Kind.INVOICE, Kind.CREDIT_NOTE, Kind.LEDGER, Kind.STATEMENT)


def balance(case: CaseFile, engine: Engine) -> Delivery:
    sources = list(case.of_kind(*WITH_TOTALS))
    unbalanced = dict.fromkeys(
        source.upload.name for source in sources if not meets_printed_totals(source, case)
    )
    balanced = dict.fromkeys(s.upload.name for s in sources if s.upload.name not in unbalanced)
    notes = []
    if balanced:
        skipped = ", so no model reads them again" if engine is Engine.CLAUDE else ""
        notes.append(
            f"The built-in reading meets the printed totals{skipped}: {', '.join(balanced)}"
        )
    if unbalanced:
        second = "Two extractors read" if engine is Engine.CLAUDE else "It needs a model to re-read"
        notes.append(
            f"{second} those with no total or one that is not met: {', '.join(unbalanced)}"
        )
    return Delivery(Balances(tuple(balanced), tuple(unbalanced)), notes=tuple(notes))
