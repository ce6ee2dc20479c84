"""Small matters in plain text, and what the checks make of them."""

from reviewapp.checks.model import Claim, ClaimStatus, Finding, Severity
from reviewapp.documents.reading import plain_document
from reviewapp.facts.kinds import sources_of
from reviewapp.facts.sources import CaseFile, Kind, Source

SELLER = "Oxbow Signs LLC"
BUYER = "Fernhill Dairy, Inc."


def letter(body, to=BUYER):
    return (
        f"{SELLER}\nJune 10, 2031\n{to}\n52 Creamery Lane\nDear Ms. Ito:\n"
        f"{body}\nSincerely,\nAl Reyes"
    )


def invoice(number, *lines, total=None, day="March 3, 2031", to=BUYER, note=""):
    """Each line is (description, amount), with the amount as it is printed."""
    rows = "".join(f"{description}\t${amount}\n" for description, amount in lines)
    total = total or f"{sum(float(amount.replace(',', '')) for _, amount in lines):,.2f}"
    return (
        f"{SELLER}\nINVOICE\nInvoice No: {number}\nInvoice date: {day}\nBill to: {to}\n"
        f"Description\tAmount\n{rows}Total\t${total}\n{note}"
    )


def mail(words, day="Tue, 15 Apr 2031"):
    sent = f"Date: {day} 09:00:00 +0000"
    return f"From: Jun Ito, {BUYER}\nTo: Al Reyes\n{sent}\nSubject: Account\n{words}"


def contract(*clauses):
    numbered = "".join(f"{number}. {words}\n" for number, words in enumerate(clauses, 1))
    return (
        f'SERVICES AGREEMENT\nThis Agreement is between {SELLER} ("Supplier") and {BUYER} '
        f'("Customer"), of 52 Creamery Lane. The parties agree as follows.\n{numbered}'
    )


def source(text, name="source.txt", **options):
    kind = Kind.LEDGER if name.startswith("ledger") else None
    return sources_of(plain_document(text, name), kind=kind, **options)[0]


def case_of(text, internal=(), **texts):
    """A source whose name starts with "ledger" is one; the rest are recognised."""
    sources = (
        source(each, f"{name}.txt", internal=name in internal) for name, each in texts.items()
    )
    return CaseFile(Source(plain_document(text, "letter.txt"), Kind.CORRESPONDENCE), tuple(sources))


def findings(checks, case):
    return [each for check in checks for each in check.run(case) if isinstance(each, Finding)]


def serious(checks, case):
    """Each serious finding as (family, severity, the words that it marks)."""
    return [
        (each.kind, each.severity, each.span.of(case.letter.text) if each.span else "")
        for each in findings(checks, case)
        if each.severity is not Severity.MINOR
    ]


def supported(checks, case):
    return [
        each.span.of(case.letter.text)
        for check in checks
        for each in check.run(case)
        if isinstance(each, Claim) and each.status is ClaimStatus.SUPPORTED
    ]
