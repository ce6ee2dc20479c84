"""A job's way to a model. Importing this loads the SDK, so the `rules` engine never does."""

from decimal import Decimal

from reviewapp.jobs.model import Job, JobFailed, Tools
from reviewapp.llm.client import Caller
from reviewapp.llm.errors import ModelFailure
from reviewapp.llm.prompt import Prompt
from reviewapp.llm.replies import Shape


def ask(
    job: Job, tools: Tools, prompt: Prompt, shape: type[Shape], *, keep_back: Decimal = Decimal(0)
) -> Shape:
    caller = Caller(
        name=job.key,
        meter=tools.meter,
        on_charge=tools.bill.add,
        cancelled=tools.cancelled,
        keep_back=keep_back,
    )
    try:
        return caller.ask(prompt, shape)
    except ModelFailure as failure:
        raise JobFailed(str(failure)) from failure
