"""Bank statements to a ledger: two readings, a settlement and two checks for each statement."""
