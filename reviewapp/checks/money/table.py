"""The letter's sums beside what the sources give: the demand, and what it is made of."""

import re

from reviewapp.checks.model import MoneyRow
from reviewapp.checks.money.audit import Audit, audit_of
from reviewapp.checks.money.makeup import parts_of_demand
from reviewapp.checks.money.origins import origins_of
from reviewapp.checks.money.tracing import traces_of
from reviewapp.facts.account import Figure, Measure, account_of, cue, demands_in
from reviewapp.facts.sources import CaseFile

MOST_ROWS = 12
LONGEST_LABEL = 7  # Words.

# What a sum in a sentence is, by the words nearest to it.
_NAMES = {
    "Credit": cue(r"credit (?:note|memo)s?|credits?"),
    "Interest": cue(r"interest"),
    "Late fee": cue(r"late (?:payment )?(?:fee|charge)s?"),
    "Overcharge": cue(r"over-?(?:charg|bill)\w+|too (?:high|much)"),
    "Overpayment": cue(r"overpa\w+"),
    "Payment": cue(r"payments?|paid|received"),
    "Tax": cue(r"vat|tax"),
    "Deposit": cue(r"deposit"),
    "Rent": cue(r"rent"),
    "Balance": cue(r"balance|leaves|leaving|unpaid|outstanding|arrears"),
    "Total": cue(r"total\w*|in all|together"),
}
_SMALL_WORDS = re.compile(
    r"^(?:(?:and|but|so|that|which|the|a|an|our|your|we|i|it|also)\b[ ,]*)+"
    r"|(?: (?:of|is|was|are|were|at|to|for|by|be|would|about|a|the|only|comes?))+$",
    re.IGNORECASE,
)


def money_rows(case: CaseFile) -> list[MoneyRow]:
    """In the order of the letter, with the sum demanded last."""
    audit, traces = audit_of(case), traces_of(case)
    demands = list({each.value: each for each in demands_in(case)}.values())
    wrong = [figure for figure in traces if figure in audit.right]
    parts = [part.figure for part in parts_of_demand(case) if part.figure in traces]
    behind = [each for figure in parts for each in traces[figure].rests_on if each in traces]
    worked_out = [figure for figure in traces if audit.working_of(figure)]
    chosen: dict[object, Figure] = {}
    for figure in (
        *wrong,
        *parts,
        *(behind if len(parts) <= len(demands_in(case)) else ()),
        *(() if demands else worked_out),
    ):
        is_demand = any(figure.value == each.value for each in demands)
        if figure.measure is Measure.MONEY and not is_demand and not _is_detail(figure, case):
            chosen.setdefault((figure.value, origins_of(case).keys.get(figure)), figure)
    shown = sorted(list(chosen.values())[:MOST_ROWS], key=lambda figure: figure.span)
    return [
        *(_row(figure, _label(figure, case), audit) for figure in shown),
        *(_row(figure, "Sum demanded", audit, demanded=True) for figure in demands),
    ]


def _is_detail(figure: Figure, case: CaseFile) -> bool:
    """Whether it only feeds another cell of its own row, or is one row of a long table."""
    if figure.column is None or figure in audit_of(case).right:
        return False
    parts = parts_of_demand(case)
    part = next((each for each in parts if each.figure is figure), None)
    if not part or not part.whole:
        return False
    siblings = sum(each.whole is part.whole for each in parts)
    return part.whole.figure.passage == figure.passage or siblings > MOST_ROWS / 2


def _row(figure: Figure, label: str, audit: Audit, *, demanded: bool = False) -> MoneyRow:
    cause, origin = audit.causes.get(figure), audit.origin_of(figure)
    working = audit.working_of(figure) or (f"As in {origin.source.name}" if origin else "")
    if cause and cause.figure in (figure, origin):
        working = cause.working or cause.reason
    is_traced = bool(working) and not audit.untraced_behind(figure)
    return MoneyRow(
        label=label,
        span=figure.span,
        currency=figure.currency or "",
        claimed=figure.value,
        recomputed=audit.right.get(figure, figure.value if is_traced else None),
        working=working,
        demanded=demanded,
        evidence=(cause and cause.evidence) or audit.evidence_for(figure),
    )


def _label(figure: Figure, case: CaseFile) -> str:
    invoice = account_of(case).invoices.get(origins_of(case).keys.get(figure, ""))
    if figure.column is not None:
        row = invoice.number if invoice else figure.sentence.split("\t")[0].strip(" :")
        is_plain = figure.tail.casefold() in ("", "amount", "total", "sum")
        return row if is_plain else f"{row}: {figure.tail[:1].lower()}{figure.tail[1:]}"
    name = _name(figure)
    if invoice:
        return f"{name} on {invoice.number}" if name else f"Invoice {invoice.number}"
    words = _SMALL_WORDS.sub(
        "", " ".join(re.split("[,;:(]", figure.lead)[-1].split()[-LONGEST_LABEL:])
    )
    return name or words[:1].upper() + words[1:] or "Other sum"


def _name(figure: Figure) -> str:
    """The name whose word stands closest before the figure, or else just after it."""
    before = {
        name: match.end() for name, sign in _NAMES.items() for match in sign.finditer(figure.lead)
    }
    after = (name for name, sign in _NAMES.items() if sign.search(figure.tail))
    return max(before, key=before.__getitem__, default="") or next(after, "")
