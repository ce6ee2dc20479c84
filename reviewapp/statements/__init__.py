"""Bank statements to a ledger, in the browser."""
