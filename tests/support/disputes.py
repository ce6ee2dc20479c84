"""A small dispute in plain text, for putting one sentence of a letter to one check."""

from dataclasses import dataclass

from reviewapp.checks.model import Claim, Finding, Severity
from reviewapp.documents.reading import plain_document
from reviewapp.facts.kinds import sources_of
from reviewapp.facts.sources import CaseFile, Kind, Source

CONTRACT = """\
GROUNDS MAINTENANCE AGREEMENT
This Grounds Maintenance Agreement is made on February 10, 2023 between Fernhill Landscapes, Inc., \
with offices at 12 Quince Road, Salem, Oregon 97301 ("Contractor"), and Oriel Hotels, LLC, with \
offices at 480 Marine Drive, Astoria, Oregon 97103 ("Customer").
1. Services
1.1 Contractor shall mow, prune and irrigate the grounds every week in a workmanlike manner.
1.2 Contractor warrants new planting against die-back for eighteen (18) months after planting.
2. Term
2.1 The initial term of this Agreement begins on March 1, 2023 and continues for two (2) years.
2.2 This Agreement renews automatically for successive terms of two (2) years unless either party \
gives written notice of non-renewal at least ninety (90) days before the end of the current term.
3. Charges
3.1 Customer shall pay a monthly fee of $2,400.00. Each invoice is payable within thirty (30) days \
after the invoice date.
3.2 Overdue amounts bear interest at one percent (1%) per month.
3.3 Materials are billed at cost plus a markup of twelve percent (12%).
3.4 Customer shall pay each invoice without set-off or deduction.
3.5 A claim that an invoice is wrong must be made within one hundred twenty (120) days after the \
date of the invoice, or it is waived.
4. Termination
4.1 Either party may terminate this Agreement if the other commits a material breach and fails to \
cure it within twenty (20) days after written notice.
4.2 If Customer terminates this Agreement early for any other reason, Customer shall pay an early \
termination fee of forty percent (40%) of the monthly fee for each month remaining in the term.
4.3 Contractor may suspend the services on ten (10) business days' written notice if an invoice is \
unpaid.
5. Liability
5.1 Neither party is liable for lost profits or for consequential damages.
5.2 Contractor's total liability shall not exceed $25,000.00.
5.3 Contractor shall carry public liability insurance and furnish certificates on request.
6. General
6.1 Notices must be in writing and delivered by hand or sent by certified mail to the address \
above. A mailed notice is deemed given three (3) days after mailing. \
A notice sent by e-mail is not effective.
6.2 Oregon law governs this Agreement.
6.3 Any suit must be brought in the courts of Marion County.
6.4 A business day is any day but a Saturday, a Sunday or a public holiday.
"""
AMENDMENT = """\
AMENDMENT NO. 1
Fernhill Landscapes, Inc. and Oriel Hotels, LLC agree on June 3, 2024 as follows.
1. In Section 3.3, "twelve percent (12%)" is replaced by "eight percent (8%)".
2. From July 1, 2024 the fee in Section 3.1 is $2,650.00 a month.
3. In Section 4.1, "twenty (20) days" is replaced by "forty (40) days".
"""
HEADING = """\
Oriel Hotels, LLC
480 Marine Drive, Astoria, Oregon 97103
{today}
{route}
Fernhill Landscapes, Inc.
{address}
Dear Ms. Vane:
"""


def invoice(number, issued, due):
    return (
        f"INVOICE\nFernhill Landscapes, Inc.\nInvoice No: {number}\nInvoice date: {issued}\n"
        f"Due date: {due}\nBill to: Oriel Hotels, LLC\nDescription\tQty\tAmount\n"
        "Grounds care\t1\t$2,900.00\nTotal\t\t$2,900.00\n"
    )


def email(sent, body):
    return f"From: Ida Vane, Fernhill\nTo: Tom Reyes\nDate: {sent}\nSubject: Grounds\n{body}\n"


def dispute(
    body,
    *sources,
    contract=CONTRACT,
    today="June 15, 2026",
    route="By hand",
    address="12 Quince Road, Salem, Oregon 97301",
):
    heading = HEADING.format(today=today, route=route, address=address)
    letter = plain_document(f"{heading}{body}\nSincerely,\nTom Reyes\n", "letter.txt")
    texts = [text for text in (contract, *sources) if text]
    documents = (plain_document(text, f"source-{n}.txt") for n, text in enumerate(texts, 1))
    supplied = tuple(source for document in documents for source in sources_of(document))
    return CaseFile(Source(letter, Kind.CORRESPONDENCE), supplied)


@dataclass
class Outcome:
    findings: list[Finding]
    marked: list[str]  # The words of each finding that stops the letter.
    supported: list[str]

    @property
    def finding(self):
        return self.findings[0]


def outcome(check, case):
    said, text = list(check(case)), case.letter.text
    findings = [each for each in said if isinstance(each, Finding)]
    return Outcome(
        findings,
        [each.span.of(text) for each in findings if each.severity is not Severity.MINOR],
        [each.span.of(text) for each in said if isinstance(each, Claim) and each.is_decided],
    )
