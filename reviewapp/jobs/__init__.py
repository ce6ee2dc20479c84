"""Jobs, their receipts, and the contract between a method and whatever runs it."""
