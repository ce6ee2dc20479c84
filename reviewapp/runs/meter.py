"""A run's spending, kept in the database so that the cap holds across processes."""

from dataclasses import dataclass
from decimal import ROUND_UP, Decimal

from django.db import transaction

from reviewapp.jobs.model import Cancelled
from reviewapp.llm.meter import Funds, decide
from reviewapp.runs.leases import Lease
from reviewapp.runs.models import MONEY_PLACES, Run
from reviewapp.runs.outages import waits_for_database
from reviewapp.runs.planning import locked_run
from reviewapp.runs.selectors import spending_of


@dataclass(frozen=True, slots=True)
class DatabaseMeter:
    run: Run
    job_key: str
    lease: Lease

    @waits_for_database
    def recall(self, call: str) -> bytes | None:
        paid = self.run.calls.filter(name=call, reply__isnull=False).order_by("pk")
        reply = paid.values_list("reply", flat=True).first()
        return None if reply is None else bytes(reply)

    @waits_for_database
    @transaction.atomic
    def reserve(self, call: str, amount: Decimal) -> Funds:
        run = locked_run(self.run.pk)
        if run is None or not self.lease.row().exists():
            raise Cancelled
        amount, spending = _rounded_up(amount), spending_of(run)
        funds = decide(amount, cap=run.cap, spent=spending.spent, held=spending.held)
        if funds is Funds.RESERVED:
            run.calls.create(
                job_key=self.job_key, name=call, lease=self.lease.token, reserved=amount
            )
        return funds

    @waits_for_database
    def settle(self, call: str, cost: Decimal, reply: bytes | None) -> None:
        """Needs no lease: a reply that was paid for serves whoever has the job now."""
        reservation = self.run.calls.filter(name=call, lease=self.lease.token, cost=None)
        reservation.update(cost=_rounded_up(cost), reply=reply)


def _rounded_up(amount: Decimal) -> Decimal:
    return amount.quantize(Decimal(1).scaleb(-MONEY_PLACES), ROUND_UP)
