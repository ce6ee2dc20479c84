"""Checks of the dates, deadlines and counts of days in a letter."""

from reviewapp.checks.model import Check
from reviewapp.checks.time.calendar import check_calendar
from reviewapp.checks.time.counts import check_counts
from reviewapp.checks.time.dating import check_dates
from reviewapp.checks.time.lateness import check_lateness

CHECKS = (
    Check("Dates exist, and fall on the weekdays named", "litigator", check_calendar),
    Check("Deadlines and counts of days compute", "litigator", check_counts),
    Check("Days overdue are counted from the due date", "auditor", check_lateness),
    Check("Dates agree with the sources", "opposing-counsel", check_dates),
)
