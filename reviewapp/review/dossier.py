"""A review's documents, as the reading jobs left them."""

from dataclasses import replace
from functools import cached_property

from reviewapp.citations.snapshots import Snapshot, allowed_urls
from reviewapp.documents.model import Document
from reviewapp.documents.revising import edited
from reviewapp.facts.kinds import sources_of
from reviewapp.facts.sources import CaseFile, Kind, Source
from reviewapp.jobs.model import Results
from reviewapp.jobs.reading import document_in
from reviewapp.review.artifacts import Draft
from reviewapp.review.request import ReviewRequest
from reviewapp.review.slots import LETTER, draft_slots, source_slots
from reviewapp.review.stages import Stage, key


def draft_of(results: Results, round_: int) -> Draft:
    """Round 0, like a round that never ran, has no edits."""
    return results.artifact(key(Stage.REVISE, round_), Draft) or Draft()


def snapshot_in(results: Results, number: int) -> Snapshot | None:
    return results.artifact(key(Stage.FETCH, number), Snapshot)


class Dossier:
    def __init__(self, request: ReviewRequest, results: Results) -> None:
        self.request, self.results = request, results
        self._revised: dict[int, CaseFile] = {}

    def document(self, slot: str) -> Document | None:
        return document_in(self.results, slot)

    def case(self, round_: int = 0) -> CaseFile:
        """The letter after that many rounds of revision, with its sources and nothing else."""
        if round_ == 0:
            return self._as_given
        if round_ not in self._revised:
            edits = [change.edit for change in draft_of(self.results, round_).edits]
            self._revised[round_] = with_letter(
                self._as_given, edited(self._as_given.letter.document, edits)
            )
        return self._revised[round_]

    @property
    def drafts(self) -> list[Document]:
        return [draft for slot in draft_slots(self.request) if (draft := self.document(slot))]

    @cached_property
    def urls(self) -> list[str]:
        """All that this review may open."""
        if not (self.request.fetch and self.document(LETTER)):
            return []
        return allowed_urls(self.uploaded.letter, self.request.notes)

    @property
    def snapshots(self) -> dict[int, Snapshot]:
        numbers = range(1, len(self.urls) + 1)
        return {number: kept for number in numbers if (kept := snapshot_in(self.results, number))}

    @cached_property
    def _as_given(self) -> CaseFile:
        # A web page is as it stands today, so it is never taken for a contract or an invoice.
        pages = [sources_of(each.document, kind=Kind.OTHER) for each in self.snapshots.values()]
        sources = (*self.uploaded.sources, *(source for page in pages for source in page))
        return replace(self.uploaded, sources=sources)

    @cached_property
    def uploaded(self) -> CaseFile:
        """The case before any page has been fetched."""
        letter = self.document(LETTER)
        if letter is None:
            raise LookupError("No job that needs the letter is planned until it has been read.")
        sources: list[Source] = []
        for slot, ref in zip(source_slots(self.request), self.request.sources, strict=True):
            if document := self.document(slot):
                sources += sources_of(
                    document, kind=ref.kind, internal=ref.internal, corrections=ref.corrections
                )
        return CaseFile(
            Source(letter, Kind.CORRESPONDENCE),
            tuple(sources),
            self.request.send_date,
            self.request.acting_for,
        )


def with_letter(case: CaseFile, letter: Document) -> CaseFile:
    return replace(case, letter=Source(letter, Kind.CORRESPONDENCE))
