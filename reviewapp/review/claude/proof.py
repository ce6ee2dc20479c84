"""Turns what a model says into what code has seen: located quotations and recomputed sums."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from reviewapp.checks.model import Basis, Claim, ClaimStatus, Finding
from reviewapp.documents.model import Span
from reviewapp.documents.quotes import locate
from reviewapp.facts.sources import CaseFile, Evidence
from reviewapp.llm.config import Engine
from reviewapp.review.artifacts import Raised, Sum
from reviewapp.review.calculation import NotComputable, agrees, calculate, written
from reviewapp.review.claude.shapes import AuditedClaim, Calculation, ProposedFinding, Quote
from reviewapp.review.vouching import find_passage, numbers_in, vouched


@dataclass(frozen=True, slots=True)
class Proof:
    evidence: tuple[Evidence, ...]
    lost_quotes: tuple[str, ...]
    sums: tuple[Sum, ...]
    wrong_sums: tuple[str, ...]


def prove(
    case: CaseFile, quotes: Iterable[Quote], calculations: Iterable[Calculation] = ()
) -> Proof:
    found = [(quote, find_passage(case, quote.file, quote.quote)) for quote in quotes]
    sums, wrong = [], []
    for calculation in calculations:
        stated = f"{calculation.expression} = {calculation.result}"
        try:
            value = calculate(calculation.expression)
        except NotComputable:
            wrong.append(f"{stated} (code cannot work this out)")
            continue
        if agrees(value, calculation.result):
            sums.append(Sum(calculation.label, calculation.expression, written(value)))
        else:
            wrong.append(f"{stated} (code gets {written(value)})")
    return Proof(
        evidence=tuple(dict.fromkeys(passage for _, passage in found if passage)),
        lost_quotes=tuple(quote.quote for quote, passage in found if passage is None),
        sums=tuple(sums),
        wrong_sums=tuple(wrong),
    )


def raised_by(reviewer: str, proposed: ProposedFinding, case: CaseFile) -> Raised:
    span = in_letter(proposed.letter_quote, case)
    proof = prove(case, proposed.evidence, proposed.calculations)
    finding = Finding(
        kind=proposed.kind,
        severity=proposed.severity,
        span=span,
        summary=proposed.summary,
        working=proposed.working,
        fix=proposed.fix,
        assumes=tuple(proposed.assumes),
        evidence=proof.evidence,
    )
    return Raised(
        finding=finding,
        reviewer=reviewer,
        engine=Engine.CLAUDE,
        sums=proof.sums,
        no_source_says=proposed.no_source_says,
        lost_words="" if span else proposed.letter_quote.strip(),
        lost_quotes=proof.lost_quotes,
        wrong_sums=proof.wrong_sums,
    )


def claim_from(audited: AuditedClaim, case: CaseFile) -> Claim | None:
    """A claim keeps the model's status only as far as its proof holds."""
    span = in_letter(audited.letter_quote, case)
    if span is None:
        return None
    proof = prove(case, audited.evidence, audited.calculations)
    evidence = from_sources(proof.evidence, case)
    # Arithmetic is proof only of a figure that the claim states.
    stated = numbers_in(span.of(case.letter.text))
    is_measured = any(numbers_in(each.value) & stated for each in proof.sums)
    holds = bool(evidence or is_measured) and not (proof.lost_quotes or proof.wrong_sums)
    basis, status = audited.basis, audited.status
    if basis is Basis.MEASURED and not proof.sums:
        basis = Basis.CHECKED
    # A contradiction goes on to the source check however it is proved.
    if status is ClaimStatus.SUPPORTED and (basis is Basis.ASSUMED or not holds):
        status = ClaimStatus.NOT_CHECKABLE
    if status is ClaimStatus.NOT_CHECKABLE and basis is not Basis.ASSUMED:
        basis = Basis.INFERRED
    steps = [f"{each.expression} = {each.value}" for each in proof.sums]
    note = " ".join([vouched(audited.note, case, proof.sums), *steps]).strip()
    return Claim(span=span, basis=basis, status=status, note=note, evidence=evidence)


def from_sources(evidence: Sequence[Evidence], case: CaseFile) -> tuple[Evidence, ...]:
    """The letter is no proof of itself."""
    return tuple(cited for cited in evidence if cited.file != case.letter.name)


def in_letter(quote: str, case: CaseFile) -> Span | None:
    quote, text = quote.strip(), case.letter.text
    loose = locate(quote, text)
    # An exact copy keeps its own punctuation, and may be a later place than the first loose match.
    exact = text.find(quote, max(loose.start - len(quote), 0)) if loose else -1
    return Span(exact, exact + len(quote)) if exact >= 0 else loose
