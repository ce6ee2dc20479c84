"""Every built-in check, in the order of the reviewers' checklists."""

from reviewapp.checks import contract, hygiene, money, parties, time
from reviewapp.checks.model import Check

CHECKS: tuple[Check, ...] = (
    *money.CHECKS,
    *contract.CHECKS,
    *time.CHECKS,
    *parties.CHECKS,
    *hygiene.CHECKS,
)
