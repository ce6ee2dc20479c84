"""Checks of what a letter says of its contract, and does under it."""

from reviewapp.checks.contract.addressing import check_address
from reviewapp.checks.contract.exit_fees import check_early_exit, check_freedom_to_leave
from reviewapp.checks.contract.forum import check_forum, check_governing_law
from reviewapp.checks.contract.limits import (
    check_excluded_losses,
    check_liability_cap,
    check_set_off,
)
from reviewapp.checks.contract.notice_periods import check_notice_periods
from reviewapp.checks.contract.quotations import check_quotations
from reviewapp.checks.contract.references import check_references
from reviewapp.checks.contract.renewal import check_standing
from reviewapp.checks.contract.service import check_route
from reviewapp.checks.contract.sums import check_limits_stated
from reviewapp.checks.contract.terms import check_terms
from reviewapp.checks.contract.time_bars import check_time_bars
from reviewapp.checks.contract.waivers import check_waivers
from reviewapp.checks.model import Check

LITIGATOR = "litigator"
OPPONENT = "opposing-counsel"

CHECKS = (
    Check("The contract is in force, or ended, as the letter says", LITIGATOR, check_standing),
    Check("Rates and periods are the contract's own, as amended", LITIGATOR, check_terms),
    Check("A limit is the sum that its clause has", LITIGATOR, check_limits_stated),
    Check("Notice and cure periods are allowed in full", LITIGATOR, check_notice_periods),
    Check("Notice goes by a route that the contract allows", LITIGATOR, check_route),
    Check("Notice goes to the address for notices", LITIGATOR, check_address),
    Check("Leaving early is allowed, and triggers no fee", LITIGATOR, check_early_exit),
    Check("Any claim to be free to leave is sound", LITIGATOR, check_freedom_to_leave),
    Check("Nothing is withheld that must be paid in full", LITIGATOR, check_set_off),
    Check("Cited clauses exist and are on the subject", OPPONENT, check_references),
    Check("Quotations are exact", OPPONENT, check_quotations),
    Check("No loss is claimed that the contract excludes", OPPONENT, check_excluded_losses),
    Check("The demand is within any cap on liability", OPPONENT, check_liability_cap),
    Check("Claims are made in time", OPPONENT, check_time_bars),
    Check("The governing law is the contract's", OPPONENT, check_governing_law),
    Check("The forum threatened is open", OPPONENT, check_forum),
    Check("No remedy is threatened that was waived", OPPONENT, check_waivers),
)
