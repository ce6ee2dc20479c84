"""A short name for a sum in the letter, as a controller would head its row."""

import re

from reviewapp.checks.money.origins import origins_of
from reviewapp.checks.money.recipes import INTEREST, RECIPES, is_reduction
from reviewapp.checks.money.trace import Trace
from reviewapp.facts.account import Figure, Measure, account_of, cue, is_recurring, stems
from reviewapp.facts.sources import CaseFile

LONGEST_LABEL = 6  # Words.

_PLAIN_HEADINGS = ("", "amount", "total", "sum")
_INTEREST_FORMULAS = [each.formula for each in RECIPES[Measure.MONEY] if each.needs is INTEREST]
_NAMES = {
    "Interest": cue(r"interest"),
    "Late fee": cue(r"late (?:payment )?(?:fee|charge)s?"),
    "Overcharge": cue(r"over-?(?:charg|bill)\w+|too (?:high|much)"),
    "Overpayment": cue(r"overpa\w+"),
    "Disputed": cue(r"dispute[ds]?"),
    "Tax": cue(r"vat|tax"),
    "Deposit": cue(r"deposit"),
    "Rent": cue(r"rent"),
    "Principal": cue(r"principal"),
    "Saving": cue(r"savings?"),
    "Balance": cue(r"balance|leaves|leaving|unpaid|outstanding|arrears"),
    "Total": cue(r"total\w*|in all|together"),
}
_FILLER = (
    "and|but|so|or|that|which|the|an?|our|your|we|i|it|also|of|is|was|are|were|at|to|for|by|be"
    "|would|about|only|comes?|mak(?:es?|ing)|therefore|accordingly|plus|each|had|just"
)
_LOOSE_ENDS = re.compile(rf"^(?:(?:{_FILLER})\b ?)+|(?: (?:{_FILLER}))+$", re.IGNORECASE)


def label_of(trace: Trace, case: CaseFile) -> str:
    figure, account = trace.figure, account_of(case)
    invoice = account.invoices.get(origins_of(case).keys.get(figure, ""))
    if figure.column is not None:
        return _of_cell(figure, invoice.number if invoice else "")
    if invoice and invoice.amount == figure.value:
        return f"Invoice {invoice.number}"
    for entry in account.reductions:
        if trace.origin in (entry.figure, *entry.also_in):
            return f"{entry.kind.title()} {entry.number}".strip()
    name = _by_working(trace) or _by_words(figure) or _by_origin(trace) or _in_own_words(trace)
    return f"{name} on {invoice.number}" if invoice and name in _NAMES else name


def _of_cell(figure: Figure, invoice: str) -> str:
    heading, row = figure.tail, figure.sentence.split("\t")[0].strip(" :")
    if heading.casefold() in _PLAIN_HEADINGS:
        return f"Invoice {invoice}" if invoice else row
    if row.casefold() == "total":
        return f"Total {heading[:1].lower()}{heading[1:]}"
    return f"{heading}, {invoice or row}"


def _by_working(trace: Trace) -> str:
    working = trace.working
    if working and working.formula in _INTEREST_FORMULAS:
        return "Interest"
    is_net = working and -1 in working.formula.signs and is_reduction(working.operands[-1])
    return "Balance" if is_net else ""


def _by_words(figure: Figure) -> str:
    """The name whose word stands closest before the figure, or else just after it."""
    lead = " ".join(figure.lead.split()[-LONGEST_LABEL:])
    before = {name: found.end() for name, sign in _NAMES.items() for found in sign.finditer(lead)}
    tail = " ".join(figure.tail.split()[:2])
    after = (name for name, sign in _NAMES.items() if sign.search(tail))
    return max(before, key=before.__getitem__, default="") or next(after, "")


def _by_origin(trace: Trace) -> str:
    """What the row of a source's table calls it."""
    origin = trace.origin
    if not origin or origin.column is None or not trace.is_said_of_the_same:
        return ""
    return _capitalised(" ".join(re.split(r"[,(]| \d", origin.lead)[0].split()[:LONGEST_LABEL]))


def _in_own_words(trace: Trace) -> str:
    figure = trace.figure
    clause = re.split('[,;:("”]', figure.lead)[-1]
    words = _LOOSE_ENDS.sub("", " ".join(clause.split()[-LONGEST_LABEL:]))
    if is_recurring(figure):
        return f"Rate {' '.join(figure.tail.split()[:2])}".rstrip(".")
    if stems(words):
        return _capitalised(words)
    if trace.working and trace.rests_on and not trace.working.formula.signs:
        return trace.working.show(figure).partition(" = ")[0]
    return "Payment" if is_reduction(figure) else "Other sum"


def _capitalised(words: str) -> str:
    return words.capitalize() if words.isupper() else words[:1].upper() + words[1:]
