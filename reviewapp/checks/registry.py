"""Every built-in check, in the order of the reviewers' checklists."""

from reviewapp.checks import contract, time
from reviewapp.checks.model import Check

CHECKS: tuple[Check, ...] = (
    *contract.CHECKS,
    *time.CHECKS,
)
