"""Checks of the dates, deadlines and counts of days in a letter."""

from reviewapp.checks.model import Check

CHECKS: tuple[Check, ...] = ()
