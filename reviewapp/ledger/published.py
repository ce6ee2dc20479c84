"""A ledger as others see it: its headline, and the JSON that scripts depend on."""

from reviewapp.ledger.model import Difference, Entry, Ledger, Standing, Statement

Json = dict[str, object]


def headline(ledger: Ledger) -> str:
    count = len(ledger.statements)
    held = sum(statement.held for statement in ledger.statements)
    if held:
        if count == 1:
            return "The statement is held."
        return f"{held} of {count} statements {'is' if held == 1 else 'are'} held."
    if not count:
        return "No statement could be read."
    balance = "The statement balances" if count == 1 else f"All {count} statements balance"
    if ledger.standing is Standing.BALANCED:
        rows = sum(len(statement.extract.entries) for statement in ledger.statements)
        return f"{balance} to the cent, with {rows:,} transaction{'' if rows == 1 else 's'}."
    if ledger.breaks:
        return f"{balance}, but they do not follow on from one another."
    return f"{balance}, but not every file could be read."


def as_json(ledger: Ledger) -> Json:
    statements = ledger.statements
    return {
        "standing": ledger.standing,
        "engine": ledger.engine,
        "statements": [_statement(statement) for statement in statements],
        "transactions": [_entry(each, row) for each in statements for row in each.extract.entries],
        "differences": [_difference(each, one) for each in statements for one in each.differences],
        "breaks": ledger.breaks,
        "unread": ledger.unread,
        "repeats": ledger.repeats,
        "jobs": [
            {
                "stage": receipt.job.stage,
                "title": receipt.job.title,
                "outcome": receipt.outcome,
                "sha256": receipt.sha256,
                "reason": receipt.reason,
                "seconds": receipt.seconds,
                "tokens": receipt.tokens,
                "cost": receipt.cost,
            }
            for receipt in ledger.receipts
        ],
    }


def _statement(statement: Statement) -> Json:
    extract = statement.extract
    return {
        "file": statement.file,
        "pages": statement.pages,
        "period_start": extract.start,
        "period_end": extract.end,
        "currency": extract.currency,
        "opening": extract.opening and extract.opening.amount,
        "closing": extract.closing and extract.closing.amount,
        "balanced": statement.balanced,
        "gap": extract.gap,
        "held": statement.held,
        "causes": statement.causes,
        "notes": statement.notes,
    }


def _entry(statement: Statement, entry: Entry) -> Json:
    return {
        "file": statement.file,
        "page": entry.place.evidence.page,
        "date": entry.date,
        "description": entry.description,
        "amount": entry.amount,
    }


def _difference(statement: Statement, difference: Difference) -> Json:
    return {
        "file": statement.file,
        "page": difference.place and difference.place.evidence.page,
        "subject": difference.subject,
        "first": difference.first,
        "second": difference.second,
        "settled": difference.settled,
        "why": difference.why,
    }
