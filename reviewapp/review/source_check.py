"""Step one of the source check, by code: pool what was raised and see that its proof is there."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from reviewapp.documents.model import Span
from reviewapp.facts.sources import CaseFile
from reviewapp.llm.config import Engine
from reviewapp.review.artifacts import Docket, Entry, Raised, Sum
from reviewapp.review.report import ReportFinding, Status
from reviewapp.review.vouching import stands, untraced_operands, vouched

LONGEST_QUOTE = 600

BY_RULES = "Found by the built-in checks. Each quotation was located in its source."
MISPLACED = "A passage that it cites is not where it was said to be."
NOT_RULED_ON = "The source check did not rule on it."


def open_docket(case: CaseFile, raised: Iterable[Raised], engine: Engine) -> Docket:
    # In the letter's order, so that findings about one fault fall into the same batch.
    in_order = sorted(
        raised, key=lambda r: (r.finding.span or Span(-1, -1), r.engine != Engine.RULES)
    )
    entries = tuple(
        Entry(each, present(each, case, f"p{number}", *_first_ruling(each, case)))
        for number, each in enumerate(in_order, 1)
    )
    can_be_rejected = any(not each.finding.arithmetic for each in in_order)
    return Docket(entries, needs_rulings=engine is Engine.CLAUDE and can_be_rejected)


def as_last_ruled(dockets: Iterable[Docket]) -> list[Entry]:
    """The first docket's entries, each replaced by any ruling on it in those that follow."""
    return list({entry.shown.id: entry for docket in dockets for entry in docket.entries}.values())


def _first_ruling(raised: Raised, case: CaseFile) -> tuple[Status, str]:
    if not all(stands(cited, case) for cited in raised.finding.evidence):
        return Status.UNVERIFIED, MISPLACED
    if raised.engine is Engine.RULES:
        return Status.CONFIRMED, BY_RULES
    return Status.UNVERIFIED, missing_proof(raised) or NOT_RULED_ON


def missing_proof(raised: Raised) -> str | None:
    """Why no ruling can confirm a model's finding."""
    if raised.lost_words:
        return "The words that it objects to are not in the letter."
    if raised.lost_quotes:
        return "A passage that it quotes is not in the documents."
    if raised.wrong_sums:
        return "Its calculation does not give the result that it states."
    if raised.finding.span is None and not raised.finding.evidence:
        return "It points to nothing in the letter or the sources."
    return None


def present(raised: Raised, case: CaseFile, id_: str, status: Status, ruling: str) -> ReportFinding:
    """A finding as the user may see it."""
    finding = raised.finding if raised.engine is Engine.RULES else _vouch_for(raised, case).finding
    span = clipped(finding.span) if finding.span else None
    return ReportFinding(
        id=id_,
        kind=finding.kind,
        quote=span.of(case.letter.text) if span else None,
        start=span.start if span else None,
        end=span.end if span else None,
        severity=finding.severity,
        status=status,
        reviewers=(raised.reviewer,),
        summary=finding.summary,
        working=finding.working,
        fix=finding.fix,
        assumes=finding.assumes,
        evidence=tuple(cited for cited in finding.evidence if stands(cited, case)),
        engine=raised.engine,
        ruling=ruling,
        edit=finding.edit,
    )


def clipped(span: Span) -> Span:
    return Span(span.start, min(span.end, span.start + LONGEST_QUOTE))


def _vouch_for(raised: Raised, case: CaseFile) -> Raised:
    finding, sums = raised.finding, raised.sums
    steps = [_step(each, case, sums) for each in sums]
    finding = replace(
        finding,
        summary=vouched(finding.summary, case, sums),
        working="\n".join(filter(None, [vouched(finding.working, case, sums), *steps])),
        fix=vouched(finding.fix, case, sums, quotes=False),  # It quotes wording yet to be written.
        assumes=tuple(vouched(each, case, sums) for each in finding.assumes),
    )
    return replace(raised, finding=finding)


def _step(step: Sum, case: CaseFile, sums: Sequence[Sum]) -> str:
    untraced = ", ".join(untraced_operands(step.expression, case, sums))
    caution = f" (no document prints {untraced})" if untraced else ""
    return f"{vouched(step.label, case, sums)}: {step.expression} = {step.value}{caution}"
