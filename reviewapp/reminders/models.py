from functools import cached_property

from django.db import models

from reviewapp.batch.model import BatchRequest, BatchResult
from reviewapp.runpages.models import NamedRun
from reviewapp.runs.selectors import final_result, request_of


class Batch(NamedRun):
    """Batches with the same title are runs of one job, and each takes the last one's notes."""

    ID_IN_ADDRESS = "batch_id"

    edited_notes = models.TextField(null=True)  # noqa: DJ001 (emptied notes differ from none)

    @cached_property
    def request(self) -> BatchRequest:
        return request_of(self.run, BatchRequest)

    @cached_property
    def result(self) -> BatchResult | None:
        return final_result(self.run, BatchResult)

    @property
    def notes(self) -> str:
        """For the next run."""
        if self.edited_notes is not None:
            return self.edited_notes
        return self.result.plan.notes if self.result else self.request.notes
