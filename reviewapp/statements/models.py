from functools import cached_property

from reviewapp.ledger.model import Ledger, LedgerRequest
from reviewapp.runpages.models import NamedRun
from reviewapp.runs.selectors import final_result, request_of


class SavedLedger(NamedRun):
    ID_IN_ADDRESS = "ledger_id"

    class Meta(NamedRun.Meta):
        verbose_name = "ledger"

    @cached_property
    def request(self) -> LedgerRequest:
        return request_of(self.run, LedgerRequest)

    @cached_property
    def ledger(self) -> Ledger | None:
        return final_result(self.run, Ledger)
