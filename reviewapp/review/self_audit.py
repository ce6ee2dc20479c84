"""The self-audit as far as rules can take it: each claim's basis, and lines that were cut."""

import re
from collections.abc import Iterable, Iterator, Sequence

from reviewapp.checks.contract.timeline import timeline_events
from reviewapp.checks.model import Basis, Claim, ClaimStatus, Family, Finding, Severity
from reviewapp.checks.money.table import money_rows
from reviewapp.documents.model import Document, Span
from reviewapp.facts.letter import body
from reviewapp.facts.mentions import mentions_of, sentences_in
from reviewapp.facts.prose.passages import Passage
from reviewapp.facts.prose.stance import is_supposed
from reviewapp.facts.sources import CaseFile
from reviewapp.jobs.model import Delivery
from reviewapp.review.artifacts import Opinion, Raised
from reviewapp.review.built_in import failures_among, run_checks
from reviewapp.review.dossier import with_letter
from reviewapp.review.lookups import claims_by_rules
from reviewapp.review.report import CutLine

REVIEWER = "self-auditor"
FEWEST_WORDS = 4
REWORDED = 75  # How alike, out of 100, a sentence and its rewording are at the least.

_COURTESY = re.compile(
    r"(?:dear|yours|sincerely|kind regards|thank|many thanks"
    r"|(?:we|i) (?:look forward|hope|trust))\b"
    r"|.*\b(?:rights? (?:and remedies )?(?:are|is) reserved|reserves? (?:all|its|our|the))\b",
    re.IGNORECASE,
)
# Uploads can show that something happened, and never that it did not.
_NEVER_HAPPENED = re.compile(
    r"\b(?:(?:signed|gave|given|sent|received|made|raised|served|had) no(?:ne|thing)?"
    r"|(?:has|have|had|did)(?: still)? (?:not|never|neither)"
    r"|never (?:\w+ed|paid|sent|gave)"
    r"|no \w+(?: \w+)? (?:was|were|has been|have been))\b",
    re.IGNORECASE,
)


def audit_by_rules(case: CaseFile, drafts: Sequence[Document], *, has_panel: bool) -> Delivery:
    results = run_checks(case)
    claims = claims_by_rules(case)
    findings = [finding for result in results for finding in result.findings]
    # Where there is a panel, each check's findings are raised by the reviewer it is dealt to.
    own = [*([] if has_panel else findings), *contradictions(claims, findings)]
    opinion = Opinion(
        raised=tuple(Raised(finding=finding, reviewer=REVIEWER) for finding in own),
        claims=claims,
        unchecked=tuple(_assertions(case)),
        cut_lines=tuple(line for draft in drafts for line in _cut_lines(case, draft)),
        money=tuple(money_rows(case)),
        timeline=tuple(timeline_events(case)),
    )
    return Delivery(opinion, shortfall=None if has_panel else failures_among(results))


def contradictions(claims: Iterable[Claim], findings: Sequence[Finding]) -> Iterator[Finding]:
    """A finding for each contradicted claim that has none yet."""
    marked = [f.span for f in findings if f.span and f.severity is not Severity.MINOR]
    for claim in claims:
        if claim.status is ClaimStatus.CONTRADICTED and not any(map(claim.span.overlaps, marked)):
            yield Finding(
                kind=Family.MISATTRIBUTION,
                severity=Severity.MAJOR,
                span=claim.span,
                summary=claim.note or "The sources contradict this.",
                fix="Say what the source says.",
                evidence=claim.evidence,
            )


def _assertions(case: CaseFile) -> Iterator[Claim]:
    """Every sentence that asserts something. Each counts as not checked until shown otherwise."""
    for span in _sentences(case):
        sentence = span.of(case.letter.text)
        if len(sentence.split()) < FEWEST_WORDS or _COURTESY.match(sentence):
            continue
        if _assumes_a_negative(case, span):
            basis, note = Basis.ASSUMED, "Documents cannot prove that something never happened."
        else:
            basis, note = Basis.INFERRED, "The built-in checks cannot tell whether this is so."
        yield Claim(span=span, basis=basis, status=ClaimStatus.NOT_CHECKABLE, note=note)


def _assumes_a_negative(case: CaseFile, sentence: Span) -> bool:
    denial = _NEVER_HAPPENED.search(case.letter.text, *sentence)
    passage = Passage(case.letter, sentence, mentions_of(case.letter, case))
    return denial is not None and not is_supposed(passage, Span(*denial.span()))


def _cut_lines(case: CaseFile, draft: Document) -> Iterator[CutLine]:
    from rapidfuzz import fuzz

    earlier = with_letter(case, draft)
    kept = [span.of(case.letter.text) for span in _sentences(case)]
    supported = [
        claim for claim in claims_by_rules(earlier) if claim.status is ClaimStatus.SUPPORTED
    ]
    for span in _sentences(earlier):
        sentence = span.of(draft.text)
        if any(fuzz.token_sort_ratio(sentence, other) >= REWORDED for other in kept):
            continue
        lost = [
            claim
            for claim in supported
            if claim.span.overlaps(span) and claim.span.of(draft.text) not in case.letter.text
        ]
        passages = (cited for claim in lost for cited in claim.evidence if cited.file != draft.name)
        if evidence := tuple(dict.fromkeys(passages)):
            yield CutLine(draft=draft.name, quote=sentence, evidence=evidence)


def _sentences(case: CaseFile) -> list[Span]:
    within = body(case)
    return [span for span in sentences_in(case.letter.text) if within.overlaps(span)]
