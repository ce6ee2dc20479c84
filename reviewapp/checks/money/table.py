"""The letter's sums beside what the sources give."""

from reviewapp.checks.model import MoneyRow
from reviewapp.facts.mentions import mentions_of
from reviewapp.facts.sources import CaseFile


def money_rows(case: CaseFile) -> list[MoneyRow]:
    return [
        MoneyRow(
            label="Sum in the letter",
            span=money.span,
            currency=money.currency or "",
            claimed=money.amount,
            recomputed=None,
        )
        for money in mentions_of(case.letter, case).money
    ]
