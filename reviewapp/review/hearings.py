"""A hearing is one set of reviewers on one text, and the source check of what they raised."""

from collections.abc import Iterator
from dataclasses import replace

from reviewapp.documents.model import Span
from reviewapp.jobs.model import FINAL, Job, Receipt, Results
from reviewapp.llm.config import Engine
from reviewapp.review import stages
from reviewapp.review.artifacts import Docket, Draft, Entry, Opinion
from reviewapp.review.dossier import draft_of
from reviewapp.review.pooling import pooled
from reviewapp.review.redrafting import span_as_given
from reviewapp.review.report import ReportFinding
from reviewapp.review.source_check import as_last_ruled
from reviewapp.review.stages import MOST_ROUNDS, PANEL, Stage, final_hearing, subject_of

BATCH = 24


def receipts_of(results: Results, hearing: str) -> list[Receipt]:
    """In the order of their keys, which does not depend on who finished first."""
    receipts = (results.receipts[key] for key in sorted(results.receipts) if key != FINAL)
    return [receipt for receipt in receipts if subject_of(receipt.job) == hearing]


def gives_opinion(receipt: Receipt) -> bool:
    job = receipt.job
    reviewing = (Stage.SELF_AUDIT, Stage.COLD_PANEL, Stage.FINAL_REVIEW)
    return job.stage in reviewing or (job.stage, job.reviewer) == (Stage.EXTRACT, "reconciler")


def opinions_of(results: Results, hearing: str) -> list[Opinion]:
    keys = [receipt.job.key for receipt in receipts_of(results, hearing) if gives_opinion(receipt)]
    return [opinion for key in keys if (opinion := results.artifact(key, Opinion))]


def batches_for_a_model(results: Results, hearing: str) -> list[tuple[Entry, ...]]:
    docket = _docket(results, stages.docket_job(hearing).key)
    entries = docket.entries if docket.needs_rulings else ()
    return [entries[start : start + BATCH] for start in range(0, len(entries), BATCH)]


def ruling_jobs(results: Results, hearing: str) -> list[Job]:
    count = len(batches_for_a_model(results, hearing))
    return [stages.ruling_job(hearing, number) for number in range(1, count + 1)]


def findings_of(results: Results, hearing: str) -> list[ReportFinding]:
    """A hearing's findings, placed in the text that was heard. None until its source check ends."""
    rulings = [job.key for job in ruling_jobs(results, hearing)]
    if not all(key in results for key in rulings):
        return []
    dockets = (_docket(results, key) for key in (stages.docket_job(hearing).key, *rulings))
    entries = as_last_ruled(dockets)
    same_as = {entry.shown.id: entry.same_as for entry in entries}
    prefix = "f" if hearing == PANEL else f"r{stages.round_of(hearing)}f"
    return [
        replace(finding, id=f"{prefix}{number}")
        for number, finding in enumerate(pooled((e.shown for e in entries), same_as), 1)
    ]


def findings_after(results: Results, round_: int) -> list[ReportFinding]:
    """What stands against the text after that round of revision; round 0 is the letter as given."""
    heard = findings_of(results, final_hearing(round_))
    if round_ == 0:
        return pooled([*findings_of(results, PANEL), *heard])
    unanswered = _carried_on(findings_after(results, round_ - 1), draft_of(results, round_))
    return pooled([*heard, *unanswered])


def _carried_on(earlier: list[ReportFinding], draft: Draft) -> Iterator[ReportFinding]:
    """A fault that the reviser passed over stands, whether or not new reviewers see it too."""
    answered = {id_ for edit in draft.edits for id_ in edit.findings}
    for finding in earlier:
        # The built-in checks run again, and speak for themselves.
        if finding.engine is Engine.RULES or not finding.is_serious or finding.id in answered:
            continue
        if finding.quote is None:
            yield _moved(finding, None, draft)
        elif (start := draft.text.find(finding.quote)) >= 0:
            yield _moved(finding, Span(start, start + len(finding.quote)), draft)


def _moved(finding: ReportFinding, span: Span | None, draft: Draft) -> ReportFinding:
    """Into another text of the letter, where what it cited from this one has no place."""
    start, end = span or (None, None)
    evidence = tuple(cited for cited in finding.evidence if cited.file != draft.letter)
    return replace(finding, start=start, end=end, evidence=evidence)


def findings_against_letter(results: Results) -> list[ReportFinding]:
    """The panel's findings, and the final reviewers' about words that no revision had touched."""
    return pooled([*findings_after(results, 0), *_carried_back(results)])


def _carried_back(results: Results) -> Iterator[ReportFinding]:
    for round_ in range(1, MOST_ROUNDS + 1):
        draft = draft_of(results, round_)
        for finding in findings_of(results, final_hearing(round_)):
            # The built-in checks have seen the original. What is new to them, an edit caused.
            if finding.engine is Engine.RULES or finding.span is None:
                continue
            if span := span_as_given(finding.span, draft.edits):
                yield _moved(finding, span, draft)


def _docket(results: Results, key: str) -> Docket:
    return results.artifact(key, Docket) or Docket()
