"""Approval of a reviewed letter, and the record of it."""
