"""What the pages of ledgers and of batches share: uploads, progress, receipts and deletion."""
