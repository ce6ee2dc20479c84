"""Each is sent inside the transaction that records the change, with the run's row locked."""

from django.dispatch import Signal

job_finished = Signal()  # run, receipt
run_finished = Signal()  # run: done, failed or cancelled
run_reopened = Signal()  # run: a job is to be run again, so its result no longer stands
