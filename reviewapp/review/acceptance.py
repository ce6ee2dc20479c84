"""The dispatcher's checks: is what was stored what the job declared?"""

from collections.abc import Iterable

from msgspec.json import decode

from reviewapp.citations.snapshots import Snapshot
from reviewapp.documents.edits import apply_edits
from reviewapp.facts.sources import CaseFile, Evidence
from reviewapp.jobs.model import Job
from reviewapp.jobs.reading import Reading
from reviewapp.review import verdict
from reviewapp.review.artifacts import Balances, Docket, Draft, Extraction, Opinion
from reviewapp.review.dossier import Dossier
from reviewapp.review.fetching import fault_in_snapshot
from reviewapp.review.report import Report, ReportClaim, ReportFinding
from reviewapp.review.slots import files_by_slot
from reviewapp.review.stages import Stage, is_built_in, round_of, subject_of
from reviewapp.review.vouching import stands

MISQUOTED = "A quotation that it delivered is not where it was said to be."


def fault_in(job: Job, artifact: bytes, dossier: Dossier) -> str | None:
    match Stage(job.stage):
        case Stage.READ | Stage.OCR:
            return Reading(files_by_slot(dossier.request)).check(job, artifact)
        case Stage.FETCH:
            return fault_in_snapshot(decode(artifact, type=Snapshot), job, dossier)
        case Stage.EXTRACT if is_built_in(job):
            return _in_balances(decode(artifact, type=Balances), dossier.case())
        case Stage.EXTRACT if job.reviewer == "extractor":
            tallies = decode(artifact, type=Extraction).tallies
            return _in_passages((row.evidence for t in tallies for row in t.rows), dossier.case())
        case Stage.SOURCE_CHECK:
            shown = [entry.shown for entry in decode(artifact, type=Docket).entries]
            return _in_marks(shown, dossier.case(round_of(subject_of(job))))
        case Stage.REVISE:
            return _in_draft(decode(artifact, type=Draft), dossier.case().letter.text)
        case Stage.VERDICT:
            return _in_report(decode(artifact, type=Report), dossier)
        case _:
            case = dossier.case(round_of(subject_of(job)))
            return _in_opinion(decode(artifact, type=Opinion), job, case)


def _in_balances(balances: Balances, case: CaseFile) -> str | None:
    known = {*balances.balanced, *balances.unbalanced} <= {s.name for s in case.uploads}
    return None if known else "It names a file that is not among the sources."


def _in_opinion(opinion: Opinion, job: Job, case: CaseFile) -> str | None:
    if job.stage in (Stage.COLD_PANEL, Stage.FINAL_REVIEW) and not opinion.checklist:
        return "It answered nothing on its checklist."
    passages = [cited for raised in opinion.raised for cited in raised.finding.evidence]
    passages += [cited for claim in opinion.claims for cited in claim.evidence]
    passages += [entry.evidence for entry in opinion.checklist if entry.evidence]
    return _in_passages(passages, case)


def _in_draft(draft: Draft, text: str) -> str | None:
    try:
        apply_edits(text, (edit.edit for edit in draft.edits))
    except ValueError:
        return "Two of its edits overlap."
    fits = all(text[edit.start : edit.end] == edit.old for edit in draft.edits)
    return None if fits else "One of its edits replaces words that are not there."


def _in_report(report: Report, dossier: Dossier) -> str | None:
    if report.verdict is not verdict.decide(report.findings, report.incomplete_because):
        return "The verdict does not follow from the findings."
    marks: list[ReportFinding | ReportClaim] = [*report.findings, *report.claims]
    return _in_marks(marks, dossier.case()) if marks else None


def _in_marks(marks: Iterable[ReportFinding | ReportClaim], case: CaseFile) -> str | None:
    for mark in marks:
        if mark.quote is not None and mark.quote != case.letter.text[mark.start : mark.end]:
            return MISQUOTED
        if fault := _in_passages(mark.evidence, case):
            return fault
    return None


def _in_passages(passages: Iterable[Evidence], case: CaseFile) -> str | None:
    return None if all(stands(cited, case) for cited in passages) else MISQUOTED
