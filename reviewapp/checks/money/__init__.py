"""The auditor's checks on the sums in a letter."""
