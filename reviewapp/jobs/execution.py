"""Runs one job to a receipt, and checks that receipt again against what was stored."""

import hashlib
import logging
import time
import traceback
from dataclasses import replace

import msgspec

from reviewapp.jobs.model import Bill, Job, JobFailed, Method, Outcome, Receipt, Results, Tools

logger = logging.getLogger(__name__)


def execute(method: Method, job: Job, results: Results, tools: Tools) -> tuple[Receipt, bytes]:
    """Never raises: a job that fails ends `missing`, and the others go on."""
    tools = replace(tools, bill=Bill())
    started = time.perf_counter()
    try:
        delivery = method.perform(job, results, tools)
        artifact = msgspec.json.encode(delivery.artifact)
        receipt = Receipt(
            job=job,
            outcome=Outcome.PARTIAL if delivery.shortfall else Outcome.VERIFIED,
            sha256=hashlib.sha256(artifact).hexdigest(),
            reason=delivery.shortfall,
            notes=delivery.notes,
        )
    except Exception as error:
        receipt, artifact = missing(job, _reason(job, error)), b""
    seconds = round(time.perf_counter() - started, 3)
    spent = tools.bill
    return replace(receipt, seconds=seconds, tokens=spent.tokens, cost=spent.cost), artifact


def verify(method: Method, receipt: Receipt, stored: bytes, results: Results) -> Receipt:
    """The dispatcher's own check. It takes no worker's word for what was delivered."""
    if receipt.outcome is Outcome.MISSING:
        return receipt
    if hashlib.sha256(stored).hexdigest() != receipt.sha256:
        fault: str | None = "What was stored does not match its fingerprint."
    else:
        try:
            fault = method.check(receipt.job, stored, results)
        except msgspec.DecodeError:
            fault = "What was stored is not what the job declared."
        except Exception as error:
            fault = _reason(receipt.job, error)
    if fault is None:
        return receipt
    return replace(receipt, outcome=Outcome.MISSING, sha256=None, reason=fault)


def missing(job: Job, reason: str) -> Receipt:
    return Receipt(job=job, outcome=Outcome.MISSING, reason=reason)


def log_fault(what: str, error: Exception) -> None:
    # An error's message may quote a document, so the log gets only its type and place.
    place = "".join(traceback.format_tb(error.__traceback__))
    logger.error("%s raised %s\n%s", what, type(error).__name__, place)


def _reason(job: Job, error: Exception) -> str:
    if isinstance(error, JobFailed):
        return str(error)
    log_fault(f"A {job.stage} job", error)
    return f"This step stopped on a fault in Coldread ({type(error).__name__})."
