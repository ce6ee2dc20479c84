"""A round of revision: what it must correct, and the fixes that need no model."""

from collections.abc import Iterable

from reviewapp.documents.edits import apply_edits
from reviewapp.jobs.model import Delivery, Results
from reviewapp.review.artifacts import Draft
from reviewapp.review.dossier import Dossier, draft_of
from reviewapp.review.hearings import findings_after
from reviewapp.review.redrafting import Change, compose, without_clashes
from reviewapp.review.report import ReportFinding


def corrections_for(results: Results, round_: int) -> list[ReportFinding]:
    return [f for f in findings_after(results, round_ - 1) if f.stops_letter]


def revise_by_rules(dossier: Dossier, round_: int) -> Delivery:
    findings = corrections_for(dossier.results, round_)
    return Delivery(redraft(dossier, round_, [Change(f.edit, (f.id,)) for f in findings if f.edit]))


def redraft(
    dossier: Dossier, round_: int, changes: Iterable[Change], left_to_author: Iterable[str] = ()
) -> Draft:
    letter = dossier.case().letter
    earlier = draft_of(dossier.results, round_ - 1).edits
    edits = compose(letter.text, earlier, without_clashes(changes))
    text = apply_edits(letter.text, (edit.edit for edit in edits))
    # Going back to any earlier text is no progress, and would only repeat its review.
    changed = all(text != dossier.case(before).letter.text for before in range(round_))
    return Draft(letter.name, text, edits, changed, tuple(left_to_author))
