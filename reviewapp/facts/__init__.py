"""What documents say: mentions, accounts and contract terms."""
