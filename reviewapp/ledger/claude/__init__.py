"""The ledger's jobs as a model does them. Code locates every quote and does every sum."""
