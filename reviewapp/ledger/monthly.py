"""The jobs on one statement, each done by rule or by a model."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from reviewapp.documents.model import Document
from reviewapp.documents.upload import Preparation
from reviewapp.facts.sources import Source
from reviewapp.jobs.model import Delivery, Job, JobFailed, Results, Tools
from reviewapp.ledger.checking import Audit, check_places, check_totals
from reviewapp.ledger.extractors import extract_by_rules
from reviewapp.ledger.model import Extract, Settlement
from reviewapp.ledger.plan import SECOND, TOTALS, Month, Stage, document_of
from reviewapp.ledger.settling import settle_by_rules
from reviewapp.ledger.twins import Twins

if TYPE_CHECKING:
    from reviewapp.ledger.claude.desk import Desk


@dataclass(frozen=True, slots=True)
class MonthlyJob:
    """The model's modules load the SDK, so each is imported only when it is needed."""

    job: Job
    month: Month
    by_model: bool
    results: Results
    tools: Tools

    def perform(self) -> Delivery[object]:
        if self.job.stage == Stage.EXTRACT:
            return self._extract()
        return Delivery(self._settle()) if self.job.stage == Stage.SETTLE else self._check()

    def _extract(self) -> Delivery[Extract]:
        if self.by_model:
            from reviewapp.ledger.claude.extracting import extract_by_model

            return extract_by_model(self._desk())
        second, part = self.job.key.endswith(SECOND), self.month.part
        way = Preparation.SECOND if second and part.scanned else Preparation.FIRST
        return extract_by_rules(self._source(way), part, way, second=second)

    def _settle(self) -> Settlement:
        readings = readings_of(self.month, self.results)
        if not readings:
            raise JobFailed("There is no reading to settle.")
        twins = Twins(readings[0], readings[-1])
        if twins.disputes and self.by_model:
            from reviewapp.ledger.claude.reconciling import settle_by_model

            return settle_by_model(self._desk(), twins)
        return settle_by_rules(twins, scanned=self.month.part.scanned)

    def _check(self) -> Delivery[Audit]:
        extract = self.results.needed(self.month.key(Stage.SETTLE), Settlement).extract
        if self.job.key.endswith(TOTALS):
            audit = check_totals(extract, self.month.part)
        else:
            audit = check_places(extract, from_pictures=self.by_model and self.month.part.scanned)
        if not self.by_model:
            return Delivery(audit)
        from reviewapp.ledger.claude.objecting import check_by_model

        return check_by_model(self._desk(), extract, audit)

    def _source(self, preparation: Preparation = Preparation.FIRST) -> Source:
        document = needed_document(self.results, self.month.slot, preparation)
        return self.month.part.source_in(document)

    def _desk(self) -> "Desk":
        from reviewapp.ledger.claude.desk import Desk

        return Desk(self.job, self.tools, self.month, self._source())


def needed_document(
    results: Results, slot: int, preparation: Preparation = Preparation.FIRST
) -> Document:
    document = document_of(results, slot, preparation)
    if not document:
        raise JobFailed("The file could not be read in the way that this job needs.")
    return document


def readings_of(month: Month, results: Results) -> list[Extract]:
    keys = (month.key(Stage.EXTRACT, seat) for seat in month.readers)
    return [extract for each in keys if (extract := results.artifact(each, Extract))]
