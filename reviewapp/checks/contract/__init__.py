"""Checks of what a letter says of its contract."""

from reviewapp.checks.model import Check

CHECKS: tuple[Check, ...] = ()
